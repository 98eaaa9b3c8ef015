package service

import (
	"context"
	"time"

	"tractor/engine/rules"
	"tractor/internal/group"
	"tractor/internal/store"
	"tractor/internal/table"
	"tractor/models"
)

// Read asks a question of the caller's group.
func Read[T any](ctx context.Context, s *Service, caller Caller, ask func(*group.Group) (T, error)) (T, error) {
	return read(ctx, s, func(tx store.Tx) (T, error) { return askOf(s.records(tx, caller.GroupID), s.now(), ask) })
}

func askOf[T any](records group.Records, now time.Time, ask func(*group.Group) (T, error)) (T, error) {
	g, err := group.Open(records, now, newID)
	if err != nil {
		return *new(T), err
	}
	return ask(g)
}

func findGroup(tx store.Tx, id string) (*models.Group, error) {
	record, err := tx.Group(id)
	if record != nil && record.Pending {
		record = nil
	}
	return found(record, err, id)
}

// Groups lists every group, for whoever holds the file.
func (s *Service) Groups(ctx context.Context) ([]models.Group, error) {
	return read(ctx, s, store.Tx.Groups)
}

// OpenGroup opens a group with no games, and returns its id and keys. As on starting a game, a late retry gets no keys.
func (s *Service) OpenGroup(ctx context.Context, request Request, name string, house rules.Choice) (groupID string, keys Keys, err error) {
	if name, err = group.OptionalName("name", name); err != nil {
		return "", nil, err
	}
	return s.newGroup(ctx, request, func(w *write) (Keys, error) { return w.openGroup(table.NewGroupRequest{ID: newID("grp")}, name, house) })
}

// newGroup is the write in which open gives a new group its keys.
func (s *Service) newGroup(ctx context.Context, request Request, open func(*write) (Keys, error)) (id string, keys Keys, err error) {
	err = s.write(ctx, request, func(w *write) error {
		keys, err = open(w)
		id, w.resultID = w.GroupID, w.GroupID
		return err
	}, func(w *write, receipt *models.Receipt) error {
		id, w.GroupID = receipt.ResultID, receipt.ResultID
		if _, err := w.group(); err != nil {
			return err
		}
		keys, err = w.freshKeys(receipt, false)
		return err
	})
	return id, keys, err
}

// forgetGames drops a group's cached games, which hold their players' names.
func (s *Service) forgetGames(w *write) {
	w.onCommit(func() { s.dropGames(w.GroupID) })
}

func (s *Service) dropGames(groupID string) {
	s.games.RemoveFunc(func(g *table.Game) bool { return g.GroupID == groupID })
}

// DeleteGroup removes a group, its games and its keys for good.
func (s *Service) DeleteGroup(ctx context.Context, request Request) error {
	// The group is only hidden in the write, since removing a large one would hold up every other.
	defer s.sweep(ctx, request.GroupID)
	return s.write(ctx, request, func(w *write) error {
		keys, err := w.Keys(w.GroupID)
		if err != nil {
			return err
		}
		for _, key := range keys {
			s.forgetKey(w, key)
		}
		s.forgetGames(w)
		return w.Abandon(w.GroupID)
	}, nil)
}
