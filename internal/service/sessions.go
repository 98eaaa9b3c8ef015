package service

import (
	"context"
	"errors"
	"time"

	"tractor/engine/refusal"
	"tractor/engine/standings"
	"tractor/internal/live"
	"tractor/internal/store"
	"tractor/internal/table"
	"tractor/models"
)

// newSession asks for a session of its own, in place of a session's id.
const newSession = "new"

// session finds or opens the session for a game that is played at a time.
func (w *write) session(wanted string, at time.Time) (*models.Session, error) {
	switch wanted {
	case "":
		if session, err := w.sessionAround(at); session != nil || err != nil {
			return session, err
		}
	case newSession:
	default:
		session, err := w.Session(w.GroupID, wanted)
		if err == nil && session == nil {
			err = notFound("session", wanted)
		}
		return session, err
	}
	session := &models.Session{ID: newID("ses"), GroupID: w.GroupID, StartedAt: at}
	return session, w.Add(session)
}

// sessionAround is the night that had play close to a time, or nil. It begins no later than that time.
func (w *write) sessionAround(at time.Time) (*models.Session, error) {
	games, err := w.GamesAround(w.GroupID, at, standings.NightGap)
	if err != nil {
		return nil, err
	}
	for _, g := range games {
		record, err := w.Game(w.GroupID, g.ID)
		if err != nil {
			return nil, err
		}
		summary, err := summaryOf(w.Tx, record)
		if err != nil {
			return nil, err
		}
		if !summary.SittingAt(g.SessionStart).Near(at) {
			continue
		}
		session := &models.Session{ID: g.SessionID, GroupID: w.GroupID, StartedAt: g.SessionStart}
		if at.Before(session.StartedAt) {
			session.StartedAt = at
			err = w.SetSessionStart(session.ID, at)
		}
		return session, err
	}
	return nil, nil
}

// sessionAfter is the session for the next game at a table: with two nights open
// at once it stays in its own. It is empty if that night is over.
func (w *write) sessionAfter(last *table.Game, at time.Time) (string, error) {
	session, err := w.Session(w.GroupID, last.SessionID)
	if err != nil || !standings.Summarize(last.State).SittingAt(session.StartedAt).Near(at) {
		return "", err
	}
	return session.ID, nil
}

// NameSession names one of the caller's nights, or with an empty name clears it.
func (s *Service) NameSession(ctx context.Context, request Request, id, name string) (Session, error) {
	err := s.write(ctx, request, func(w *write) error {
		session, err := w.Session(w.GroupID, id)
		if session, err = found(session, err, id); err != nil {
			return err
		}
		if session.Name, err = optionalName("name", name); err != nil {
			return err
		}
		s.tell(w, live.News{})
		return w.Save(session)
	}, nil)
	if err != nil {
		return Session{}, err
	}
	return s.Session(ctx, request.Caller, id)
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
		if err := w.MoveGame(id, to.ID); err != nil {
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
	return startWithout(tx, groupID, g.SessionID, id)
}

var errEnough = errors.New("no later game can do better")

// startWithout is when a night begins without one of its games, or the zero time if it has no other.
// The game played nearest to the old start sets the date, so that one moved in from another week does not.
func startWithout(tx store.Tx, groupID, sessionID, gameID string) (start time.Time, err error) {
	session, err := tx.Session(groupID, sessionID)
	if err != nil {
		return start, err
	}
	away := func(at time.Time) time.Duration { return at.Sub(session.StartedAt).Abs() }
	err = tx.EachPlayed(groupID, Scope{SessionID: sessionID}, func(g *store.Played) error {
		summary, err := summaryOf(tx, &g.Game)
		if err != nil || g.ID == gameID {
			return err
		}
		if began := summary.SittingAt(session.StartedAt).Start(); start.IsZero() || away(began) < away(start) {
			start = began
		}
		if start.Unix() == session.StartedAt.Unix() {
			return errEnough
		}
		return nil
	})
	if errors.Is(err, errEnough) {
		err = nil
	}
	return start, err
}

// redate makes a night that has lost games begin with those that it still has.
func (w *write) redate(id string) error {
	start, err := startWithout(w.Tx, w.GroupID, id, "")
	if err != nil || start.IsZero() {
		return err
	}
	return w.SetSessionStart(id, start)
}
