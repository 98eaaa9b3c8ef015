package game

import (
	"slices"
	"time"

	"tractor/engine/refusal"
)

// Again decides on the start of another game with the same seats, teams and
// rules, and as much of the agreed end as is still to come. With carryOn it
// starts from these levels, and with the initiator who was due.
func (t *Table) Again(carryOn bool, names Names, now time.Time) (Event, Names, error) {
	start := &Start{Steps: make([]Steps, len(t.Seats)), Rules: *t.Rules, End: t.End, TeamNames: t.TeamNames, At: now}
	if carryOn {
		if t.Reached() == PassedAce {
			return Event{}, nil, refusal.New(refusal.Conflict, "continue", "game.past_ace", nil)
		}
		for seat, player := range t.Seats {
			start.Steps[seat] = t.Steps(player)
		}
		for _, player := range t.turn.due {
			start.Due = append(start.Due, Player(1+slices.Index(t.Seats, player)))
		}
	}
	if start.End.Level != 0 && slices.Max(start.Steps) >= stepsTo(start.End.Level) {
		start.End.Level = 0
	}
	if !start.End.At.After(now) {
		start.End.At = time.Time{}
	}
	return Event{Kind: Started, Start: start}, names.List(t.Seats), nil
}
