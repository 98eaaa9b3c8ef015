package service

import (
	"context"

	"github.com/go-json-experiment/json"

	"tractor/engine/refusal"
	"tractor/internal/table"
	"tractor/internal/transfer"
	"tractor/models"
)

// ImportGroup opens a new group from an export, all of it or none, and returns the
// group's id and keys. As on starting a game, a late retry gets no keys.
func (s *Service) ImportGroup(ctx context.Context, request Request, data []byte) (groupID string, keys Keys, err error) {
	archive, err := transfer.ReadArchive(data)
	if err != nil {
		return "", nil, err
	}
	if archive.Listed() > maxRoster {
		return "", nil, refusal.New(refusal.LimitReached, "roster", "limit.roster", refusal.Args{"high": maxRoster})
	}
	if len(archive.Teams) > maxTeams {
		return "", nil, refusal.New(refusal.LimitReached, "teams", "limit.teams", refusal.Args{"high": maxTeams})
	}
	// The games are folded before the write, which every other table would have to wait for.
	groupID = newID("grp")
	records, withUndone, err := importedRecords(archive, groupID)
	if err != nil {
		return "", nil, err
	}
	return s.newGroup(ctx, request, groupID, archive.Name, archive.Rules, func(w *write) error {
		err := w.Add(records...)
		for i := 0; i < len(withUndone) && err == nil; i++ {
			err = w.storePlayers(withUndone[i], nil)
		}
		return err
	})
}

// importedRecords is the records of an archive, each kind after those that it refers to. withUndone
// is the games in which a join was undone, since an older export still has that person on its roster.
func importedRecords(archive *transfer.Archive, groupID string) (records []any, withUndone []*table.Game, err error) {
	var (
		roster   []models.Member
		sessions []models.Session
		games    []models.Game
		players  []models.Player
		events   []models.Event
		notes    []models.Progress
	)
	for _, member := range archive.Roster {
		roster = append(roster, models.Member{
			ID: newID("mem"), GroupID: groupID, Name: member.Name, Retired: member.Retired, Unlisted: member.Unlisted, Added: member.Added,
		})
	}
	teams, tournaments, err := importedClub(archive, groupID, roster)
	if err != nil {
		return nil, nil, err
	}
	for i, start := range archive.Sessions {
		sessions = append(sessions, models.Session{ID: newID("ses"), GroupID: groupID, StartedAt: start.UTC(), Name: archive.SessionNames[i]})
	}
	for _, archived := range archive.Games {
		session := sessions[archived.Session]
		filing := table.Filing{ID: newID("game"), GroupID: groupID, SessionID: session.ID}
		if archived.Follows != nil {
			filing.FollowsID = games[*archived.Follows].ID
		}
		if archived.Tournament != nil {
			filing.TournamentID, filing.Match = tournaments[*archived.Tournament].ID, archived.Match
		}
		g, err := table.Replay(filing, archived.Events(), nil, nil)
		if err != nil {
			return nil, nil, err
		}
		for i, logged := range archived.Log {
			event, err := eventRecord(g.ID, i+1, logged.Event, "", logged.At.UTC())
			if err != nil {
				return nil, nil, err
			}
			events = append(events, event)
		}
		record, err := gameRecord(g)
		if err != nil {
			return nil, nil, err
		}
		record.DeletedAt = archived.DeletedAt
		games = append(games, *record)
		for i, member := range archived.Players {
			players, g.Members = append(players, playerRecord(g, i, roster[member].ID, &session)), append(g.Members, roster[member].ID)
		}
		if len(g.State.Table().Players) < len(g.Members) {
			withUndone = append(withUndone, g)
		}
		if archived.Progress != nil {
			data, err := json.Marshal(archived.Progress)
			if err != nil {
				return nil, nil, err
			}
			notes = append(notes, models.Progress{GameID: record.ID, Version: 1, Data: string(data)})
		}
	}
	return []any{roster, teams, tournaments, sessions, games, players, events, notes}, withUndone, nil
}
