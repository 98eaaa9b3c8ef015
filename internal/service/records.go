package service

import (
	"time"

	"github.com/go-json-experiment/json"

	"tractor/engine/game"
	"tractor/engine/standings"
	"tractor/internal/live"
	"tractor/internal/table"
	"tractor/models"
)

func filingOf(record *models.Game) table.Filing {
	return table.Filing{
		ID: record.ID, GroupID: record.GroupID, SessionID: record.SessionID, FollowsID: record.FollowsID,
		TournamentID: record.TournamentID, Match: record.MatchNumber,
	}
}

// gameRecord is a game's row: where it is filed, and what follows from its log.
func gameRecord(g *table.Game) (*models.Game, error) {
	return summarizedRecord(g, standings.Summarize(g.State))
}

// runningRecord is gameRecord for a game that is being played. It needs the group's lock.
func (s *Service) runningRecord(g *table.Game) (*models.Game, error) {
	kept, ok := s.summaries.Get(g.ID)
	if !ok {
		kept.running = new(standings.Running)
	}
	summary := kept.running.Summarize(g.State)
	kept.people, kept.teams = len(g.State.Table().Players), len(summary.Teams)
	s.summaries.Add(g.ID, kept)
	return summarizedRecord(g, summary)
}

func summarizedRecord(g *table.Game, sums *standings.Summary) (*models.Game, error) {
	summary, err := json.Marshal(sums)
	return &models.Game{
		ID: g.ID, GroupID: g.GroupID, SessionID: g.SessionID, FollowsID: g.FollowsID, Version: g.State.Version(), Finished: g.Finished(),
		CreatedAt: g.State.StartedAt().UTC(), ActiveAt: g.ActiveAt, SummaryVersion: standings.Version, Summary: summary,
		TournamentID: g.TournamentID, MatchNumber: g.Match,
	}, err
}

// eventRecord is the row of the event that made a version of a game.
func eventRecord(gameID string, version int, event game.Event, keyID string, at time.Time) (models.Event, error) {
	data, err := json.Marshal(event, json.Deterministic(true))
	return models.Event{GameID: gameID, Version: version, Format: game.EventFormat, Data: string(data), KeyID: keyID, At: at}, err
}

// recordNews is newsOf for a game that has not been folded.
func recordNews(record *models.Game) live.News {
	return live.News{
		GameID: record.ID, FollowsID: record.FollowsID, Version: record.Version,
		Finished: record.Finished, Deleted: record.DeletedAt != nil,
	}
}
