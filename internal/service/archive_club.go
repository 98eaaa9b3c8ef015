package service

import (
	"cmp"

	"github.com/go-json-experiment/json"

	"tractor/internal/archive"
	"tractor/internal/group"
	"tractor/internal/store"
	"tractor/models"
)

// exportClub adds a group's teams and tournaments to its archive, and their positions to those of its members.
func exportClub(tx store.Tx, groupID string, whole *archive.Group, positions map[string]int) error {
	at := func(ids []string) (list []int) {
		for _, id := range ids {
			list = append(list, positions[id])
		}
		return list
	}
	teams, err := tx.Teams(groupID)
	if err != nil {
		return err
	}
	for i, team := range teams {
		positions[team.ID], whole.Teams = i, append(whole.Teams, archive.Team{Name: team.Name, Members: at(team.Members)})
	}
	records, err := tx.Tournaments(groupID)
	for i := 0; i < len(records) && err == nil; i++ {
		record := &records[i]
		t := archive.Tournament{Name: record.Name, Teams: at(record.Teams), CreatedAt: record.CreatedAt}
		err = cmp.Or(json.Unmarshal([]byte(record.Rules), &t.Rules), json.Unmarshal([]byte(record.Event), &t.Event))
		positions[record.ID], whole.Tournaments = i, append(whole.Tournaments, t)
	}
	return err
}

func importedClub(whole *archive.Group, groupID string, roster []models.Member) (teams []models.Team, events []models.Tournament, err error) {
	for _, archived := range whole.Teams {
		team := models.Team{ID: newID("team"), GroupID: groupID, Name: archived.Name}
		for _, member := range archived.Members {
			team.Members, roster[member].Added = append(team.Members, roster[member].ID), true
		}
		teams = append(teams, team)
	}
	for _, archived := range whole.Tournaments {
		event := group.TournamentHead{ID: newID("trn"), GroupID: groupID, Name: archived.Name, CreatedAt: archived.CreatedAt.UTC()}
		for _, team := range archived.Teams {
			event.Teams = append(event.Teams, teams[team].ID)
		}
		record, err := tournamentRecord(event, archived.Rules, &archived.Event)
		if err != nil {
			return nil, nil, err
		}
		events = append(events, *record)
	}
	return teams, events, nil
}
