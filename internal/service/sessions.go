package service

import (
	"context"
	"errors"
	"time"

	"tractor/engine/refusal"
	"tractor/engine/standings"
	"tractor/internal/group"
	"tractor/internal/live"
	"tractor/internal/store"
	"tractor/internal/table"
	"tractor/models"
)

// newSession asks for a session of its own, in place of a session's id.
const newSession = "new"

// session finds or opens the night for a game that is played at a time, and returns its id. A night begins no later than its games.
func (w *write) session(wanted string, at time.Time) (string, error) {
	switch wanted {
	case "":
		night, err := group.NightAround(w.records(), at)
		if err != nil {
			return "", err
		}
		if night != nil {
			if at.Before(night.StartedAt) {
				err = w.SetSessionStart(night.ID, at)
			}
			return night.ID, err
		}
	case newSession:
	default:
		_, err := group.FindNight(w.records(), "session", wanted)
		return wanted, err
	}
	id := newID("ses")
	return id, w.Add(&models.Session{ID: id, GroupID: w.GroupID, StartedAt: at})
}

// MoveGame files a game under another night, or with "new" under one of its own, dated by its latest sitting.
func (s *Service) MoveGame(ctx context.Context, request Request, id, wanted string) (*table.Game, error) {
	if wanted == "" {
		return nil, refusal.Missing("session", "session.missing", nil)
	}
	if err := s.moveGame(ctx, request, id, wanted); err != nil {
		return nil, err
	}
	return s.Game(ctx, request.Caller, id)
}

func (s *Service) moveGame(ctx context.Context, request Request, id, wanted string) error {
	// An import that is under way may be about to file games under the night that this one leaves empty.
	leave, err := s.importLocks.Enter(ctx, request.GroupID)
	if err != nil {
		return err
	}
	defer leave()
	defer s.lock(request.GroupID)()
	// A night may have thousands of games, so they are read before the write, which every group waits for.
	start, err := read(ctx, s, func(tx store.Tx) (time.Time, error) { return s.startOnceMoved(tx, request.GroupID, id) })
	if err != nil {
		return err
	}
	return s.transact(ctx, request, func(w *write) error {
		g, err := s.load(w.Tx, w.GroupID, id)
		if err != nil {
			return err
		}
		if err := w.CheckVersion(g.State.Version(), false); err != nil || wanted == g.SessionID {
			return err
		}
		to, err := w.session(wanted, standings.Summarize(g.State).SittingAt(w.now).Start())
		if err != nil {
			return err
		}
		if err := w.MoveGame(id, to); err != nil {
			return err
		}
		s.forgetGame(w, id)
		s.tell(w, live.News{})
		if start.IsZero() {
			return w.DropEmptySession(g.SessionID)
		}
		return w.SetSessionStart(g.SessionID, start)
	}, nil)
}

// startOnceMoved is when a game's night will begin once the game has left it. It also loads the game,
// so that the write need not. A game that is not there is for the write to refuse, unless that is a retry.
func (s *Service) startOnceMoved(tx store.Tx, groupID, id string) (time.Time, error) {
	g, err := s.load(tx, groupID, id)
	if _, refused := errors.AsType[*refusal.Error](err); refused {
		return time.Time{}, nil
	} else if err != nil {
		return time.Time{}, err
	}
	return group.StartWithout(s.records(tx, groupID), g.SessionID, id)
}

// redate makes a night that has lost games begin with those that it still has.
func (w *write) redate(id string) error {
	start, err := group.StartWithout(w.records(), id, "")
	if err != nil || start.IsZero() {
		return err
	}
	return w.SetSessionStart(id, start)
}
