package service

import (
	"slices"

	"tractor/engine/game"
	"tractor/internal/table"
	"tractor/models"
)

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

// enrol stores who a game's new players are.
func (w *write) enrol(g *table.Game, starting bool) error {
	known := len(g.Members)
	friends, err := w.open()
	if err != nil {
		return err
	}
	if err := friends.Enrol(g, starting); err != nil {
		return err
	}
	err = w.store(friends.Changes)
	for i := known; i < len(g.Members) && err == nil; i++ {
		err = w.Add(new(playerRecord(g, i, g.Members[i], g.SessionID)))
	}
	return err
}

func playerRecord(g *table.Game, index int, memberID, sessionID string) models.Player {
	return models.Player{
		GameID: g.ID, Number: index + 1, MemberID: memberID, Played: g.State.Table().Played(game.Player(index + 1)),
		SessionID: sessionID,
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
	roster, err := w.records().Roster()
	if err != nil {
		return "", err
	}
	if listed := roster.Named(member.Name); listed != nil {
		return listed.ID, nil
	}
	member.Unlisted = false
	return member.ID, w.Save(member)
}
