package service

import (
	"cmp"
	"context"

	"github.com/go-json-experiment/json"

	"tractor/engine/game"
	"tractor/internal/store"
	"tractor/internal/table"
	"tractor/models"
)

// Progress returns what has been noted of a game's next round.
func (s *Service) Progress(ctx context.Context, caller Caller, id string) (*table.Progress, error) {
	g, err := s.Game(ctx, caller, id)
	if err != nil {
		return nil, err
	}
	return s.progressOf(ctx, g)
}

func (s *Service) progressOf(ctx context.Context, g *table.Game) (*table.Progress, error) {
	return read(ctx, s, func(tx store.Tx) (*table.Progress, error) {
		stored, version, err := readProgress(tx, g.ID)
		return g.Progress(stored, version), err
	})
}

func readProgress(tx store.Tx, gameID string) (stored game.Progress, version int, err error) {
	record, err := tx.Progress(gameID)
	if err != nil || record == nil {
		return stored, 0, err
	}
	err = json.Unmarshal([]byte(record.Data), &stored)
	return stored, record.Version, err
}

// SaveNote stores a note on a game's round in progress, and returns the round as it then is. It goes the way of SaveMove.
func (s *Service) SaveNote(ctx context.Context, request Request, id string, note table.Note) (*table.Progress, error) {
	defer s.lock(request.GroupID)()
	g, err := s.lockedGame(ctx, request.Caller, id)
	if err != nil {
		return nil, err
	}
	p, err := s.progressOf(ctx, g)
	if err != nil {
		return nil, err
	}
	next, refused := p.With(note)
	refused = cmp.Or(s.checkOpen(ctx, request.Caller, g), request.CheckVersion(p.Version, false), refused)
	err = s.transact(ctx, request, func(w *write) error {
		if refused != nil {
			return refused
		}
		data, err := json.Marshal(next.Progress)
		if err != nil {
			return err
		}
		news := newsOf(g)
		p, news.ProgressVersion = next, next.Version
		s.tell(w, news)
		return w.Save(&models.Progress{GameID: id, Version: next.Version, Data: string(data)})
	}, nil)
	return p, err
}
