// Package store keeps the records in SQLite, through GORM. It knows no rules.
package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"gorm.io/driver/sqlite"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"
	_ "modernc.org/sqlite" // the pure Go driver, so that no C compiler is needed

	"tractor/migrations"
)

// The settings hold per connection, so they ride in the connection string.
// Without the time settings, times are written in forms that sort wrongly.
const (
	// On macOS a plain fsync leaves the data in the drive's cache. Readers have this too, since the last connection to close checkpoints.
	fullSync = "&_pragma=fullfsync(1)&_pragma=checkpoint_fullfsync(1)"
	// A service may have no temporary folder, and a large sort or savepoint would fail for want of one.
	noTempFiles    = "&_pragma=temp_store(memory)"
	sharedSettings = "_foreign_keys=1&_busy_timeout=5000&_time_format=sqlite&_timezone=UTC" + fullSync + noTempFiles
	readSettings   = sharedSettings + "&_query_only=1"
	// WriteSettings make every commit reach the disk before it returns.
	WriteSettings = sharedSettings + "&_journal_mode=WAL&_synchronous=FULL&_txlock=immediate"
)

// Store is one database file. SQLite allows one writer, so writes queue for a
// single connection instead of failing as locked; reads have a pool of their own.
type Store struct {
	path           string
	writer, reader *gorm.DB
	// pools is the writer's, then the reader's.
	pools      []*sql.DB
	statements statements
	lock       *flock.Flock
	jobs       chan *job
	closing    chan struct{}
	closeOnce  sync.Once
	writing    sync.WaitGroup
	// unchecked is set for a file that FinishCheck has yet to read through.
	unchecked bool
	upgraded  bool
}

// Tx is the queries, inside one transaction.
type Tx struct {
	db *gorm.DB
	// statements is the pool's, and bound is those that this transaction has used.
	statements, bound *statements
}

// Open opens the file, or creates it, and brings it up to date. With serving, it
// also keeps any other server out. A file that it refuses is left untouched.
func Open(ctx context.Context, path string, serving bool) (*Store, error) {
	return open(ctx, path, serving, migrations.Files)
}

func open(ctx context.Context, path string, serving bool, migrations fs.FS) (*Store, error) {
	s := &Store{path: path, jobs: make(chan *job), closing: make(chan struct{})}
	if err := s.open(ctx, serving, migrations); err != nil {
		return nil, errors.Join(advise(path, err), s.Close())
	}
	if serving {
		sweepPartials(path)
		sweepScratch(path)
		_ = os.RemoveAll(s.ScratchFolder())
	}
	s.writing.Go(s.writeUntilClosed)
	return s, nil
}

func (s *Store) open(ctx context.Context, serving bool, migrations fs.FS) (err error) {
	if err := os.MkdirAll(filepath.Dir(s.path), 0o700); err != nil {
		return err
	}
	if serving {
		if s.lock, err = claim(s.path); err != nil {
			return err
		}
	}
	var version int64
	if version, s.unchecked, err = inspect(ctx, s.path); err != nil {
		return err
	}
	// A pool connects only when it is first used, which for a newer release's file is never.
	writes, err := s.pool(WriteSettings, 1)
	if err != nil {
		return err
	}
	reads, err := s.pool(readSettings, max(8, runtime.NumCPU()))
	if err != nil {
		return err
	}
	if err := s.migrate(ctx, writes, migrations, version); err != nil {
		return err
	}
	if err := s.statements.prepare(ctx, writes); err != nil {
		return err
	}
	if s.writer, err = wrap(writes); err != nil {
		return err
	}
	s.reader, err = wrap(reads)
	return err
}

// DataSource is the connection string for a file, whatever characters its path has.
func DataSource(path, settings string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	// A Windows path needs a slash before its drive letter.
	path = "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	return (&url.URL{Scheme: "file", Path: path, RawQuery: settings}).String()
}

func (s *Store) pool(settings string, connections int) (*sql.DB, error) {
	pool, err := sql.Open("sqlite", DataSource(s.path, settings))
	if err != nil {
		return nil, err
	}
	s.pools = append(s.pools, pool)
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	return pool, nil
}

func wrap(pool *sql.DB) (*gorm.DB, error) {
	return gorm.Open(sqlite.New(sqlite.Config{Conn: pool}), &gorm.Config{
		// GORM's logger would print the values in a failed query.
		Logger:                 logger.Discard,
		SkipDefaultTransaction: true,
		NowFunc:                func() time.Time { return time.Now().UTC() },
	})
}

// Close closes the file. The writer goes last, and folds the write-ahead log into it.
func (s *Store) Close() (err error) {
	s.closeOnce.Do(func() { close(s.closing) })
	s.writing.Wait()
	for i := len(s.pools) - 1; i >= 0; i-- {
		err = errors.Join(err, s.pools[i].Close())
	}
	return errors.Join(err, s.release())
}

func (s *Store) release() error {
	lock := s.lock
	if s.lock = nil; lock == nil {
		return nil
	}
	return lock.Close()
}

// Read runs do on one consistent view of the data.
func (s *Store) Read(ctx context.Context, do func(Tx) error) error {
	return s.transact(ctx, s.reader, do)
}

func (s *Store) transact(ctx context.Context, db *gorm.DB, do func(Tx) error) error {
	return WithFault(db.WithContext(ctx).Transaction(func(tx *gorm.DB) error { return do(Tx{tx, &s.statements, new(statements)}) }))
}

// Add inserts records: each a pointer to one, or a slice.
func (tx Tx) Add(records ...any) error {
	const batch = 500 // well within SQLite's limit on variables
	for _, record := range records {
		if err := tx.db.CreateInBatches(record, batch).Error; err != nil {
			return err
		}
	}
	return nil
}

// Save writes every field of a record, zero or not.
func (tx Tx) Save(record any) error { return tx.db.Save(record).Error }

// one returns a query's first row, or nil.
func one[T any](query *gorm.DB) (*T, error) {
	rows, err := all[T](query.Limit(1))
	if len(rows) == 0 {
		return nil, err
	}
	return &rows[0], err
}

func all[T any](query *gorm.DB) (rows []T, err error) {
	err = query.Find(&rows).Error
	return rows, err
}
