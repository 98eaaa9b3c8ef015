package service

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"tractor/engine/game"
	"tractor/engine/standings"
	"tractor/engine/tournament"
	"tractor/internal/store"
	"tractor/models"
)

// Tournament is an event as it stands.
type Tournament struct {
	models.Tournament
	Event *tournament.Event
	Board *tournament.Board
	// Entries is its teams, team 1 first.
	Entries []Team
	// Games is the game of each match that has one, by number.
	Games map[int]store.MatchGame
	Now   time.Time
}

// Team is a team's entry.
func (t *Tournament) Team(team tournament.Team) Team { return t.Entries[team-1] }

// number is 0 for a team that is not entered.
func (t *Tournament) number(id string) tournament.Team {
	return tournament.Team(1 + slices.Index(t.Teams, id))
}

// Tournament returns one of the caller's tournaments.
func (s *Service) Tournament(ctx context.Context, caller Caller, id string) (*Tournament, error) {
	return read(ctx, s, func(tx store.Tx) (*Tournament, error) { return s.readTournament(tx, caller.GroupID, id) })
}

// Tournaments lists the caller's tournaments, oldest first, without their boards.
func (s *Service) Tournaments(ctx context.Context, caller Caller) (list []Tournament, err error) {
	records, err := read(ctx, s, func(tx store.Tx) ([]models.Tournament, error) { return tx.Tournaments(caller.GroupID) })
	for _, record := range records {
		list = append(list, Tournament{Tournament: record})
	}
	return list, err
}

func readEvent(tx store.Tx, groupID, id string) (*Tournament, error) {
	record, err := tx.Tournament(groupID, id)
	if record, err = found(record, err, id); err != nil {
		return nil, err
	}
	t := &Tournament{Tournament: *record, Event: &tournament.Event{}}
	return t, json.Unmarshal([]byte(record.Event), t.Event)
}

func (s *Service) readTournament(tx store.Tx, groupID, id string) (*Tournament, error) {
	t, err := s.readBoard(tx, groupID, id)
	if err != nil {
		return nil, err
	}
	t.Entries, err = pickTeams(tx, groupID, t.Teams)
	for _, team := range t.Entries {
		t.Board.Names = append(t.Board.Names, team.Name)
	}
	return t, err
}

// readBoard is readTournament without the entries.
func (s *Service) readBoard(tx store.Tx, groupID, id string) (*Tournament, error) {
	t, err := readEvent(tx, groupID, id)
	if err != nil {
		return nil, err
	}
	games, err := tx.MatchGames(id)
	if err != nil {
		return nil, err
	}
	t.Games, t.Now = make(map[int]store.MatchGame, len(games)), s.now()
	scores := make(map[int]*game.MatchScore, len(games))
	for _, g := range games {
		t.Games[g.Number] = g
		if scores[g.Number], err = s.matchScore(tx, groupID, g); err != nil {
			return nil, err
		}
	}
	if t.Event.NeedsUpgrade() {
		t.Event.Upgrade(scores)
	}
	t.Board = t.Event.Fold(scores)
	return t, nil
}

// matchScore is cached by version, so a board reads only the games that have changed.
// A write must read its board before it changes any game, or a version that is then rolled back would be cached.
func (s *Service) matchScore(tx store.Tx, groupID string, g store.MatchGame) (*game.MatchScore, error) {
	if g.Deleted {
		return &game.MatchScore{Ending: game.Stopped, Ahead: -1}, nil
	}
	if score, ok := s.scores.Get(g); ok {
		return score, nil
	}
	games, err := tx.Played(groupID, Scope{GameID: g.ID})
	if err != nil {
		return nil, err
	}
	summary, err := summaryOf(tx, &games[0].Game)
	if err != nil {
		return nil, err
	}
	// The id is part of a long text, which the cache must not keep alive.
	g.ID = strings.Clone(g.ID)
	s.scores.Add(g, summary.Match)
	return summary.Match, nil
}

func summaryOf(tx store.Tx, record *models.Game) (*standings.Summary, error) {
	if record.SummaryVersion == standings.Version {
		summary := &standings.Summary{}
		return summary, json.Unmarshal(record.Summary, summary)
	}
	g, err := fold(tx, filingOf(record))
	if err != nil {
		return nil, err
	}
	return standings.Summarize(g.State), nil
}
