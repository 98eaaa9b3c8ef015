package store

import (
	"os"
	"path/filepath"
)

const scratchInfix = ".scratch-"

// Scratch opens a temporary file beside the database, since a container may have no other
// folder to write to, and a temporary one may be in memory. discard closes and removes it.
func (s *Store) Scratch() (file *os.File, discard func(), err error) {
	if file, err = os.CreateTemp(filepath.Dir(s.path), filepath.Base(s.path)+scratchInfix+"*"); err != nil {
		return nil, nil, err
	}
	// Without a name, it is gone even if the server is killed. Windows refuses this until the file is closed.
	_ = os.Remove(file.Name())
	return file, func() { _, _ = file.Close(), os.Remove(file.Name()) }, nil
}

// ScratchFolder names a folder beside the database, which is removed whenever a server starts.
func (s *Store) ScratchFolder() string { return s.path + ".scratch" }
