package referee_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"tractor/engine/cards"
	"tractor/engine/referee"
	"tractor/engine/rules"
)

// climb moves one card at a time among some hands and the rest of two suits, and keeps each move that makes a ruling slower.
func climb(random *rand.Rand, r referee.Referee, suits []cards.Suit, rule func([]cards.Hand)) (slowest time.Duration) {
	hands := make([]cards.Hand, len(suits))
	for range 1500 {
		tried, loose := append([]cards.Hand(nil), hands...), r.Rules.Cards()
		for range 1 + random.IntN(3) {
			i := random.IntN(len(suits))
			faces := r.Order.InSuit(cards.Decks(1), suits[i]).Pile()
			set := cards.Set(faces[random.IntN(len(faces))], random.IntN(r.Rules.Decks+1))
			tried[i] = tried[i].Minus(tried[i].Among(cards.Set(faces[random.IntN(len(faces))], random.IntN(2)))).Union(set)
		}
		for i := range tried {
			tried[i] = tried[i].Minus(tried[i].Minus(loose))
			loose = loose.Minus(tried[i])
		}
		if tried[0].Empty() {
			continue
		}
		// The best of three, so that being descheduled does not count.
		took := time.Hour
		for range 3 {
			start := time.Now()
			rule(tried)
			took = min(took, time.Since(start))
		}
		if took > slowest*9/10 {
			hands, slowest = tried, max(slowest, took)
		}
	}
	return slowest
}

// BenchmarkHardestOfFourDecks searches for the slowest rulings, under the options that search most.
func BenchmarkHardestOfFourDecks(b *testing.B) {
	r := refereeOf(cards.Trump(cards.Hearts), 7, 4, rules.Choice{Preset: new(rules.Modern)}.With("decks", 4).With("twos_trump", true))
	follow := func(hands []cards.Hand) { r.Follow(hands[0], hands[1], r.LegalFollow(hands[0], hands[1])) }
	trick := func(hands []cards.Hand) {
		plays := []cards.Hand{hands[0]}
		for _, hand := range hands[1:] {
			if sorted := r.Order.Sorted(hand); len(sorted) >= hands[0].Len() {
				plays = append(plays, handOf(sorted[:hands[0].Len()]))
			}
		}
		r.Trick(plays)
	}
	for name, c := range map[string]struct {
		suits []cards.Suit
		rule  func([]cards.Hand)
	}{
		"Follow": {[]cards.Suit{cards.Trumps, cards.Trumps}, follow},
		"Trick":  {[]cards.Suit{cards.Spades, cards.Trumps, cards.Trumps}, trick},
	} {
		b.Run(name, func(b *testing.B) {
			random, slowest := rand.New(rand.NewPCG(8, 216)), time.Duration(0)
			for b.Loop() {
				slowest = max(slowest, climb(random, r, c.suits, c.rule))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(slowest), "slowest-ns")
		})
	}
}
