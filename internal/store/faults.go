package store

import (
	"errors"
	"fmt"
	"syscall"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// The ways in which the file can fail. Errors from a transaction wrap these.
var (
	ErrFull       = errors.New("the disk is full")
	ErrUnwritable = errors.New("the file cannot be written")
	ErrBusy       = errors.New("another program has the file locked")
	ErrDamaged    = errors.New("the file is damaged")
)

// fault is the one of those that an error amounts to, or nil.
func fault(err error) error {
	if errors.Is(err, syscall.ENOSPC) {
		return ErrFull
	}
	failure, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return nil
	}
	switch code := failure.Code(); {
	case code&0xff == sqlite3.SQLITE_FULL, code == sqlite3.SQLITE_IOERR_SHMSIZE:
		return ErrFull
	case code&0xff == sqlite3.SQLITE_CORRUPT, code&0xff == sqlite3.SQLITE_NOTADB:
		return ErrDamaged
	case code&0xff == sqlite3.SQLITE_READONLY, code&0xff == sqlite3.SQLITE_IOERR,
		code&0xff == sqlite3.SQLITE_CANTOPEN:
		return ErrUnwritable
	case code&0xff == sqlite3.SQLITE_BUSY:
		return ErrBusy
	}
	return nil
}

// WithFault marks an error of the disk or the file as one of those.
func WithFault(err error) error {
	if kind := fault(err); kind != nil {
		return fmt.Errorf("%w: %w", kind, err)
	}
	return err
}

// advise makes one sentence, on what to do, of a failure to open a file.
func advise(path string, err error) error {
	switch kind := fault(err); {
	case errors.Is(kind, ErrDamaged), errors.Is(err, ErrDamaged):
		return fmt.Errorf("%s is damaged or is no database, so move it away and put a backup in its place, or name another file with --db", path)
	case errors.Is(kind, ErrBusy):
		return fmt.Errorf("another program has %s locked, so close that program and start again", path)
	case errors.Is(kind, ErrFull):
		return fmt.Errorf("the disk that holds %s is full, so free some space and start again", path)
	case kind != nil, errors.Is(err, syscall.EROFS), errors.Is(err, syscall.EACCES), errors.Is(err, syscall.ENOTDIR):
		return fmt.Errorf("%s cannot be written (%w), so check its disk and permissions, or name another file with --db", path, err)
	}
	return err
}
