package service

import (
	"slices"

	"tractor/engine/game"
	"tractor/engine/refusal"
	"tractor/internal/table"
	"tractor/models"
)

const maxRoster = 1000

// updatePlayers brings the roster and a game's players in line with a write, which seldom affects them.
func (w *write) updatePlayers(was, is *table.Game) error {
	if len(is.Members) < len(is.Names) {
		return w.enrol(is, false)
	}
	before, after := was.State.Table(), is.State.Table()
	debut := func(p game.Player) bool { return before.Played(p) != after.Played(p) }
	if slices.Equal(was.Names, is.Names) && !slices.ContainsFunc(after.Players, debut) {
		return nil
	}
	return w.storePlayers(is, func(p game.Player) bool { return after.Played(p) && !before.Played(p) })
}

// enrol ties a game's new players to the roster by name, adding those who are not on it.
// A retired person is back once they sit down to a new game. One who joins is back with
// their first round, so that undoing the join leaves them retired.
func (w *write) enrol(g *table.Game, starting bool) error {
	roster, err := w.Roster(w.GroupID)
	if err != nil {
		return err
	}
	session, err := w.Session(w.GroupID, g.SessionID)
	if err != nil {
		return err
	}
	g.Names, g.Members = slices.Clone(g.Names), slices.Clone(g.Members)
	for i := len(g.Members); i < len(g.Names); i++ {
		member := findMember(roster, g.Names[i])
		switch {
		case member == nil && len(roster) >= maxRoster:
			return refusal.New(refusal.LimitReached, "", "limit.roster", refusal.Args{"high": maxRoster})
		case member == nil:
			member = &models.Member{ID: newID("mem"), GroupID: w.GroupID, Name: g.Names[i]}
			roster = append(roster, *member)
			err = w.Add(member)
		case member.Retired && starting && slices.Contains(g.State.Table().Seats, game.Player(i+1)):
			member.Retired = false
			err = w.Save(member)
		}
		if err == nil {
			err = w.Add(new(playerRecord(g, i, member.ID, session)))
		}
		if err != nil {
			return err
		}
		g.Names[i], g.Members = member.Name, append(g.Members, member.ID)
	}
	return recogniseTeams(w.Tx, g)
}

func playerRecord(g *table.Game, index int, memberID string, session *models.Session) models.Player {
	return models.Player{
		GameID: g.ID, Number: index + 1, MemberID: memberID, Played: g.State.Table().Played(game.Player(index + 1)),
		SessionID: session.ID,
	}
}

// storePlayers stores who each of a game's players is and whether they have
// played. returning, which may be nil, picks those who are no longer retired.
func (w *write) storePlayers(g *table.Game, returning func(game.Player) bool) error {
	members, err := w.Players(g.ID)
	if err != nil {
		return err
	}
	table := g.State.Table()
	for i := range members {
		player, member, id := game.Player(i+1), &members[i], g.Members[i]
		switch {
		case !slices.Contains(table.Players, player):
			err = w.unlist(member, g.ID)
			id = member.ID
		case member.Unlisted:
			id, err = w.relist(member)
			g.Members = slices.Clone(g.Members)
			g.Members[i] = id
		case member.Retired && returning != nil && returning(player):
			member.Retired = false
			err = w.Save(member)
		}
		if err == nil {
			err = w.SetPlayer(g.ID, i+1, id, table.Played(player))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// unlist turns a member whose joining was undone into a name that only the
// game's log has. One who is in other games, or was added by hand, stays as they are, and the log gets a copy.
func (w *write) unlist(member *models.Member, gameID string) error {
	if member.Unlisted {
		return nil
	}
	regular, err := w.InOtherGames(member.ID, gameID)
	if err != nil {
		return err
	}
	if member.Unlisted = true; regular || member.Added {
		member.ID, member.Added = newID("mem"), false
		return w.Add(member)
	}
	return w.Save(member)
}

// relist is for a joining that is redone. It returns the id of whoever is on the roster under that name.
func (w *write) relist(member *models.Member) (id string, err error) {
	roster, err := w.Roster(w.GroupID)
	if err != nil {
		return "", err
	}
	if listed := findMember(roster, member.Name); listed != nil {
		return listed.ID, nil
	}
	member.Unlisted = false
	return member.ID, w.Save(member)
}

func findMember(roster []models.Member, name string) *models.Member {
	key := game.NameKey(name)
	if i := slices.IndexFunc(roster, func(m models.Member) bool { return game.NameKey(m.Name) == key }); i >= 0 {
		return &roster[i]
	}
	return nil
}
