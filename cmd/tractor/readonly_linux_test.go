package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// failingDisk mounts a disk, and returns a database's path on it and a way to make it take no more writes.
func failingDisk(t *testing.T) (file string, fail map[string]func()) {
	disk := t.TempDir()
	if err := unix.Mount("tmpfs", disk, "tmpfs", 0, "size=4m"); err != nil {
		t.Skip("a disk cannot be mounted here:", err)
	}
	t.Cleanup(func() { _ = unix.Unmount(disk, unix.MNT_DETACH) })
	return filepath.Join(disk, "tractor.db"), map[string]func(){
		"read-only": func() {
			if err := unix.Mount("", disk, "", unix.MS_REMOUNT|unix.MS_RDONLY, ""); err != nil {
				t.Fatal(err)
			}
		},
		"full": func() {
			if os.WriteFile(filepath.Join(disk, "ballast"), make([]byte, 8<<20), 0o600) == nil {
				t.Fatal("the disk did not fill")
			}
		},
	}
}

func TestBackupAndExportNeedNoWritableDisk(t *testing.T) {
	// Each leaves a file as some end of its server would. After a kill, the round is only in the write-ahead log.
	endings := map[string]func(t *testing.T, file string){
		"stopped": func(t *testing.T, file string) {
			p := serve(t, nil, "--db", file)
			p.scoreOne(t)
			if err := p.Process.Signal(os.Interrupt); err != nil || p.Wait() != nil {
				t.Fatal("the server did not stop:", err)
			}
		},
		"killed": func(t *testing.T, file string) {
			p := serve(t, nil, "--db", file)
			p.scoreOne(t)
			p.kill()
		},
		"killed, with no -shm": func(t *testing.T, file string) {
			p := serve(t, nil, "--db", file)
			p.scoreOne(t)
			p.kill()
			if err := os.Remove(file + "-shm"); err != nil {
				t.Fatal(err)
			}
		},
		"of the first release": func(t *testing.T, file string) {
			if err := os.WriteFile(file, must(os.ReadFile(format1File)), 0o600); err != nil {
				t.Fatal(err)
			}
		},
	}
	for ending, leave := range endings {
		for _, trouble := range []string{"read-only", "full"} {
			t.Run(ending+", "+trouble, func(t *testing.T) {
				t.Parallel()
				file, fail := failingDisk(t)
				leave(t, file)
				fail[trouble]()
				before, copied := must(os.ReadFile(file)), filepath.Join(t.TempDir(), "copy.db")

				exported := succeeds(t, "export", "--db", file)
				succeeds(t, "backup", copied, "--db", file)
				if !strings.Contains(exported, `"initiator"`) || succeeds(t, "export", "--db", copied) != exported {
					t.Errorf("the export lacks a round, or the backup's differs:\n%s", exported)
				}
				if !bytes.Equal(before, must(os.ReadFile(file))) {
					t.Error("the file was changed")
				}
				if code, _, told := tractor(t, "backup", file+".copy", "--db", file); code != exitFailed || !strings.Contains(told, "disk") {
					t.Errorf("a backup to the same disk exits %d: %s", code, told)
				}
			})
		}
	}
}
