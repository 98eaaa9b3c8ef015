package store

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"tractor/migrations"
	"tractor/models"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func addGroups(t *testing.T, s *Store, size int) error {
	return s.Write(t.Context(), func(tx Tx) error {
		return tx.Add(&models.Group{ID: "first"}, &models.Group{ID: "second", Name: strings.Repeat("x", size)})
	})
}

func countGroups(t *testing.T, s *Store) (count int) {
	if err := s.Read(t.Context(), func(tx Tx) error { count = len(must(tx.Groups())); return nil }); err != nil {
		t.Fatal(err)
	}
	return count
}

func TestAFailedWriteStoresNoHalfAndIsRecoveredFrom(t *testing.T) {
	for pragma, want := range map[string]error{"PRAGMA max_page_count = 1": ErrFull, "PRAGMA query_only = 1": ErrUnwritable} {
		s := must(Open(t.Context(), filepath.Join(t.TempDir(), "tractor.db"), true))
		must(s.pools[0].Exec(pragma))
		if err := addGroups(t, s, 1<<20); !errors.Is(err, want) || countGroups(t, s) != 0 {
			t.Errorf("%s: %v", pragma, err)
		}
		if err := errors.Join(addGroups(t, s, 1<<20), s.Close()); err != nil {
			t.Errorf("after %s: %v", pragma, err)
		}
	}
}

func TestACopyIsTakenBeforeAMigration(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tractor.db")
	later := fstest.MapFS{"9999_later.sql": {Data: []byte("-- +goose Up\nDELETE FROM groups;")}}
	for _, name := range must(fs.Glob(migrations.Files, "*.sql")) {
		later[name] = &fstest.MapFile{Data: must(migrations.Files.ReadFile(name))}
	}
	old := must(Open(t.Context(), path, true))
	if err := addGroups(t, old, 1); err != nil {
		t.Fatal(err)
	}
	if _, err := open(t.Context(), path, false, later); err == nil {
		t.Fatal("the file was migrated under a running server")
	}
	old.Close()

	upgraded := must(open(t.Context(), path, true, later))
	defer upgraded.Close()
	copies := must(filepath.Glob(path + ".format-*"))
	if len(copies) != 1 || countGroups(t, upgraded) != 0 {
		t.Fatalf("the copies are %v", copies)
	}
	restored := must(Open(t.Context(), copies[0], true))
	defer restored.Close()
	if countGroups(t, restored) != 2 {
		t.Error("the copy lacks the groups")
	}
}

func TestALargeFileIsCheckedAfterOpening(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tractor.db")
	s := must(Open(t.Context(), path, true))
	if err := errors.Join(addGroups(t, s, checkedAtOnce), s.Close()); err != nil {
		t.Fatal(err)
	}
	for _, ruined := range []bool{false, true} {
		if ruined {
			file := must(os.OpenFile(path, os.O_WRONLY, 0))
			must(file.WriteAt(bytes.Repeat([]byte{0xff}, 4096), checkedAtOnce/2))
			file.Close()
		}
		s = must(Open(t.Context(), path, true))
		if err := s.FinishCheck(t.Context()); (err != nil && strings.Contains(err.Error(), "damaged")) != ruined {
			t.Errorf("ruined %v: %v", ruined, err)
		}
		s.Close()
	}
}

func TestEveryConnectionSyncsFully(t *testing.T) {
	s := must(Open(t.Context(), filepath.Join(t.TempDir(), "tractor.db"), true))
	defer s.Close()
	for i, pool := range s.pools {
		for pragma, want := range map[string]int{"fullfsync": 1, "checkpoint_fullfsync": 1, "synchronous": 2} {
			var got int
			if err := pool.QueryRow("PRAGMA " + pragma).Scan(&got); err != nil || got != want {
				t.Errorf("pool %d has %s = %d: %v", i, pragma, got, err)
			}
		}
	}
}
