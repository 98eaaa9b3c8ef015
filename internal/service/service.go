// Package service is what a user can do, for routes and subcommands alike.
package service

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"hash/maphash"
	"strings"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"tractor/engine/refusal"
	"tractor/internal/live"
	"tractor/internal/store"
)

// The codes that the service refuses with, beside the engine's.
const (
	Unauthorized    refusal.Code = "unauthorized"
	Forbidden       refusal.Code = "forbidden"
	StaleVersion    refusal.Code = "stale_version"
	VersionRequired refusal.Code = "version_required"
	KeyReused       refusal.Code = "idempotency_key_reused"
	TooManyStreams  refusal.Code = "too_many_streams"
)

const (
	cachedGames     = 2048
	cachedKeys      = 16384
	streamsPerGroup = 200
	streamsInAll    = 10000
)

// Service holds one database and its caches. It must be the only writer of
// that database's games; other processes may read, mint keys and import groups.
type Service struct {
	store *store.Store
	hub   *live.Hub
	clock func() time.Time

	games *lru.Cache[string, *Game]
	keys  *lru.Cache[[sha256.Size]byte, Caller]

	// A group's lock is held while one of its games is written or loaded into
	// the cache, so that a slow load cannot put back what a write has replaced.
	groupLocks [256]sync.Mutex
	lockSeed   maphash.Seed
	// keysLock does the same for a key being loaded while it is revoked.
	keysLock sync.RWMutex
}

// Open opens a database file, or creates it.
func Open(ctx context.Context, path string, clock func() time.Time) (*Service, error) {
	games, err := lru.New[string, *Game](cachedGames)
	if err != nil {
		return nil, err
	}
	keys, err := lru.New[[sha256.Size]byte, Caller](cachedKeys)
	if err != nil {
		return nil, err
	}
	db, err := store.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	return &Service{
		store: db, hub: live.NewHub(streamsPerGroup, streamsInAll), clock: clock,
		games: games, keys: keys, lockSeed: maphash.MakeSeed(),
	}, nil
}

// Close ends the live streams and closes the file.
func (s *Service) Close() error {
	s.EndStreams()
	return s.store.Close()
}

// EndStreams ends the live streams, which would otherwise hold up a shutdown.
func (s *Service) EndStreams() { s.hub.Close() }

// Tidy forgets the idempotency keys that have expired.
func (s *Service) Tidy(ctx context.Context) error {
	return s.store.Write(ctx, func(tx store.Tx) error { return tx.DropReceipts(s.now().Add(-receiptLife)) })
}

// now is to the millisecond, which is all that a page's clock can send back.
func (s *Service) now() time.Time { return s.clock().UTC().Truncate(time.Millisecond) }

func (s *Service) lock(groupID string) (unlock func()) {
	mu := &s.groupLocks[maphash.String(s.lockSeed, groupID)%uint64(len(s.groupLocks))]
	mu.Lock()
	return mu.Unlock
}

// newID has 80 random bits. Ids are not secrets, so they need only be unique.
func newID(prefix string) string { return prefix + "_" + strings.ToLower(rand.Text()[:16]) }

func notFound(field, id string) error {
	return refusal.New(refusal.NotFound, field, "thing.none", refusal.Args{"value": id})
}

// found turns a record that the store did not find into a refusal.
func found[T any](record *T, err error, id string) (*T, error) {
	if err == nil && record == nil {
		err = notFound("", id)
	}
	return record, err
}
