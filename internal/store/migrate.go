package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/pressly/goose/v3"
)

// migrate brings a file of some version up to date, after copying it.
func (s *Store) migrate(ctx context.Context, db *sql.DB, migrations fs.FS, version int64) (err error) {
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, migrations)
	if err != nil {
		return err
	}
	sources := provider.ListSources()
	switch latest := sources[len(sources)-1].Version; {
	case version > latest:
		return errNewer(s.path)
	case version == latest:
		return nil
	}
	// The tables must not change under a server of the older release.
	if s.lock == nil {
		if s.lock, err = claim(s.path); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, s.release()) }()
	}
	if version > 0 {
		if err := Backup(ctx, s.path, fmt.Sprintf("%s.format-%d.%s", s.path, version, time.Now().Format("20060102-150405"))); err != nil {
			return err
		}
	}
	s.upgraded = version > 0
	_, err = provider.Up(ctx)
	return err
}

func errNewer(path string) error {
	return fmt.Errorf("%s is from a newer release of Tractor, so run that release, or restore the copy that it took before upgrading", path)
}

// Upgraded reports whether opening the file brought it up from an older format.
func (s *Store) Upgraded() bool { return s.upgraded }
