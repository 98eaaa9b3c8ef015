package game

import (
	"reflect"
	"slices"

	"tractor/engine/refusal"
)

// swapNames decides that two players were typed in each other's seats. The log
// knows players by id, so the rounds stay as they are and the two ids exchange names.
func (g *Game) swapNames(entry ChangeEntry, names Names) (Event, Names, error) {
	if !reflect.DeepEqual(entry, ChangeEntry{SwapNames: entry.SwapNames, Reason: entry.Reason, Noted: entry.Noted}) {
		return Event{}, nil, refusal.Invalid("swap_names", "change.swap_alone", nil)
	}
	if len(entry.SwapNames) != 2 {
		return Event{}, nil, refusal.Invalid("swap_names", "change.swap_two", refusal.Args{"value": len(entry.SwapNames)})
	}
	two, err := names.findAll("swap_names", entry.SwapNames, g.Table().Players)
	if err == nil {
		err = g.Table().checkSwap(two[0], two[1])
	}
	if err != nil {
		return Event{}, nil, err
	}
	event := Event{Kind: TableChanged, Change: &Change{SwapNames: two, TeamLevels: KeepOwn}}
	event.Reason, err = cleanReason(entry.Reason)
	return event, g.Renamed(event, names), err
}

// Renamed is the players' names, or anything else that identifies them, after
// an event. Two of them change places if it swaps names or undoes such a swap.
func (g *Game) Renamed(event Event, names []string) []string {
	two := g.swapped(event)
	if two == nil {
		return names
	}
	names = slices.Clone(names)
	names[two[0]-1], names[two[1]-1] = names[two[1]-1], names[two[0]-1]
	return names
}

func (g *Game) swapped(event Event) []Player {
	change := event.Change
	if event.Kind == Undone {
		change = g.Entry(event.Target).Change
	}
	if change == nil {
		return nil
	}
	return change.SwapNames
}
