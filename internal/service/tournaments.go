package service

import (
	"cmp"
	"context"
	"math/rand/v2"

	"github.com/go-json-experiment/json"

	"tractor/engine/game"
	"tractor/engine/refusal"
	"tractor/engine/rules"
	"tractor/engine/tournament"
	"tractor/internal/live"
	"tractor/models"
)

const (
	maxTournaments = 1000
	// A seed that the server picks is short enough to read out.
	pickedSeeds = 1_000_000
)

// Entry asks for a tournament. A nil Seed is drawn at random, and nil Rules are the group's.
type Entry struct {
	Name  string
	Teams []string
	Plan  tournament.Plan
	Seed  *int
	Rules *rules.Choice
}

// DrawTournament makes a tournament and its draw.
func (s *Service) DrawTournament(ctx context.Context, request Request, wanted Entry) (*Tournament, error) {
	wanted.Plan.Seed = rand.IntN(pickedSeeds) //nolint:gosec // the board shows the seed to everyone
	if wanted.Seed != nil {
		wanted.Plan.Seed = *wanted.Seed
	}
	var id string
	err := s.write(ctx, request, func(w *write) error {
		record, err := w.draw(wanted)
		if err != nil {
			return err
		}
		id, w.resultID = record.ID, record.ID
		s.tell(w, live.News{})
		return w.Add(record)
	}, func(_ *write, receipt *models.Receipt) error {
		id = receipt.ResultID
		return nil
	})
	if err != nil {
		return nil, err
	}
	return s.Tournament(ctx, request.Caller, id)
}

func (w *write) draw(wanted Entry) (*models.Tournament, error) {
	name, nameErr := game.CleanName("name", wanted.Name)
	teams, teamsErr := pickTeams(w.Tx, w.GroupID, wanted.Teams)
	house, rulesErr := w.houseRules(nil)
	held, err := w.Tournaments(w.GroupID)
	if err := cmp.Or(err, nameErr, teamsErr, rulesErr); err != nil {
		return nil, err
	}
	if len(held) >= maxTournaments {
		return nil, refusal.New(refusal.LimitReached, "", "limit.tournaments", refusal.Args{"high": maxTournaments})
	}
	event, err := tournament.Draw(wanted.Plan, entriesOf(teams...))
	if err != nil {
		return nil, err
	}
	if house, _ = house.Fit(2 * len(teams[0].Names)); wanted.Rules != nil {
		house = *wanted.Rules
	}
	// Rules that would refuse every match are refused now, and not on the night.
	setup, err := setupOf(teams[0], teams[1], house)
	if err == nil {
		_, _, err = game.Begin(setup, w.now)
	}
	if err != nil {
		return nil, err
	}
	return tournamentRecord(models.Tournament{ID: newID("trn"), GroupID: w.GroupID, Name: name, Teams: wanted.Teams, CreatedAt: w.now}, house, event)
}

func tournamentRecord(record models.Tournament, house rules.Choice, event *tournament.Event) (_ *models.Tournament, err error) {
	if record.Rules, err = encodeChoice(house); err != nil {
		return nil, err
	}
	data, err := json.Marshal(event, json.Deterministic(true))
	record.Event = string(data)
	return &record, err
}

// DeleteTournament removes one, and revokes its tables' keys. Its games are stopped, and stay in the history with their rulings.
func (s *Service) DeleteTournament(ctx context.Context, request Request, id string, confirmed bool) error {
	return s.write(ctx, request, func(w *write) error {
		t, err := s.readBoard(w.Tx, w.GroupID, id)
		if err != nil {
			return err
		}
		if len(t.Event.Starts) > 0 && !confirmed {
			return refusal.New(refusal.Conflict, "confirm", "tournament.begun", refusal.Args{"id": id})
		}
		if err := s.obey(w, t, tournament.Orders{Stop: t.Board.Unstopped()}); err != nil {
			return err
		}
		s.forgetGames(w)
		s.tell(w, live.News{})
		return cmp.Or(s.revokeTableKeys(w, id, 0), w.ReleaseGames(w.GroupID, id), w.Delete(&t.Tournament))
	}, nil)
}
