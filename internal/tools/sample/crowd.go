package sample

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/go-json-experiment/json"

	"tractor/engine/game"
	"tractor/engine/rules"
	"tractor/internal/archive"
)

// Crowd is the export of a group of 1,000 people with so many games over so many nights. Each game seats twelve
// of them, drawn anew, in fixed teams for one round. So nearly every team and most pairs have rows of their own.
func Crowd(games, nights int) ([]byte, error) {
	const people = 1000
	whole := archive.Group{Format: archive.Format, Version: archive.Version}
	var seats []string
	for i := range people {
		name := fmt.Sprint("Player ", i+1)
		whole.Roster, seats = append(whole.Roster, archive.Member{Name: name}), append(seats, name)
	}
	for night := range nights {
		whole.Sessions = append(whole.Sessions, time.Date(2020, 1, 1+night, 19, 0, 0, 0, time.UTC))
	}
	dice := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // seeded, so that every run measures the same history
	setup := game.Setup{Players: seats[:rules.MaxPlayers], Rules: rules.Choice{}.With("partnership", rules.Fixed), End: game.EndEntry{Rounds: new(1)}}
	for i := range games {
		night := i % nights
		now := whole.Sessions[night].Add(time.Duration(i/nights) * time.Second)
		start, names, err := game.Begin(setup, now)
		if err != nil {
			return nil, err
		}
		entry := game.RoundEntry{Number: 1, Initiator: names[0], CountEntry: game.CountEntry{DefensePoints: new(points(i))}}
		round, err := new(game.Game).Apply(start).Record(entry, names, now)
		if err != nil {
			return nil, err
		}
		whole.Games = append(whole.Games, archive.Game{
			Session: night, Players: dice.Perm(people)[:rules.MaxPlayers], Log: []archive.Event{{At: now, Event: start}, {At: now, Event: round}},
		})
	}
	return json.Marshal(whole)
}
