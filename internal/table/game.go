// Package table is a game as its users see it: the requests that they make of
// it, and the answers that they get. It has no HTTP, storage or clock, so the
// server and the phone both run it.
//
// A request that writes becomes a Move on the game's log, or a Note on its round
// in progress. Every answer is a view of a Game or of its Progress.
package table

import (
	"slices"
	"time"

	"tractor/engine/game"
)

// Filing is where a game is kept. It is no part of the log.
type Filing struct {
	ID, GroupID, SessionID string
	// FollowsID is the game that this one repeats or continues, or empty.
	FollowsID string
	// ContinuedIn is the latest game that went on from this one's levels, or empty.
	ContinuedIn string
	// TournamentID is empty for most games. Match is the number of the match that the game counts for, or 0.
	TournamentID string
	Match        int
}

// Game is one version of a game, with its players' names. Versions are shared, so treat one as read-only.
type Game struct {
	Filing
	State *game.Game
	// Names is empty for anyone whose joining was undone.
	Names game.Names
	// forgotten is the names that Names lacks, by player, for a redo.
	forgotten map[game.Player]string
	// Members is the roster id of each player, p1 first. It lacks newcomers until they are on the roster.
	Members []string
	// Teams is those of the group's teams whose players are all in this game.
	Teams Teams
	// ActiveAt is when play last went on. A correction or an undo does not move it.
	ActiveAt time.Time
	// question is set in a preview only.
	question *question
	// effectOf is set in the preview of a tournament's match only.
	effectOf func(*game.MatchScore) *TournamentEffectView
}

// Replay works a game out from its log. The names and members are the players' as they are now.
func Replay(filing Filing, events []game.Event, names game.Names, members []string) (*Game, error) {
	state, err := game.Replay(events)
	if err != nil {
		return nil, err
	}
	g := &Game{Filing: filing, State: state, Names: names, Members: members, ActiveAt: state.StartedAt().UTC()}
	for _, event := range events {
		g.notePlay(event)
	}
	g.forgetUndone()
	return g, nil
}

// Finished reports whether the game is over.
func (g *Game) Finished() bool { return g.State.Ending() != "" }

// after is the game after an event that it decided on, with the names that came of that decision.
func (g *Game) after(event game.Event, names game.Names) *Game {
	next := *g
	next.State, next.Names, next.Members = g.State.Apply(event), names, g.State.Renamed(event, g.Members)
	next.notePlay(event)
	if event.Kind == game.Undone {
		next.Names = g.State.Renamed(event, names)
	}
	if event.Kind == game.Undone || event.Redoes != 0 {
		next.forgetUndone()
	}
	return &next
}

func (g *Game) notePlay(event game.Event) {
	if event.Kind == game.Recorded && event.Round.EndedAt.After(g.ActiveAt) {
		g.ActiveAt = event.Round.EndedAt.UTC()
	}
}

// forgetUndone frees the names of those whose joining was undone, so that whoever joins under one starts afresh.
func (g *Game) forgetUndone() {
	g.Names, g.forgotten = g.LogNames(), nil
	for i, name := range g.Names {
		if player := game.Player(i + 1); !slices.Contains(g.State.Table().Players, player) {
			if g.forgotten == nil {
				g.forgotten = map[game.Player]string{}
			}
			g.Names[i], g.forgotten[player] = "", name
		}
	}
}

// LogNames is Names with those whose joining was undone.
func (g *Game) LogNames() game.Names {
	names := slices.Clone(g.Names)
	for player, name := range g.forgotten {
		names[player-1] = name
	}
	return names
}

// member is a player's roster id, or empty for a newcomer.
func (g *Game) member(player game.Player) string {
	if int(player) > len(g.Members) {
		return ""
	}
	return g.Members[player-1]
}
