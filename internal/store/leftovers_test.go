package store

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// leftover is a file in a folder, which a sweep should keep or not.
type leftover struct {
	name      string
	old, kept bool
}

func checkSweep(t *testing.T, folder string, files []leftover, sweep func() error) {
	t.Helper()
	for _, file := range files {
		path, written := filepath.Join(folder, file.name), time.Now()
		if file.old {
			written = written.Add(-2 * abandonedAfter)
		}
		if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Chtimes(path, written, written)); err != nil {
			t.Fatal(err)
		}
	}
	if err := sweep(); err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		if _, err := os.Stat(filepath.Join(folder, file.name)); (err == nil) != file.kept {
			t.Errorf("%s should be kept: %t", file.name, file.kept)
		}
	}
}

func TestABackupSweepsOnlyWhatTractorAbandoned(t *testing.T) {
	path, folder := filepath.Join(t.TempDir(), "tractor.db"), t.TempDir()
	defer must(Open(t.Context(), path, true)).Close()
	running, discard, err := newPartial(filepath.Join(folder, "friday.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer discard()
	defer running.Close()
	checkSweep(t, folder, []leftover{
		{name: "monday.db.partial-1"}, {name: "monday.db.partial-1-journal"}, {name: "monday.db.partial-1" + lockSuffix},
		{name: "friday.db.partial-2", old: true}, {name: "tractor-20261225-161002.db.partial-3", old: true},
		{name: "renamed.db.partial-4" + lockSuffix, old: true},
		{name: filepath.Base(running.Name()), old: true, kept: true},
		{name: "starting.db.partial-5" + lockSuffix, kept: true},
		{name: "friday.db.partial-6", kept: true},
		{name: "film.mkv.partial-7", old: true, kept: true}, {name: "friday.db.partial-notes", old: true, kept: true},
	}, func() error { return Backup(t.Context(), path, filepath.Join(folder, "friday.db")) })
}

func TestAServerSweepsItsOwnFolder(t *testing.T) {
	folder := t.TempDir()
	checkSweep(t, folder, []leftover{
		{name: "copy.db.partial-1"}, {name: "copy.db.partial-1" + lockSuffix}, {name: "tractor.db.scratch-2"},
		{name: "tractor.db.format-1.20261225-161002.partial-3", old: true},
		{name: "tractor.db.format-1.20261225-161002", old: true, kept: true}, {name: "tractor.db.scratch-notes", kept: true},
	}, func() error { return must(Open(t.Context(), filepath.Join(folder, "tractor.db"), true)).Close() })
}

func TestAFailedBackupLeavesNothing(t *testing.T) {
	folder := t.TempDir()
	err := Backup(t.Context(), filepath.Join(folder, "absent.db"), filepath.Join(folder, "copy.db"))
	if left := must(os.ReadDir(folder)); err == nil || len(left) > 0 {
		t.Errorf("the error is %v, and the folder holds %v", err, left)
	}
}
