package service

import (
	"cmp"
	"context"
	"slices"

	"tractor/engine/game"
	"tractor/engine/refusal"
	"tractor/engine/rules"
	"tractor/engine/tournament"
	"tractor/internal/live"
	"tractor/internal/store"
	"tractor/internal/table"
	"tractor/models"
)

const maxTeams = 1000

// Team is one of a group's teams, with its players' names.
type Team struct {
	table.LastingTeam
	Names []string
}

func readTeams(tx store.Tx, groupID string) (table.Teams, error) {
	records, err := tx.Teams(groupID)
	var teams table.Teams
	for _, record := range records {
		teams = append(teams, table.LastingTeam{ID: record.ID, Name: record.Name, Members: record.Members})
	}
	return teams, err
}

func namedTeams(tx store.Tx, groupID string) ([]Team, error) {
	roster, err := tx.Roster(groupID)
	if err != nil {
		return nil, err
	}
	lasting, err := readTeams(tx, groupID)
	people, teams := peopleOf(roster), make([]Team, len(lasting))
	for i, team := range lasting {
		teams[i] = Team{team, people.Of(team.Members)}
	}
	return teams, err
}

func teamByID(teams []Team, field, id string) (Team, error) {
	if i := slices.IndexFunc(teams, func(t Team) bool { return t.ID == id }); i >= 0 {
		return teams[i], nil
	}
	return Team{}, notFound(field, id)
}

func findTeam(tx store.Tx, groupID, field, id string) (Team, error) {
	teams, err := namedTeams(tx, groupID)
	if err != nil {
		return Team{}, err
	}
	return teamByID(teams, field, id)
}

// pickTeams finds the teams that a request lists.
func pickTeams(tx store.Tx, groupID string, ids []string) ([]Team, error) {
	all, err := namedTeams(tx, groupID)
	teams := make([]Team, len(ids))
	for i := 0; i < len(ids) && err == nil; i++ {
		teams[i], err = teamByID(all, refusal.Item("teams", i), ids[i])
	}
	return teams, err
}

func entriesOf(teams ...Team) (entries []tournament.Entry) {
	for _, team := range teams {
		entries = append(entries, tournament.Entry{Name: team.Name, Players: team.Names})
	}
	return entries
}

func setupOf(first, second Team, house rules.Choice) (game.Setup, error) {
	entries := entriesOf(first, second)
	return tournament.Setup(entries[0], entries[1], house)
}

// Teams lists the caller's teams, oldest first.
func (s *Service) Teams(ctx context.Context, caller Caller) ([]Team, error) {
	return read(ctx, s, func(tx store.Tx) ([]Team, error) { return namedTeams(tx, caller.GroupID) })
}

// changeTeam is a write on a team. Cached games hold their teams, so they are dropped.
func (s *Service) changeTeam(ctx context.Context, request Request, do func(*write, []Team) error) (team Team, err error) {
	find := func(w *write, id string) error {
		if id != "" {
			team, err = findTeam(w.Tx, w.GroupID, "", id)
		}
		return err
	}
	err = s.write(ctx, request, func(w *write) error {
		teams, err := namedTeams(w.Tx, w.GroupID)
		if err == nil {
			err = do(w, teams)
		}
		if err != nil {
			return err
		}
		s.forgetGames(w)
		s.tell(w, live.News{})
		return find(w, w.resultID)
	}, func(w *write, receipt *models.Receipt) error { return find(w, receipt.ResultID) })
	return team, err
}

// AddTeam makes a team of some players, each a name or a roster id. New names join the roster.
func (s *Service) AddTeam(ctx context.Context, request Request, name string, players []string) (Team, error) {
	return s.changeTeam(ctx, request, func(w *write, teams []Team) error {
		if len(teams) >= maxTeams {
			return refusal.New(refusal.LimitReached, "", "limit.teams", refusal.Args{"high": maxTeams})
		}
		record := &models.Team{ID: newID("team"), GroupID: w.GroupID}
		if err := w.setPlayers(record, players, teams); err != nil {
			return err
		}
		return w.saveTeam(record, name, teams)
	})
}

func (w *write) setPlayers(record *models.Team, players []string, teams []Team) error {
	if low, high := rules.MinPlayers/2, rules.MaxPlayers/2; len(players) < low || len(players) > high {
		return refusal.Invalid("players", "team.size", refusal.Args{"value": len(players), "low": low, "high": high})
	}
	record.Members = nil
	for i, player := range players {
		field := refusal.Item("players", i)
		member, err := w.keepMember(field, player)
		if err != nil {
			return err
		}
		if slices.Contains(record.Members, member.ID) {
			return refusal.Invalid(field, "player.twice", refusal.Args{"value": member.Name})
		}
		record.Members = append(record.Members, member.ID)
	}
	for _, team := range teams {
		if team.ID != record.ID && (table.Teams{team.LastingTeam}).Of(record.Members).ID != "" {
			return refusal.New(refusal.Conflict, "players", "team.same", refusal.Args{"value": team.Name})
		}
	}
	return nil
}

