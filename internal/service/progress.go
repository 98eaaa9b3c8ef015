package service

import (
	"context"

	"github.com/go-json-experiment/json"

	"tractor/engine/game"
	"tractor/internal/store"
	"tractor/models"
)

// Progress is a game's round in progress. Its version is its own, and never raises the game's.
type Progress struct {
	game.Progress
	Version int
	Game    *Game
}

// Progress returns what has been noted of a game's next round.
func (s *Service) Progress(ctx context.Context, caller Caller, id string) (*Progress, error) {
	g, err := s.Game(ctx, caller, id)
	if err != nil {
		return nil, err
	}
	return read(ctx, s, func(tx store.Tx) (*Progress, error) { return readProgress(tx, g) })
}

func readProgress(tx store.Tx, g *Game) (*Progress, error) {
	p := &Progress{Game: g}
	record, err := tx.Progress(g.Record.ID)
	if err == nil && record != nil {
		p.Version, err = record.Version, json.Unmarshal([]byte(record.Data), &p.Progress)
	}
	p.Progress = g.State.Current(p.Progress)
	return p, err
}

// Note changes a game's round in progress.
func (s *Service) Note(ctx context.Context, request Request, id string, notes game.Notes) (*Progress, error) {
	return s.changeProgress(ctx, request, id, func(p *Progress) (game.Progress, error) {
		return p.Game.State.Note(p.Progress, notes, p.Game.Names)
	})
}

// changeProgress stores what the engine makes of a game's round in progress.
func (s *Service) changeProgress(ctx context.Context, request Request, id string, decide func(*Progress) (game.Progress, error)) (p *Progress, err error) {
	current := func(w *write, _ *models.Receipt) error {
		g, err := s.load(w.Tx, w.GroupID, id)
		if err == nil {
			p, err = readProgress(w.Tx, g)
		}
		return err
	}
	err = s.write(ctx, request, func(w *write) error {
		if err := current(w, nil); err != nil {
			return err
		}
		if err := w.checkVersion(p.Version, false); err != nil {
			return err
		}
		if p.Progress, err = decide(p); err != nil {
			return err
		}
		data, err := json.Marshal(p.Progress)
		if err != nil {
			return err
		}
		p.Version++
		news := newsOf(&p.Game.Record)
		news.ProgressVersion = p.Version
		s.tell(w, news)
		return w.Save(&models.Progress{GameID: id, Version: p.Version, Data: string(data)})
	}, current)
	return p, err
}
