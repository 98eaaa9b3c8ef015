package referee_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"tractor/engine/cards"
	"tractor/engine/referee"
	"tractor/engine/rules"
)

// deal is a lead, the other players' hands, and a play from each, legal or not.
type deal struct {
	naive   *naive
	referee referee.Referee
	lead    cards.Pile
	hands   []cards.Pile
	plays   []cards.Pile
	// followed is whether the lead may be made at all, and played whether it
	// also holds as the last trick, where each play is a whole hand and so legal.
	followed, played bool
}

func (d deal) String() string {
	r := d.referee.Rules
	return fmt.Sprintf("trump %v, level %v, %s, throws %s, follow %s, overruff %s\nlead %q\nhands %q\nplays %q",
		d.naive.trump, d.naive.level, r.Partnership, r.Throws, r.Follow, r.Overruff, d.lead, d.hands, d.plays)
}

func (d deal) trick() []cards.Pile { return append([]cards.Pile{d.lead}, d.plays...) }

func handOf(pile cards.Pile) cards.Hand {
	hand, err := pile.Hand()
	if err != nil {
		panic(err)
	}
	return hand
}

func handsOf(piles []cards.Pile) (hands []cards.Hand) {
	for _, pile := range piles {
		hands = append(hands, handOf(pile))
	}
	return hands
}

func refereeOf(trump cards.Trump, level cards.Rank, players int, choice rules.Choice) referee.Referee {
	house, err := rules.Resolve(choice, players)
	if err != nil {
		panic(err)
	}
	return referee.Referee{Order: cards.OrderOf(trump, level), Rules: &house, Players: players}
}

// deals covers every trump and level under every mix of the options that bear on play.
var deals = sync.OnceValue(func() (all []deal) {
	random := rand.New(rand.NewPCG(1, 108))
	for throws, repeats := range []int{1, 2, 6} {
		for _, follow := range []rules.Follow{rules.FollowSuit, rules.FollowPairs, rules.FollowTractors, rules.FollowRuns} {
			for _, overruff := range []rules.Overruff{rules.Largest, rules.TopCard, rules.Every} {
				choice := rules.Choice{
					Throws: &[]rules.Throws{rules.NoThrows, rules.Telescoped, rules.AnyThrow}[throws],
					Follow: &follow, Overruff: &overruff,
				}
				for i := range 5 * 13 * repeats {
					trump, level := cards.Trump(1+i%5), cards.Two+cards.Rank(i%13)
					r := refereeOf(trump, level, 4+random.IntN(3), choice)
					d := dealer{Rand: random, naive: newNaive(trump, level, r.Rules)}
					all = append(all, d.deal(r))
				}
			}
		}
	}
	return all
})

// dealer deals from two decks, unit by unit: a fair shuffle seldom gives a hard question.
type dealer struct {
	*rand.Rand
	*naive
	dealt [cards.DeckSize]int
}

func (d *dealer) deal(r referee.Referee) deal {
	led := d.anySuit()
	if d.IntN(5) == 0 {
		led = cards.Trumps
	}
	lead := d.drawLead(led)
	result := deal{naive: d.naive, referee: r, lead: lead}
	sizes, ruffs := d.sizes(d.inSuit(lead, led)), d.IntN(2) == 0
	for range r.Players - 1 {
		suit, shape := led, sizes
		if ruffs || d.IntN(5) == 0 {
			suit = cards.Trumps
		}
		if d.IntN(5) == 0 {
			shape = d.anySizes()
		}
		result.plays = append(result.plays, d.fill(d.draw(suit, shape), len(lead)))
	}
	spare := d.IntN(r.Rules.HandSize(r.Players) - len(lead) + 1)
	for _, play := range result.plays {
		suit := led
		if d.IntN(3) == 0 {
			suit = d.anySuit()
		}
		result.hands = append(result.hands, slices.Concat(play, d.fill(d.draw(suit, d.anySizes()), spare)))
	}
	verdict, _, _ := d.lead(lead, result.plays)
	result.followed = verdict != referee.Illegal
	result.played = result.followed && verdict != referee.Fails
	return result
}

func (d *dealer) anySuit() cards.Suit { return d.suit[d.IntN(cards.DeckSize)] }

func (d *dealer) anySizes() []int {
	sizes := make([]int, 1+d.IntN(3))
	for i := range sizes {
		sizes[i] = []int{1, 1, 1, 2, 2, 2, 4, 4, 4, 6, 8}[d.IntN(11)]
	}
	return sizes
}

func (d *dealer) drawLead(suit cards.Suit) cards.Pile {
	ladder := d.ladders[suit]
	switch kind := d.IntN(20); {
	case kind == 0:
		return d.fill(d.draw(suit, []int{2}), 3+d.IntN(3))
	case kind < 3 || kind < 10 && d.rules.Throws == rules.Telescoped:
		// Mostly A-A-K or A-K-K, and now and then the same a rank too low.
		top := len(ladder) - 1 - d.IntN(6)/5
		lead := cards.Pile{ladder[top][0], ladder[top-1][0], ladder[top-d.IntN(2)][0]}
		for _, card := range lead {
			d.dealt[card]++
		}
		return lead
	case kind < 17 && d.rules.Throws != rules.AnyThrow:
		return d.draw(suit, []int{max(1, 2*d.IntN(5))})
	default:
		lead := d.draw(suit, append(d.anySizes(), 1+d.IntN(4)/2*d.IntN(2)*3)[d.IntN(2):])
		return d.fill(lead, min(len(lead), 14))
	}
}

// draw takes units of these sizes, leaving out any that it does not soon find.
func (d *dealer) draw(suit cards.Suit, sizes []int) (pile cards.Pile) {
	ladder := d.ladders[suit]
	for _, size := range sizes {
		steps := min((size+1)/2, len(ladder))
		for try := range 12 {
			bottom := d.IntN(len(ladder) - steps + 1)
			if suit == cards.Trumps && try == 0 && d.IntN(2) == 0 {
				// The level cards, with their equal pairs, are near the top.
				bottom = max(0, len(ladder)-steps-d.IntN(5))
			}
			var unit cards.Pile
			for _, equal := range ladder[bottom : bottom+steps] {
				unit = append(unit, slices.Repeat(cards.Pile{equal[d.IntN(len(equal))]}, min(size, 2))...)
			}
			if !slices.ContainsFunc(unit, func(card cards.Card) bool { return d.dealt[card]+min(size, 2) > 2 }) {
				for _, card := range unit {
					d.dealt[card]++
				}
				pile = append(pile, unit...)
				break
			}
		}
	}
	return pile
}

// fill brings a pile to a size, by giving cards back or drawing any.
func (d *dealer) fill(pile cards.Pile, size int) cards.Pile {
	for _, card := range pile[min(size, len(pile)):] {
		d.dealt[card]--
	}
	for len(pile) < size {
		if card := cards.Card(d.IntN(cards.DeckSize)); d.dealt[card] < 2 {
			d.dealt[card]++
			pile = append(pile, card)
		}
	}
	return slices.Clip(pile[:size])
}

func shuffled(random *rand.Rand, pile cards.Pile) cards.Pile {
	pile = slices.Clone(pile)
	random.Shuffle(len(pile), func(i, j int) { pile[i], pile[j] = pile[j], pile[i] })
	return pile
}
