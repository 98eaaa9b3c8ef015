package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Backup writes a consistent copy of a file, which a server may be writing to
// meanwhile. The copy gets its name only when it is whole and on the disk.
func Backup(ctx context.Context, path, to string) error {
	if _, err := os.Lstat(to); err == nil {
		return fmt.Errorf("%s exists already, so name a new file for the copy", to)
	}
	sweepPartials(to)
	partial, discard, err := newPartial(to)
	if err != nil {
		return fmt.Errorf("cannot write %s (%w), so name a file on a disk that can be written", to, cmp.Or(errors.Unwrap(err), err))
	}
	defer discard()
	err = readOnly(ctx, path, func(db *sql.DB) error {
		_, err := db.ExecContext(ctx, "VACUUM INTO ?", partial.Name())
		return err
	})
	// On macOS, Sync is F_FULLFSYNC.
	if err := errors.Join(WithFault(err), partial.Sync(), partial.Close()); err != nil {
		return fmt.Errorf("cannot copy %s to %s: %w", path, to, err)
	}
	if err := os.Rename(partial.Name(), to); err != nil {
		return err
	}
	syncFolder(filepath.Dir(to))
	return nil
}

// syncFolder makes a new name outlast a power cut. Windows and some file systems cannot sync a folder, so a failure is ignored.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_, _ = folder.Sync(), folder.Close()
	}
}
