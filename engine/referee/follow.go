package referee

import (
	"tractor/engine/cards"
	"tractor/engine/rules"
)

// FollowRuling says whether a follow is legal.
type FollowRuling struct {
	Legal bool
	// Rule is the first that the play breaks or, if it is legal, the last that bound it.
	Rule rules.ID
}

// duty is what a lead asks of one hand.
type duty struct {
	suit     cards.Suit
	held     cards.Hand // the hand's cards of that suit
	cards    int        // of that suit
	pairs    int
	tractors tractors
}

func (r Referee) duty(lead, hand cards.Hand) duty {
	d := duty{suit: r.Order.Suit(lead.First())}
	d.held = r.Order.InSuit(hand, d.suit)
	d.cards = min(lead.Len(), d.held.Len())
	if r.Rules.Follow == rules.FollowSuit {
		return d
	}
	d.pairs = min(lead.PairCount(), d.held.PairCount())
	if d.pairs < 2 || r.Rules.Follow == rules.FollowPairs {
		return d
	}
	held, led := r.ladder(d.held), r.ladder(lead).tractors()
	for _, length := range led.list() {
		d.tractors = r.owe(held, d.tractors, int(length))
	}
	return d
}

// owe adds what one led tractor calls for, as far as the hand holds it beside what it already owes.
func (r Referee) owe(held ladder, owed tractors, unmet int) tractors {
	for length := unmet; length >= 2; {
		switch more := owed.with(length); {
		case held.holds(more.list()):
			owed, unmet = more, unmet-length
			length = min(length, unmet)
		case r.Rules.Follow == rules.FollowRuns:
			length--
		default:
			return owed
		}
	}
	return owed
}

// Follow rules on a play from a hand. Of the hand, the led suit and the cards played are enough.
func (r Referee) Follow(lead, hand, play cards.Hand) FollowRuling {
	if play.Len() != lead.Len() || !hand.Contains(play) {
		return FollowRuling{Rule: rules.MustFollowCount}
	}
	d := r.duty(lead, hand)
	switch suited := r.Order.InSuit(play, d.suit); {
	case suited.Len() < d.cards:
		return FollowRuling{Rule: rules.MustFollowSuit}
	case suited.PairCount() < d.pairs:
		return FollowRuling{Rule: rules.MustFollowPairs}
	case d.tractors.count > 0:
		return FollowRuling{Legal: r.ladder(suited).holds(d.tractors.list()), Rule: rules.MustFollowTractor}
	case d.pairs > 0:
		return FollowRuling{Legal: true, Rule: rules.MustFollowPairs}
	case d.cards > 0:
		return FollowRuling{Legal: true, Rule: rules.MustFollowSuit}
	}
	return FollowRuling{Legal: true, Rule: rules.MustFollowCount}
}

// Owed is the cards that one rule binds a hand by: its led suit, its pairs in
// that suit, or tractors that it must play. With it comes how many it must play.
func (r Referee) Owed(rule rules.ID, lead, hand cards.Hand) (among cards.Hand, count int) {
	switch d := r.duty(lead, hand); rule {
	case rules.MustFollowSuit:
		return d.held, d.cards
	case rules.MustFollowPairs:
		return d.held.Pairs(), 2 * d.pairs
	case rules.MustFollowTractor:
		owed := r.owedTractors(d)
		return owed, owed.Len()
	default:
		return hand, lead.Len()
	}
}

func (r Referee) owedTractors(d duty) cards.Hand {
	held := r.ladder(d.held)
	rest, _ := held.cut(d.tractors.list())
	return r.pairsOn(d.held, held-rest)
}

// LegalFollow is one legal play, of low cards. It is short if the hand is shorter than the lead.
func (r Referee) LegalFollow(lead, hand cards.Hand) cards.Hand {
	d := r.duty(lead, hand)
	play := r.owedTractors(d)
	play = r.fill(play, d.held.Pairs(), 2, 2*d.pairs)
	play = r.fill(play, d.held, 1, d.cards)
	play = r.fill(play, hand.Minus(r.Order.InSuit(hand, cards.Trumps)), 1, lead.Len())
	return r.fill(play, hand, 1, lead.Len())
}

// fill adds the lowest cards from a hand, width at a time, until the play has a size.
func (r Referee) fill(play, from cards.Hand, width, size int) cards.Hand {
	for height := 0; height < cards.Heights && play.Len() < size; {
		if spare := r.Order.AtHeight(from.Minus(play), height); spare.Empty() {
			height++
		} else {
			play = play.Plus(cards.Copies(spare.First(), width))
		}
	}
	return play
}
