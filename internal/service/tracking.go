package service

import (
	"context"

	"tractor/engine/game"
	"tractor/engine/play"
	"tractor/engine/refusal"
)

// Track starts to follow a game's next round trick by trick.
func (s *Service) Track(ctx context.Context, request Request, id string, entry game.TrackEntry) (*Progress, error) {
	return s.changeProgress(ctx, request, id, func(p *Progress) (game.Progress, error) {
		return p.Game.State.Track(p.Progress, entry, p.Game.Names)
	})
}

// DropTracking hands the points so far over to the running count.
func (s *Service) DropTracking(ctx context.Context, request Request, id string) (*Progress, error) {
	return s.changeProgress(ctx, request, id, func(p *Progress) (game.Progress, error) {
		_, err := p.round()
		p.Tracked = nil
		return p.Progress, err
	})
}

// round is what the tracked plays show, or a refusal if the round is not tracked.
func (p *Progress) round() (*play.Round, error) {
	if p.Tracked == nil {
		return nil, refusal.New(refusal.NotFound, "", "track.none", nil)
	}
	return p.Tracked.Deal.Audit()
}

// Step is a write on a tracked round.
type Step func(*Progress, *play.Round) (*play.Round, error)

// Step changes the tracked round.
func (s *Service) Step(ctx context.Context, request Request, id string, step Step) (*Progress, error) {
	return s.changeProgress(ctx, request, id, func(p *Progress) (game.Progress, error) {
		round, err := p.round()
		if err == nil {
			err = p.Game.State.CheckNext(p.Game.State.Table().Rounds + 1)
		}
		if err == nil {
			round, err = step(p, round)
		}
		if err != nil {
			return p.Progress, err
		}
		p.Tracked = &game.Tracked{Seats: p.Tracked.Seats, Deal: round.Deal}
		return p.Game.State.Current(p.Progress), nil
	})
}

// AddPlay enters the next play. by may be empty; otherwise it must be their turn.
func AddPlay(by string, made play.Play) Step {
	return func(p *Progress, round *play.Round) (*play.Round, error) {
		if err := p.Tracked.CheckTurn(round.Turn, by, p.Game.Names); err != nil {
			return nil, err
		}
		return round.Add(made)
	}
}

// CorrectPlay replaces a play, counted from 1.
func CorrectPlay(number int, by string, made play.Play) Step {
	return onPlay(number, func(p *Progress, round *play.Round) (*play.Round, error) {
		seat := round.Seat(&round.Tricks[(number-1)/round.Players], (number-1)%round.Players)
		if err := p.Tracked.CheckTurn(seat, by, p.Game.Names); err != nil {
			return nil, err
		}
		return round.Correct(number-1, made)
	})
}

// TakeBackPlay takes back a play, and all that came after it.
func TakeBackPlay(number int) Step {
	return onPlay(number, func(_ *Progress, round *play.Round) (*play.Round, error) { return round.TakeBack(number - 1) })
}

// Decide settles the finding on a play.
func Decide(number int, choice play.Choice, points int) Step {
	return onPlay(number, func(_ *Progress, round *play.Round) (*play.Round, error) {
		return round.Decide(play.Decision{Play: number - 1, Choice: choice, Points: points})
	})
}

func onPlay(number int, step Step) Step {
	return func(p *Progress, round *play.Round) (*play.Round, error) {
		if number < 1 || number > len(round.Plays) {
			return nil, refusal.New(refusal.NotFound, "", "track.no_play", refusal.Args{"value": number, "last": len(round.Plays)})
		}
		return step(p, round)
	}
}
