package service

import (
	"context"
	"crypto/rand"

	"tractor/engine/explain"
	"tractor/engine/refusal"
	"tractor/internal/live"
	"tractor/internal/store"
	"tractor/internal/table/problem"
	"tractor/models"
)

// MintTableKeys makes a key for each of a tournament's tables, table 1 first. Secrets are not stored, so a retry gets new keys.
func (s *Service) MintTableKeys(ctx context.Context, request Request, id string, l explain.Language) (secrets []string, err error) {
	mint := func(w *write) error {
		t, err := readEvent(w.Tx, w.GroupID, id)
		if err != nil {
			return err
		}
		tables := t.Event.Fold(nil).Tables()
		err = w.checkRoomForKeys(tables)
		for table := 1; table <= tables && err == nil; table++ {
			secrets = append(secrets, rand.Text())
			key := w.newKey(Viewer, l.Say("tournament.table", refusal.Args{"table": table}), secrets[table-1])
			key.TournamentID, key.TableNumber = id, table
			err = w.Add(key)
		}
		s.tell(w, live.News{})
		return err
	}
	err = s.write(ctx, request, mint, func(w *write, _ *models.Receipt) error { return mint(w) })
	return secrets, err
}

// MayScoreAtTable refuses a table's key for any game but the match now at that table.
func (s *Service) MayScoreAtTable(ctx context.Context, caller Caller, gameID string) error {
	g, err := s.Game(ctx, caller, gameID)
	if err != nil {
		return err
	}
	if g.TournamentID == caller.TournamentID {
		t, err := read(ctx, s, func(tx store.Tx) (*Tournament, error) { return readEvent(tx, caller.GroupID, caller.TournamentID) })
		if err != nil {
			return err
		}
		if match := t.Event.Fold(nil).AtTable(caller.Table); match != nil && match.Number == g.Match {
			return nil
		}
	}
	return refusal.New(problem.Forbidden, "Authorization", "key.table", refusal.Args{"table": caller.Table})
}
