package service

import (
	"cmp"
	"context"

	"github.com/go-json-experiment/json"

	"tractor/engine/game"
	"tractor/engine/refusal"
	"tractor/engine/rules"
	"tractor/engine/tournament"
	"tractor/internal/live"
	"tractor/internal/table"
)

// act is something that an organiser does. It changes the tournament's event, and says what must happen to the games.
type act func(*write, *Tournament) (tournament.Orders, error)

// StartStage begins all of a stage's games.
func (s *Service) StartStage(ctx context.Context, request Request, id string, stage int) (*Tournament, error) {
	return s.organise(ctx, request, id, func(_ *write, t *Tournament) (tournament.Orders, error) { return t.Board.Start(stage, t.Now) })
}

// Decide rules on a match. winner is a team's id, or empty.
func (s *Service) Decide(ctx context.Context, request Request, id string, match int, decision tournament.Decision, winner string) (*Tournament, error) {
	return s.organise(ctx, request, id, func(w *write, t *Tournament) (tournament.Orders, error) {
		if winner != "" && t.number(winner) == 0 {
			return tournament.Orders{}, w.errNotEntered("winner", winner)
		}
		return t.Board.Decide(match, decision, t.number(winner), t.Now)
	})
}

// SetWithdrawn takes a team out of a tournament, or takes that back.
func (s *Service) SetWithdrawn(ctx context.Context, request Request, id, team string, withdrawn bool) (*Tournament, error) {
	return s.organise(ctx, request, id, func(w *write, t *Tournament) (tournament.Orders, error) {
		switch {
		case t.number(team) == 0:
			return tournament.Orders{}, w.errNotEntered("team", team)
		case withdrawn:
			return t.Board.Withdraw(t.number(team), t.Now)
		}
		orders, err := t.Board.Return(t.number(team), t.Now)
		return orders, cmp.Or(err, refusal.At("team", t.Board.CheckEntries(entriesOf(t.Entries...))))
	})
}

func (w *write) errNotEntered(field, id string) error {
	team, _ := findTeam(w.Tx, w.GroupID, field, id)
	return refusal.Invalid(field, "tournament.not_entered", refusal.Args{"value": cmp.Or(team.Name, id)})
}

// SetEnded ends a tournament with the places so far, or takes that back.
func (s *Service) SetEnded(ctx context.Context, request Request, id string, ended bool) (*Tournament, error) {
	return s.organise(ctx, request, id, func(_ *write, t *Tournament) (tournament.Orders, error) {
		if ended {
			return t.Board.End(t.Now)
		}
		return t.Board.GoOn(t.Now)
	})
}

// EnterTeam adds a team to a tournament that has not begun.
func (s *Service) EnterTeam(ctx context.Context, request Request, id, teamID string) (*Tournament, error) {
	return s.organise(ctx, request, id, func(w *write, t *Tournament) (none tournament.Orders, err error) {
		team, err := findTeam(w.Tx, w.GroupID, "team", teamID)
		if err != nil {
			return none, err
		}
		if t.number(teamID) != 0 {
			return none, refusal.New(refusal.Conflict, "team", "tournament.entered", refusal.Args{"team": team.Name})
		}
		t.Teams = append(t.Teams, teamID)
		return none, t.Event.Enter(entriesOf(append(t.Entries, team)...))
	})
}

func (s *Service) organise(ctx context.Context, request Request, id string, do act) (*Tournament, error) {
	if err := s.write(ctx, request, func(w *write) error { return s.carryOut(w, id, do) }, nil); err != nil {
		return nil, err
	}
	return s.Tournament(ctx, request.Caller, id)
}

// carryOut stores an act, together with all that it does to the games.
func (s *Service) carryOut(w *write, id string, do act) error {
	t, err := s.readTournament(w.Tx, w.GroupID, id)
	if err != nil {
		return err
	}
	var house rules.Choice
	orders, err := do(w, t)
	if err := cmp.Or(err, json.Unmarshal([]byte(t.Rules), &house)); err != nil {
		return err
	}
	if err := s.obey(w, t, orders); err != nil {
		return err
	}
	for _, match := range orders.Begin {
		if err := s.beginMatch(w, t, match, house, orders); err != nil {
			return err
		}
	}
	record, err := tournamentRecord(t.Tournament, house, t.Event)
	if err != nil {
		return err
	}
	s.tell(w, live.News{})
	return w.Save(record)
}

func (s *Service) beginMatch(w *write, t *Tournament, match *tournament.Match, house rules.Choice, orders tournament.Orders) error {
	setup, err := setupOf(t.Team(match.Teams[0]), t.Team(match.Teams[1]), house)
	if err != nil {
		return err
	}
	setup.End.At, setup.Match = orders.EndsAt, &game.Match{Lead: t.Event.Lead, Stage: match.Stage, Table: match.Table}
	event, names, err := game.Begin(setup, t.Now)
	if err == nil {
		_, err = s.begin(w, table.Filing{TournamentID: t.ID, Match: match.Number}, names, event)
	}
	return err
}

// obey carries out the orders for games that there already are. A deleted one is told of its ruling when it is restored.
func (s *Service) obey(w *write, t *Tournament, orders tournament.Orders) (err error) {
	order := func(matches []*tournament.Match, move func(*tournament.Match) table.Move) {
		for _, match := range matches {
			if g := t.Games[match.Number]; err == nil && g.ID != "" && !g.Deleted {
				err = s.applyTo(w, g.ID, move(match))
			}
		}
	}
	order(orders.SetAside, func(*tournament.Match) table.Move { return replaced })
	order(orders.Rule, func(match *tournament.Match) table.Move { return table.Rule(match.Ruling()) })
	order(orders.Stop, func(*tournament.Match) table.Move { return table.Finish() })
	order(orders.Resume, func(*tournament.Match) table.Move { return table.Reopen() })
	for _, match := range orders.SetAside {
		s.forgetGame(w, t.Games[match.Number].ID)
		err = cmp.Or(err, w.SetAside(t.Games[match.Number].ID))
	}
	return err
}

var replaced = table.Rule(game.Ruling{Verdict: game.Replaced})

// applyTo passes the cache by, since the write may have changed the game already.
func (s *Service) applyTo(w *write, id string, move table.Move) error {
	g, err := readGame(w.Tx, w.GroupID, id)
	if err != nil {
		return err
	}
	return s.apply(w, g, move)
}

// review tells a tournament's games of the rulings that they have missed.
func (s *Service) review(w *write, id string) error {
	return s.carryOut(w, id, func(w *write, t *Tournament) (tournament.Orders, error) {
		aside, err := w.SetAsideGames(w.GroupID, id)
		for i := 0; i < len(aside) && err == nil; i++ {
			err = s.applyTo(w, aside[i], replaced)
		}
		return t.Board.Review(), err
	})
}

// upgradeTournaments stores those of an earlier release in today's form.
func (s *Service) upgradeTournaments(w *write) error {
	records, err := w.Tournaments(w.GroupID)
	for i := 0; i < len(records) && err == nil; i++ {
		var event tournament.Event
		if err = json.Unmarshal([]byte(records[i].Event), &event); err == nil && event.NeedsUpgrade() {
			err = s.review(w, records[i].ID)
		}
	}
	return err
}