// EditTeam gives a team another name or other players, where those are not nil. A match that has begun keeps its players.
func (s *Service) EditTeam(ctx context.Context, request Request, id string, name *string, players []string) (Team, error) {
	return s.changeTeam(ctx, request, func(w *write, teams []Team) error {
		team, err := teamByID(teams, "", id)
		if err != nil {
			return err
		}
		record := &models.Team{ID: id, GroupID: w.GroupID, Members: team.Members}
		if players != nil {
			if err := w.setPlayers(record, players, teams); err != nil {
				return err
			}
		}
		if err := w.saveTeam(record, *cmp.Or(name, &team.Name), teams); err != nil || players == nil {
			return err
		}
		return s.eachBoardOf(w.Tx, w.GroupID, id, func(t *Tournament) error {
			entries, err := pickTeams(w.Tx, w.GroupID, t.Teams)
			if err != nil || t.Board.Over {
				return err
			}
			return refusal.At("players", t.Board.CheckEntries(entriesOf(entries...)))
		})
	})
}

// eachBoardOf visits the tournaments that a team is entered in, oldest first.
func (s *Service) eachBoardOf(tx store.Tx, groupID, teamID string, visit func(*Tournament) error) error {
	records, err := tx.Tournaments(groupID)
	for i := 0; i < len(records) && err == nil; i++ {
		if !slices.Contains(records[i].Teams, teamID) {
			continue
		}
		var t *Tournament
		if t, err = s.readBoard(tx, groupID, records[i].ID); err == nil {
			err = visit(t)
		}
	}
	return err
}

func (w *write) saveTeam(record *models.Team, name string, teams []Team) (err error) {
	if record.Name, err = game.CleanName("name", name); err != nil {
		return err
	}
	if slices.ContainsFunc(teams, func(t Team) bool { return t.ID != record.ID && game.NameKey(t.Name) == game.NameKey(record.Name) }) {
		return refusal.New(refusal.Conflict, "name", "team.taken", refusal.Args{"value": record.Name})
	}
	w.resultID = record.ID
	return w.Save(record)
}

// DeleteTeam removes a team that is in no tournament. Its players and games stay.
func (s *Service) DeleteTeam(ctx context.Context, request Request, id string) error {
	_, err := s.changeTeam(ctx, request, func(w *write, teams []Team) error {
		team, missing := teamByID(teams, "", id)
		events, err := w.Tournaments(w.GroupID)
		if err := cmp.Or(err, missing); err != nil {
			return err
		}
		for _, event := range events {
			if slices.Contains(event.Teams, id) {
				return refusal.New(refusal.Conflict, "", "team.has_matches", refusal.Args{"value": team.Name, "tournament": event.Name})
			}
		}
		return w.Delete(&models.Team{ID: id})
	})
	return err
}

// mergeTeams gives one roster entry's teams to another. If both have teams, two of those could become one.
func (w *write) mergeTeams(from, into *models.Member) error {
	teams, err := w.Teams(w.GroupID)
	if err != nil {
		return err
	}
	for _, team := range teams {
		at := slices.Index(team.Members, from.ID)
		if at < 0 {
			continue
		}
		if slices.ContainsFunc(teams, func(t models.Team) bool { return slices.Contains(t.Members, into.ID) }) {
			return refusal.New(refusal.Conflict, "into", "roster.in_teams", refusal.Args{"first": from.Name, "second": into.Name})
		}
		team.Members = slices.Concat(team.Members[:at], []string{into.ID}, team.Members[at+1:])
		if err := w.Save(&team); err != nil {
			return err
		}
	}
	into.Added = into.Added || from.Added
	return w.Save(into)
}

// seatTeams turns a request for a game between two teams into one that lists their players.
func (w *write) seatTeams(wanted table.GameRequest, usual rules.Choice) (*table.GameRequest, error) {
	if wanted.Players != nil || wanted.GroupID == "" {
		return nil, refusal.Invalid("teams", "team.or_players", nil)
	}
	if len(wanted.Teams) != 2 {
		return nil, refusal.Invalid("teams", "team.two", refusal.Args{"value": len(wanted.Teams)})
	}
	teams, err := pickTeams(w.Tx, w.GroupID, wanted.Teams)
	if err != nil {
		return nil, err
	}
	if wanted.Rules == nil {
		usual, _ = usual.Fit(2 * len(teams[0].Names))
	}
	setup, err := setupOf(teams[0], teams[1], usual)
	if wanted.Teams, wanted.Players, wanted.Rules = nil, setup.Players, &setup.Rules; wanted.TeamNames == nil {
		wanted.TeamNames = setup.TeamNames
	}
	return &wanted, err
}
