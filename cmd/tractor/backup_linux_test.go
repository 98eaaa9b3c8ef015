package main

import (
	"database/sql"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"tractor/internal/store"
)

func TestAKilledBackupIsClearedAwayAndAPausedOneIsNot(t *testing.T) {
	t.Parallel()
	file, folder := filepath.Join(t.TempDir(), "tractor.db"), t.TempDir()
	p := serve(t, nil, "--db", file)
	p.scoreOne(t)
	p.kill()
	// With no write-ahead log, a writer keeps a backup waiting just after it has made its partial file.
	db := must(sql.Open("sqlite", store.DataSource(file, "_journal_mode=DELETE&_txlock=exclusive")))
	defer db.Close()
	writer := must(db.Begin())
	hasPartial := func(name string) bool {
		return must(filepath.Glob(filepath.Join(folder, name+".partial-*[0-9]"))) != nil
	}
	begin := func(name string) *process {
		backup := &process{Cmd: exec.Command(binary(), "backup", filepath.Join(folder, name), "--db", file)}
		if err := backup.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(backup.kill)
		for deadline := time.Now().Add(time.Minute); !hasPartial(name); time.Sleep(time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("%s was never begun", name)
			}
		}
		return backup
	}
	paused := begin("paused.db")
	if err := paused.Process.Signal(syscall.SIGSTOP); err != nil {
		t.Fatal(err)
	}
	begin("killed.db").kill()
	if err := writer.Rollback(); err != nil {
		t.Fatal(err)
	}

	succeeds(t, "backup", filepath.Join(folder, "next.db"), "--db", file)
	if !hasPartial("paused.db") {
		t.Error("the paused backup's file was removed")
	}
	if err := paused.Process.Signal(syscall.SIGCONT); err != nil {
		t.Fatal(err)
	}
	if err := paused.Wait(); err != nil {
		t.Error("the paused backup:", err)
	}
	want := []string{filepath.Join(folder, "next.db"), filepath.Join(folder, "paused.db")}
	if left := must(filepath.Glob(filepath.Join(folder, "*"))); !slices.Equal(left, want) {
		t.Errorf("the folder holds %v", left)
	}
}
