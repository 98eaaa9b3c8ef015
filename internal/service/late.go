package service

import (
	"context"

	"tractor/engine/refusal"
	"tractor/engine/tournament"
	"tractor/internal/group"
	"tractor/internal/reconcile"
	"tractor/internal/store"
)

// HandIn passes what a table entered for a match to the organiser.
func (s *Service) HandIn(ctx context.Context, request Request, gameID string, wanted *reconcile.LateRequest) error {
	return s.write(ctx, request, func(w *write) error {
		g, err := s.load(w.Tx, w.GroupID, gameID)
		if err != nil {
			return err
		}
		if g.Match == 0 {
			return refusal.New(refusal.Conflict, "", "late.no_match", nil)
		}
		kept, err := wanted.Kept()
		if err != nil {
			return err
		}
		return s.carryOut(w, g.TournamentID, func(t *group.Tournament) (tournament.Orders, error) {
			return tournament.Orders{}, t.Event.HandIn(tournament.Late{ID: newID("late"), Match: g.Match, At: w.now, Requests: kept})
		})
	}, nil)
}

// Late is late entries, made on their match as it now is.
type Late struct {
	tournament.Late
	// Run is nil if the match's game has been deleted.
	Run *reconcile.LateRun
}

// LateEntries returns a tournament, with what waits for its organiser, oldest first.
func (s *Service) LateEntries(ctx context.Context, caller Caller, id string) (t *group.Tournament, waiting []Late, err error) {
	err = s.store.Read(ctx, func(tx store.Tx) error {
		if t, err = askOf(s.records(tx, caller.GroupID), s.now(), tournamentOf(id)); err != nil {
			return err
		}
		for _, late := range t.Event.Late {
			waiting = append(waiting, Late{Late: late})
			if match := t.Games[late.Match]; match.ID != "" && !match.Deleted {
				g, err := readGame(tx, caller.GroupID, match.ID)
				if err != nil {
					return err
				}
				waiting[len(waiting)-1].Run = reconcile.EnterLate(g, late.Requests, late.At)
			}
		}
		return nil
	})
	return t, waiting, err
}

// JudgeLate enters late entries in their match, or drops them.
func (s *Service) JudgeLate(ctx context.Context, request Request, id, lateID string, accept bool) error {
	return s.write(ctx, request, func(w *write) error { return s.carryOut(w, id, s.judge(w, lateID, accept)) }, nil)
}

func (s *Service) judge(w *write, lateID string, accept bool) group.Act {
	return func(t *group.Tournament) (none tournament.Orders, err error) {
		late, err := t.Event.TakeLate(lateID)
		if err != nil || !accept {
			return none, err
		}
		g, err := readGame(w.Tx, w.GroupID, t.Games[late.Match].ID)
		if err != nil {
			return none, err
		}
		run := reconcile.EnterLate(g, late.Requests, late.At)
		for i, event := range run.Events {
			rows, err := s.encodeMove(g, run.Games[i], event, w.KeyID, w.now)
			if err == nil {
				err = s.appendMove(w, rows)
			}
			if g = run.Games[i]; err != nil {
				return none, err
			}
		}
		return none, run.Err
	}
}
