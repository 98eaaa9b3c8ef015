package referee

import (
	"tractor/engine/cards"
)

// Shape is the form of some cards played together.
type Shape string

// The shapes.
const (
	Single  Shape = "single"
	Pair    Shape = "pair"
	Tractor Shape = "tractor"
	Throw   Shape = "throw"
	Mixed   Shape = "mixed"
)

// Unit is a single, a pair or a tractor: a width times a length.
type Unit struct {
	Cards cards.Hand
	// Width is 1 for a single and 2 for pairs, and Length the number of consecutive heights.
	Width, Length int
	// Bottom is the height of its lowest card.
	Bottom int
}

// Size is the number of cards.
func (u Unit) Size() int { return u.Width * u.Length }

// Shape tells what some cards are. There must be at least one.
func (r Referee) Shape(hand cards.Hand) Shape {
	switch size, pairs := hand.Len(), hand.PairCount(); {
	case r.Order.SuitOf(hand) == 0:
		return Mixed
	case size == 1:
		return Single
	case size == 2 && pairs == 1:
		return Pair
	case size == 2*pairs && r.ladder(hand).bottoms(pairs) != 0:
		return Tractor
	}
	return Throw
}

// Units takes cards of one suit apart as shape.throw says: largest first, and of one size the highest.
func (r Referee) Units(suited cards.Hand) []Unit {
	var units []Unit
	for !suited.Empty() {
		unit := Unit{Width: 2}
		if unit.Bottom, unit.Length = r.ladder(suited).longest(); unit.Length > 0 {
			unit.Cards = r.pairsOn(suited, run(unit.Bottom, unit.Length))
		} else {
			unit = r.topSingle(suited)
		}
		units, suited = append(units, unit), suited.Minus(unit.Cards)
	}
	return units
}

func (r Referee) topSingle(suited cards.Hand) Unit {
	top := r.top(suited)
	return Unit{Cards: cards.Copies(r.Order.AtHeight(suited, top).First(), 1), Width: 1, Length: 1, Bottom: top}
}

// top is the height of the highest card.
func (r Referee) top(suited cards.Hand) (height int) {
	for card := range suited.Faces() {
		height = max(height, r.Order.Height(card))
	}
	return height
}

// Gap is why some pairs are no tractor.
type Gap struct {
	// Lower and Upper are neighbouring pairs that are not consecutive.
	Lower, Upper cards.Card
	// Between is one of each card that lies between them. It is empty if they are equal.
	Between cards.Hand
}

// Gap finds the highest break in cards that are all pairs of one suit, if they are that and have one.
func (r Referee) Gap(hand cards.Hand) (Gap, bool) {
	suit := r.Order.SuitOf(hand)
	if suit == 0 || hand != hand.Pairs() {
		return Gap{}, false
	}
	sorted := r.Order.Sorted(hand)
	for i := 2; i < len(sorted); i += 2 {
		gap := Gap{Lower: sorted[i], Upper: sorted[i-1]}
		low, high := r.Order.Height(gap.Lower), r.Order.Height(gap.Upper)
		if high == low+1 {
			continue
		}
		for card := range r.Order.InSuit(cards.TwoDecks(), suit).Faces() {
			if height := r.Order.Height(card); low < height && height < high {
				gap.Between = gap.Between.Plus(cards.Copies(card, 1))
			}
		}
		return gap, true
	}
	return Gap{}, false
}
