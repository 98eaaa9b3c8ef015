// Package sample makes up large histories, for benchmarks and load tests.
package sample

import (
	"math/rand/v2"
	"time"

	"github.com/go-json-experiment/json"

	"tractor/engine/game"
	"tractor/engine/rules"
	"tractor/internal/archive"
)

// Rare is on the roster, and plays only in the first game.
const Rare = "Yun"

// Group is the export of a group with so many five-player games of 20 rounds, two games a night.
func Group(games int) ([]byte, error) {
	names := []string{"Mei", "Jun", "Ana", "Bo", "Kit", "Lev", "小雨", Rare}
	whole := archive.Group{Format: archive.Format, Version: archive.Version}
	for _, name := range names {
		whole.Roster = append(whole.Roster, archive.Member{Name: name})
	}
	dice := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // seeded, so that every run measures the same history
	first := time.Date(2000, 1, 1, 19, 0, 0, 0, time.UTC)
	for i := range games {
		began := first.AddDate(0, 0, i/2).Add(time.Duration(i%2) * 3 * time.Hour)
		if i%2 == 0 {
			whole.Sessions = append(whole.Sessions, began)
		}
		players := dice.Perm(len(names) - 1)[:5]
		if i == 0 {
			players[0] = len(names) - 1
		}
		log, err := playGame(dice, began)
		if err != nil {
			return nil, err
		}
		whole.Games = append(whole.Games, archive.Game{Session: i / 2, Players: players, Log: log})
	}
	return json.Marshal(whole)
}

func playGame(dice *rand.Rand, now time.Time) (log []archive.Event, err error) {
	event, names, err := game.Begin(game.Setup{
		Players: []string{"a", "b", "c", "d", "e"}, Rules: rules.Choice{Preset: new(rules.Modern)}, End: game.EndEntry{Rounds: new(20)},
	}, now)
	for g := new(game.Game); err == nil; {
		g, log = g.Apply(event), append(log, archive.Event{At: now, Event: event})
		if g.Ending() != "" {
			return log, nil
		}
		initiator := g.Table().Candidates()[0]
		entry := game.RoundEntry{
			Number: g.Table().Rounds + 1, Initiator: initiator.String(), Partners: []string{names[(int(initiator)+dice.IntN(4))%5]},
			CountEntry: game.CountEntry{DefensePoints: new(5 * dice.IntN(33))},
		}
		now = now.Add(8 * time.Minute)
		event, err = g.Record(entry, names, now)
	}
	return nil, err
}
