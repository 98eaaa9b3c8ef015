package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

const (
	// applicationID is "TRAC", which the first migration marks the file with.
	applicationID = 1414676803
	// checkedAtOnce is the largest file that is read through before start-up.
	// It is some ten years of weekly play.
	checkedAtOnce = 16 << 20
)

// claim takes the lock that one server at a time may hold. The system lets it go if the process dies.
func claim(path string) (*flock.Flock, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	lock := flock.New(path + ".lock")
	if locked, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, fmt.Errorf("another Tractor server is using %s, so stop that one first, or name another file with --db", path)
	}
	return lock, nil
}

// inspect returns the last migration that a file has had, without touching the file. A new one has had none.
func inspect(ctx context.Context, path string) (version int64, large bool, err error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return 0, false, nil
	} else if err != nil {
		return 0, false, err
	}
	large = info.Size() > checkedAtOnce
	err = readOnly(ctx, path, func(db *sql.DB) error {
		var id, tables int
		err := db.QueryRowContext(ctx, `SELECT application_id, (SELECT count(*) FROM sqlite_schema
			WHERE name NOT IN ('goose_db_version', 'sqlite_sequence')) FROM pragma_application_id`).Scan(&id, &tables)
		switch {
		case err != nil || tables == 0:
			return err
		case id != applicationID:
			return fmt.Errorf("%s is another program's database, so name another file with --db", path)
		case !large:
			if err := quickCheck(ctx, db); err != nil {
				return err
			}
		}
		return db.QueryRowContext(ctx, "SELECT max(version_id) FROM goose_db_version").Scan(&version)
	})
	return version, large, err
}

func quickCheck(ctx context.Context, db *sql.DB) error {
	var verdict string
	if err := db.QueryRowContext(ctx, "PRAGMA quick_check(1)").Scan(&verdict); err != nil || verdict == "ok" {
		return err
	}
	return ErrDamaged
}

// FinishCheck reads through a file that was too large to check before start-up.
func (s *Store) FinishCheck(ctx context.Context) error {
	if !s.unchecked {
		return nil
	}
	return advise(s.path, readOnly(ctx, s.path, func(db *sql.DB) error { return quickCheck(ctx, db) }))
}
