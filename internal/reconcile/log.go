package reconcile

import (
	"slices"

	"tractor/engine/game"
	"tractor/internal/table"
)

// serverLog is a game's log, with the players' names after each event.
type serverLog struct {
	events []game.Event
	// names is by version: before any later swap, and without those who joined later.
	names []game.Names
}

// newServerLog takes the names as they are now, with those whose joining was undone.
func newServerLog(events []game.Event, names game.Names) *serverLog {
	log := &serverLog{events, make([]game.Names, len(events)+1)}
	for i, event := range slices.Backward(events) {
		log.names[i+1] = names
		if event.Kind == game.Undone {
			event = events[event.Target-1]
		}
		// A swap is its own inverse.
		names = new(game.Game).Renamed(event, names)
	}
	last := game.Player(len(events[0].Start.Steps))
	for i, event := range events {
		if change := event.Change; change != nil {
			last = slices.Max(slices.Concat([]game.Player{last}, change.Seats, change.Unseated))
		}
		log.names[i+1] = log.names[i+1][:last:last]
	}
	return log
}

func (log *serverLog) gameAt(version int) (*table.Game, error) {
	return table.Replay(table.Filing{}, log.events[:version], log.names[version], nil)
}

// had reports whether the players had these names, by id, at some version. An empty name is of someone whose joining was undone.
func (log *serverLog) had(names game.Names) bool {
	return slices.ContainsFunc(log.names, func(then game.Names) bool {
		return slices.EqualFunc(names, then, func(a, b string) bool { return a == "" || a == b })
	})
}
