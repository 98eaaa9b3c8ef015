package service

import (
	"bytes"
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"tractor/engine/refusal"
	"tractor/internal/live"
	"tractor/internal/store"
	"tractor/internal/table/problem"
	"tractor/models"
)

const (
	receiptLife = 7 * 24 * time.Hour
	// A retry can win keys, so it is honoured briefly and needs an idempotency key too long to guess.
	freshKeysWithin      = time.Hour
	minOpeningRetryKey   = 22
	maxIdempotencyKeyLen = 255
)

// Request is who sends a write, and on what conditions.
type Request struct {
	Caller
	IdempotencyKey string
	// Fingerprint is the same for the same request. It is needed with an IdempotencyKey.
	Fingerprint []byte
	// IfMatch is the header of that name, or empty.
	IfMatch string
}

// write is one transaction on the write road.
type write struct {
	store.Tx
	Request
	service *Service
	now     time.Time
	// resultID is what the write made. A retry is told the same.
	resultID string
	// committed is run, in order, once the transaction is on disk.
	committed []func()
}

func (w *write) onCommit(do func()) { w.committed = append(w.committed, do) }

func (s *Service) tell(w *write, news live.News) {
	groupID := w.GroupID
	w.onCommit(func() { s.hub.Tell(groupID, news) })
}

// write is the one road that every write takes: in one transaction it looks up
// the idempotency key, runs first, and keeps a receipt. For a request seen
// before it runs again instead, which may be nil.
func (s *Service) write(ctx context.Context, request Request, first func(*write) error, again func(*write, *models.Receipt) error) error {
	defer s.lock(request.GroupID)()
	return s.transact(ctx, request, first, again)
}

// transact is write for a caller who holds the group's lock.
func (s *Service) transact(ctx context.Context, request Request, first func(*write) error, again func(*write, *models.Receipt) error) error {
	if err := request.checkIdempotencyKey(); err != nil {
		return err
	}
	s.snapshots.Remove(request.GroupID)
	w := &write{Request: request, service: s}
	err := s.store.Write(ctx, func(tx store.Tx) error {
		w.Tx, w.now = tx, s.now()
		// The key may have been revoked while the request was on its way or waited its turn.
		if request.KeyID != "" {
			if live, err := tx.KeyIsLive(request.KeyID); !live {
				return cmp.Or(err, errUnknownKey())
			}
		}
		if request.IdempotencyKey == "" {
			return first(w)
		}
		receipt, err := request.receipt(tx, w.now)
		switch {
		case err != nil:
			return err
		case receipt == nil:
			if err := first(w); err != nil {
				return err
			}
			return tx.KeepReceipt(&models.Receipt{KeyHash: request.keyHash(), RequestHash: request.Fingerprint, ResultID: w.resultID, CreatedAt: w.now})
		case again != nil:
			return again(w, receipt)
		}
		return nil
	})
	if err != nil {
		// After a fault of the disk, only the file knows for sure what it holds.
		if Fault(err) != nil {
			s.dropGames(w.GroupID)
		}
		return err
	}
	for _, do := range w.committed {
		do()
	}
	return nil
}

func (r Request) keyHash() []byte { return hashOf(r.GroupID + "\n" + r.IdempotencyKey) }

// receipt is the one for the same request, or nil if its idempotency key is new.
func (r Request) receipt(tx store.Tx, now time.Time) (*models.Receipt, error) {
	receipt, err := tx.Receipt(r.keyHash())
	switch {
	case err != nil || receipt == nil || now.Sub(receipt.CreatedAt) > receiptLife:
		return nil, err
	case !bytes.Equal(receipt.RequestHash, r.Fingerprint):
		return nil, errKeyReused()
	}
	return receipt, nil
}

func errKeyReused() error {
	return refusal.New(problem.KeyReused, "Idempotency-Key", "retry.reused", nil)
}

// earlier finds a request's receipt ahead of its write, so that a retry does no long work twice.
func (s *Service) earlier(ctx context.Context, request Request) (receipt *models.Receipt, err error) {
	if err := request.checkIdempotencyKey(); err != nil || request.IdempotencyKey == "" {
		return nil, err
	}
	err = s.store.Write(ctx, func(tx store.Tx) error {
		receipt, err = request.receipt(tx, s.now())
		return err
	})
	return receipt, err
}

func (r Request) checkIdempotencyKey() error {
	shortest := 1
	if r.GroupID == "" {
		shortest = minOpeningRetryKey
	}
	if length := len([]rune(r.IdempotencyKey)); length > 0 && (length < shortest || length > maxIdempotencyKeyLen) {
		return refusal.Invalid("Idempotency-Key", "retry.length", refusal.Args{"length": length, "low": shortest, "high": maxIdempotencyKeyLen})
	}
	return nil
}

// CheckVersion applies If-Match.
func (r Request) CheckVersion(current int, required bool) error {
	if r.IfMatch == "" {
		if required {
			return refusal.New(problem.VersionRequired, "If-Match", "version.required", refusal.Args{"current": current})
		}
		return nil
	}
	var tag string
	for tag = range strings.SplitSeq(r.IfMatch, ",") {
		tag = strings.Trim(strings.TrimPrefix(strings.TrimSpace(tag), "W/"), `"`)
		if tag == "*" || tag == strconv.Itoa(current) {
			return nil
		}
	}
	return refusal.New(problem.StaleVersion, "If-Match", "version.stale", refusal.Args{"value": tag, "current": current})
}
