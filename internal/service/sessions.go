package service

import (
	"context"
	"time"

	"tractor/engine/refusal"
	"tractor/engine/standings"
	"tractor/internal/live"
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
		summary, err := summaryOf(w.Tx, &g.Game)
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
	err := s.write(ctx, request, func(w *write) error {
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
		return w.redate(g.SessionID)
	}, nil)
	if err != nil {
		return nil, err
	}
	return s.Game(ctx, request.Caller, id)
}

// redate makes a night that has lost a game begin with the games that it still has.
func (w *write) redate(id string) error {
	session, err := w.Session(w.GroupID, id)
	if err != nil {
		return err
	}
	games, err := w.SessionGames(w.GroupID, id)
	if err != nil || len(games) == 0 {
		return err
	}
	// The game played nearest to the old start sets the date, so that one moved in from another week does not.
	var start time.Time
	for i := range games {
		summary, err := summaryOf(w.Tx, &games[i])
		if err != nil {
			return err
		}
		began := summary.SittingAt(session.StartedAt).Start()
		if i == 0 || began.Sub(session.StartedAt).Abs() < start.Sub(session.StartedAt).Abs() {
			start = began
		}
	}
	return w.SetSessionStart(id, start)
}
