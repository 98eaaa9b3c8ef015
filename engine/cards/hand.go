package cards

import (
	"iter"
	"math/bits"
)

// Hand is an unordered set of cards from two decks. It is two words of bits,
// one bit a face, so that rulings count cards without allocating. Hands can be
// compared with ==.
type Hand struct {
	once  uint64 // faces held at least once
	twice uint64 // faces held twice, a subset of once
}

// TwoDecks is all 108 cards.
func TwoDecks() Hand {
	const all = 1<<DeckSize - 1
	return Hand{all, all}
}

// Add returns the hand with one more card, or false if that is a third copy.
func (h Hand) Add(card Card) (Hand, bool) {
	bit := uint64(1) << card
	return h.Plus(Hand{once: bit}), h.twice&bit == 0
}

// Plus joins two hands, dropping any third copy. Excess tells whether it would.
func (h Hand) Plus(other Hand) Hand {
	return Hand{h.once | other.once, h.twice | other.twice | h.once&other.once}
}

// Excess is one of each card that the two hands hold more than twice between them.
func (h Hand) Excess(other Hand) Hand {
	return Hand{once: h.twice&other.once | h.once&other.twice}
}

// Minus takes away the other hand's cards, as far as h holds them.
func (h Hand) Minus(other Hand) Hand {
	return Hand{h.once&^other.once | h.twice&^other.twice, h.twice &^ other.once}
}

// Union is the smallest hand that contains both.
func (h Hand) Union(other Hand) Hand {
	return Hand{h.once | other.once, h.twice | other.twice}
}

// Contains reports whether h holds every card of the other hand.
func (h Hand) Contains(other Hand) bool { return h.Union(other) == h }

// Pairs is the cards that are held twice.
func (h Hand) Pairs() Hand { return Hand{h.twice, h.twice} }

// PairCount is the number of pairs.
func (h Hand) PairCount() int { return bits.OnesCount64(h.twice) }

// Len is the number of cards.
func (h Hand) Len() int { return bits.OnesCount64(h.once) + bits.OnesCount64(h.twice) }

// Empty reports whether the hand has no cards.
func (h Hand) Empty() bool { return h.once == 0 }

// Count is the number of copies of a card.
func (h Hand) Count(card Card) int { return int(h.once>>card&1 + h.twice>>card&1) }

// First is some card of a hand that is not empty, the same one every time.
func (h Hand) First() Card { return Card(bits.TrailingZeros64(h.once)) }

// Faces yields each different card once.
func (h Hand) Faces() iter.Seq[Card] {
	return func(yield func(Card) bool) {
		for rest := h.once; rest != 0; rest &= rest - 1 {
			if !yield(Card(bits.TrailingZeros64(rest))) {
				return
			}
		}
	}
}

// Points is the worth of the fives, tens and kings.
func (h Hand) Points() int {
	const eachSuit = 1 | 1<<ranksInSuit | 1<<(2*ranksInSuit) | 1<<(3*ranksInSuit)
	const fives, tens = eachSuit << (Five - Two), eachSuit<<(Ten-Two) | eachSuit<<(King-Two)
	return 5*h.within(fives).Len() + 10*h.within(tens).Len()
}

// Pile lists the cards by printed suit and rank. Order.Sorted lists them by strength.
func (h Hand) Pile() Pile {
	pile := make(Pile, 0, h.Len())
	for card := range h.Faces() {
		for range h.Count(card) {
			pile = append(pile, card)
		}
	}
	return pile
}

func (h Hand) String() string { return h.Pile().String() }

func (h Hand) within(faces uint64) Hand { return Hand{h.once & faces, h.twice & faces} }

// Copies is a hand of one card, once or twice.
func Copies(card Card, count int) Hand {
	bit := uint64(1) << card
	if count > 1 {
		return Hand{bit, bit}
	}
	return Hand{once: bit}
}
