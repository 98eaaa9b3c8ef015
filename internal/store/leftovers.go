package store

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	// lockSuffix names the file whose lock says that a partial copy is still being written. The copy
	// itself cannot hold that lock, since on macOS and Windows it would get in the way of SQLite's own.
	lockSuffix = ".tractor-lock"
	// abandonedAfter is for files where no lock can tell.
	abandonedAfter = 24 * time.Hour
)

var (
	partialName = regexp.MustCompile(`^(.+)\.partial-\d+$`)
	// ownCopyName matches the names that Tractor itself gives to a backup and to the copy before an upgrade.
	ownCopyName = regexp.MustCompile(`^tractor-\d{8}-\d{6}\.db$|\.format-\d+\.\d{8}-\d{6}$`)
)

// newPartial creates the file that will become the copy named to. discard removes whatever is left of it.
func newPartial(to string) (partial *os.File, discard func(), err error) {
	marker, err := os.CreateTemp(filepath.Dir(to), filepath.Base(to)+".partial-*"+lockSuffix)
	if err != nil {
		return nil, nil, err
	}
	_ = marker.Close() // it is empty
	// The lock comes before the copy, so a copy with a free lock is certain to be abandoned.
	lock := flock.New(marker.Name())
	if locked, _ := lock.TryLock(); !locked {
		// Some network drives have no locks, and are still good for a backup.
		_ = os.Remove(marker.Name())
	}
	name := strings.TrimSuffix(marker.Name(), lockSuffix)
	discard = func() { removePartial(name, lock) }
	if partial, err = os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600); err != nil {
		return nil, nil, errors.Join(err, lock.Close(), os.Remove(marker.Name()))
	}
	return partial, discard, nil
}

// removePartial keeps the lock's file for as long as the copy is there, so that a later sweep can try again.
func removePartial(name string, lock *flock.Flock) {
	_ = os.Remove(name + "-journal")
	err := os.Remove(name)
	_ = lock.Close() // Windows cannot remove an open file
	if err == nil || errors.Is(err, os.ErrNotExist) {
		_ = os.Remove(lock.Path())
	}
}

// sweepPartials removes what killed backups left in the folder of a file. The folder is the user's, so a copy
// with no lock beside it, as the first release left them, must be old and have that file's name or one of Tractor's own.
// Nothing depends on the sweep, so its failures are ignored.
func sweepPartials(beside string) {
	folder := filepath.Dir(beside)
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		name, isLock := strings.CutSuffix(entry.Name(), lockSuffix)
		match := partialName.FindStringSubmatch(name)
		if match == nil || !entry.Type().IsRegular() {
			continue
		}
		info, err := entry.Info()
		old := err == nil && time.Since(info.ModTime()) > abandonedAfter
		if isLock && !old {
			continue // its backup may be just about to lock it
		}
		partial := filepath.Join(folder, name)
		lock := flock.New(partial+lockSuffix, flock.SetFlag(os.O_RDONLY))
		free, err := lock.TryLock()
		ours := match[1] == filepath.Base(beside) || ownCopyName.MatchString(match[1])
		if free || errors.Is(err, os.ErrNotExist) && old && ours {
			removePartial(partial, lock)
		}
	}
}

// sweepScratch removes the scratch files of a server that was killed on Windows. One that is in use
// comes to no harm: Windows refuses to remove it, and other systems keep it until it is closed.
func sweepScratch(path string) {
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		if number, ok := strings.CutPrefix(entry.Name(), filepath.Base(path)+scratchInfix); ok && strings.Trim(number, "0123456789") == "" {
			_ = os.Remove(filepath.Join(filepath.Dir(path), entry.Name()))
		}
	}
}
