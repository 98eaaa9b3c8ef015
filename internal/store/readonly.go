package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"tractor/migrations"
)

// readOnly runs do on a connection that cannot change the file, even if nothing on its disk can be written.
func readOnly(ctx context.Context, path string, do func(*sql.DB) error) error {
	const settings = "mode=ro&" + sharedSettings
	db, err := sql.Open("sqlite", DataSource(path, settings))
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, "PRAGMA schema_version")
	if kind := fault(err); !errors.Is(kind, ErrUnwritable) && !errors.Is(kind, ErrFull) {
		return errors.Join(do(db), db.Close())
	}
	// Even a reader needs the -wal and -shm files, and makes them if no program has the file open. Here it could not.
	_ = db.Close()
	return readAlone(path, settings, do)
}

// readAlone reads a file that no program has open. It takes no lock, so it looks afterwards whether that stayed true.
func readAlone(path, settings string, do func(*sql.DB) error) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	before, err := os.Stat(path)
	if err != nil {
		return err
	}
	switch _, err := os.Stat(path + "-wal"); {
	case errors.Is(err, fs.ErrNotExist):
		settings += "&immutable=1"
	case runtime.GOOS == "windows":
		settings += "&vfs=win32-none&_pragma=locking_mode(exclusive)"
	default:
		// The latest rounds are in the log, which immutable would pass over. This keeps its index in memory instead.
		settings += "&vfs=unix-none&_pragma=locking_mode(exclusive)"
	}
	db, err := sql.Open("sqlite", DataSource(path, settings))
	if err != nil {
		return err
	}
	err = errors.Join(do(db), db.Close())
	if after, statErr := os.Stat(path); statErr != nil || !after.ModTime().Equal(before.ModTime()) {
		return fmt.Errorf("%s changed while it was being read, so try again", path)
	}
	return err
}

// Reading runs do on a file that it leaves as it is, so that its disk need not take writes.
// A file of an older format is read through an upgraded copy in the temporary folder.
func Reading(ctx context.Context, path string, do func(*Store) error) error {
	version, _, err := inspect(ctx, path)
	if err != nil {
		return advise(path, err)
	}
	known, err := fs.Glob(migrations.Files, "*.sql")
	switch latest := int64(len(known)); {
	case err != nil:
		return err
	case version > latest:
		return errNewer(path)
	case version < latest:
		return readingCopy(ctx, path, do)
	}
	return readOnly(ctx, path, func(db *sql.DB) (err error) {
		// With no writer to take them, writes fail as they do on a closed store.
		s := &Store{path: path, closing: make(chan struct{})}
		close(s.closing)
		if s.reader, err = wrap(db); err != nil {
			return err
		}
		return do(s)
	})
}

func readingCopy(ctx context.Context, path string, do func(*Store) error) (err error) {
	folder, err := os.MkdirTemp("", "tractor-")
	if err != nil {
		return fmt.Errorf("%s is from an older release, and is read through a copy (%w), so set TMPDIR to a folder that can be written", path, err)
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	copied := filepath.Join(folder, "tractor.db")
	if err := Backup(ctx, path, copied); err != nil {
		return err
	}
	s, err := Open(ctx, copied, false)
	if err != nil {
		return err
	}
	return errors.Join(do(s), s.Close())
}
