package referee_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"tractor/engine/cards"
	"tractor/engine/referee"
	"tractor/engine/rules"
)

// generated turns the deals into calls, with the hands built beforehand.
func generated(deals []deal) (leads, follows, legalFollows, tricks []func()) {
	for _, d := range deals {
		r, hands, plays := d.referee, handsOf(d.hands), handsOf(d.trick())
		leads = append(leads, func() { r.Lead(plays[0], hands) })
		if d.followed {
			for seat, hand := range hands {
				follows = append(follows, func() { r.Follow(plays[0], hand, plays[seat+1]) })
				legalFollows = append(legalFollows, func() { r.LegalFollow(plays[0], hand) })
			}
		}
		if d.played {
			tricks = append(tricks, func() { r.Trick(plays) })
		}
	}
	return leads, follows, legalFollows, tricks
}

func TestRulingsDoNotAllocate(t *testing.T) {
	leads, follows, legalFollows, tricks := generated(deals())
	for name, calls := range map[string][]func(){"Lead": leads, "Follow": follows, "LegalFollow": legalFollows, "Trick": tricks} {
		// One run makes every call, since an average over calls would round a rare allocation away.
		if got := testing.AllocsPerRun(5, func() {
			for _, call := range calls {
				call()
			}
		}); got > 0 {
			t.Errorf("%d calls of %s allocate %v times", len(calls), name, got)
		}
	}
}

func cycle(b *testing.B, calls ...func()) {
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		calls[i%len(calls)]()
	}
}

func BenchmarkFollow(b *testing.B) {
	for decks := 2; decks <= cards.MaxDecks; decks++ {
		_, follows, _, _ := generated(dealsOf[decks]())
		b.Run(fmt.Sprint(decks, "_decks"), func(b *testing.B) { cycle(b, follows...) })
	}
}

func BenchmarkTrick(b *testing.B) {
	for decks := 2; decks <= cards.MaxDecks; decks++ {
		_, _, _, tricks := generated(dealsOf[decks]())
		b.Run(fmt.Sprint(decks, "_decks"), func(b *testing.B) { cycle(b, tricks...) })
	}
}

// BenchmarkSlowestGenerated takes each ruling's best of five, so that being descheduled does not count.
func BenchmarkSlowestGenerated(b *testing.B) {
	leads, follows, legalFollows, tricks := generated(deals())
	calls := slices.Concat(leads, follows, legalFollows, tricks)
	best := slices.Repeat([]time.Duration{time.Hour}, len(calls))
	for b.Loop() {
		for range 5 {
			for i, call := range calls {
				start := time.Now()
				call()
				best[i] = min(best[i], time.Since(start))
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(calls)), "rulings")
	b.ReportMetric(float64(slices.Max(best)), "slowest-ns")
}

func singles(text string) cards.Hand { return handOf(cards.MustParse(text)) }
func pairs(text string) cards.Hand   { return singles(text + " " + text) }

// BenchmarkHardest plays at level 2 with hearts trump, under the options that search most.
func BenchmarkHardest(b *testing.B) {
	choice := rules.Choice{Preset: new(rules.Modern)}
	four, twelve := refereeOf(cards.Trump(cards.Hearts), 2, 4, choice), refereeOf(cards.Trump(cards.Hearts), 2, 12, choice)

	// Hands share no pair, so the suit's 18 trump pairs are all that a lead and a follower have between them.
	for _, c := range []struct {
		name       string
		lead, hand cards.Hand
	}{
		{"long_tractor", pairs("3H 4H 5H 6H 7H 8H 9H 10H"), pairs("JH QH KH AH 2S 2D 2C 2H LJ BJ")},
		{"long_tractor_in_runs", pairs("3H 4H 5H 6H 7H 8H 9H"), pairs("10H JH KH AH 2S 2D 2C LJ BJ")},
		{"short_tractors_against_a_run", pairs("3H 4H 6H 7H LJ BJ"), pairs("8H 9H 10H JH QH KH AH 2S 2D 2C 2H")},
		{"tractors_that_do_not_fit", pairs("3H 4H 5H 7H 8H LJ BJ"), pairs("9H 10H JH KH AH 2S 2D 2C 2H")},
	} {
		b.Run("Follow/"+c.name, func(b *testing.B) {
			cycle(b, func() { four.Follow(c.lead, c.hand, four.LegalFollow(c.lead, c.hand)) })
		})
	}

	b.Run("Lead/25_cards", func(b *testing.B) {
		lead := pairs("5H 6H 8H 9H JH QH AH 2S 2D LJ BJ").Join(singles("7H 10H KH"))
		others := []cards.Hand{pairs("3H 4H"), pairs("2C 2H"), singles("7H 10H KH")}
		cycle(b, func() { four.Lead(lead, others) })
	})

	// Two plays of 18 trumps use up the suit; the lower, first, is one run of nine pairs.
	low, high := pairs("3H 4H 5H 6H 7H 8H 9H 10H JH"), pairs("QH KH AH 2S 2D 2C 2H LJ BJ")
	for _, c := range []struct {
		name string
		lead cards.Hand
	}{
		{"four_tractors", pairs("3S 4S 6S 7S 9S 10S QS KS").Join(singles("5S 8S"))},
		{"three_tractors", pairs("3S 4S 5S 7S 8S 10S JS KS").Join(singles("6S 9S"))},
		{"tractors_pairs_singles", pairs("3S 4S 6S 7S 9S JS KS").Join(singles("5S 8S 10S QS"))},
		{"pairs_singles", pairs("3S 5S 7S 9S JS KS").Join(singles("4S 6S 8S 10S QS AS"))},
	} {
		b.Run("Trick/18_cards_"+c.name, func(b *testing.B) {
			benchmarkTrick(b, four, c.lead, low, high, pairs("3C 4C 5C 6C 7C 8C 9C 10C JC"))
		})
	}

	plays := []cards.Hand{pairs("QS KS").Join(singles("AS JS"))}
	rest := slices.Concat(twelve.Order.Sorted(twelve.Order.InSuit(cards.Decks(2), cards.Clubs)), cards.MustParse("3D 3D 4D 4D 5D 5D"))
	for _, text := range []string{"3H 4H 5H", "6H 7H 8H", "9H 10H JH", "QH KH 2D", "AH 2S 2C", "2H LJ BJ"} {
		plays = append(plays, pairs(text))
	}
	plays = append(plays, handsOf(slices.Collect(slices.Chunk(rest, 6)))...)
	b.Run("Lead/12_players", func(b *testing.B) { cycle(b, func() { twelve.Lead(plays[0], plays[1:]) }) })
	b.Run("Trick/12_players", func(b *testing.B) { benchmarkTrick(b, twelve, plays...) })
}

func benchmarkTrick(b *testing.B, r referee.Referee, plays ...cards.Hand) {
	if r.Trick(plays).Winner == 0 {
		b.Fatal("nobody trumps the throw, so no arrangements are compared")
	}
	cycle(b, func() { r.Trick(plays) })
}
