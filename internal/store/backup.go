package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Backup writes a consistent copy of a file, which a server may be writing to
// meanwhile. The copy gets its name only when it is whole and on the disk.
func Backup(ctx context.Context, path, to string) (err error) {
	if _, err := os.Lstat(to); err == nil {
		return fmt.Errorf("%s exists already, so name a new file for the copy", to)
	}
	partial, err := os.CreateTemp(filepath.Dir(to), filepath.Base(to)+".partial-*")
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, os.Remove(partial.Name()))
		}
	}()
	err = readOnly(path, func(db *sql.DB) error {
		_, err := db.ExecContext(ctx, "VACUUM INTO ?", partial.Name())
		return err
	})
	if err := errors.Join(WithFault(err), partial.Sync(), partial.Close()); err != nil {
		return fmt.Errorf("cannot copy %s to %s: %w", path, to, err)
	}
	return os.Rename(partial.Name(), to)
}
