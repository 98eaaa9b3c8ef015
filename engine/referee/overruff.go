package referee

import (
	"tractor/engine/cards"
	"tractor/engine/rules"
)

// overruffs compares two plays that both trump a throw.
func (r Referee) overruffs(led *pattern, later, earlier cards.Hand) bool {
	switch r.Rules.Overruff {
	case rules.TopCard:
		return r.top(later) > r.top(earlier)
	case rules.Every:
		return r.beatsInEveryUnit(led, later, earlier)
	default:
		return r.againstLargest(led, later) > r.againstLargest(led, earlier)
	}
}

// againstLargest is the highest that a play can put against the throw's largest unit.
func (r Referee) againstLargest(led *pattern, play cards.Hand) (height int) {
	held, lengths := r.ladder(play), led.tractors.list()
	switch {
	case len(lengths) > 0:
		for bottom := range held.places(int(lengths[0])) {
			if (held - run(bottom, int(lengths[0]))).holds(lengths[1:]) {
				height = bottom
			}
		}
		return height
	case led.pairs > 0:
		return held.highest()
	}
	return r.top(play)
}

// marks is a height for each unit of a throw, like units lowest first. A plain suit has 24 cards.
type marks struct {
	tractors [9]int
	pairs    [12]int
	singles  [12]int
}

// beatsInEveryUnit applies overruff: every. To beat all arrangements of the
// earlier play is to beat, in each unit, the best that any of them puts there.
// So only the tractors' places are searched: given those, a play's pairs are
// at their best when it uses its highest, and its singles when it uses its lowest.
func (r Referee) beatsInEveryUnit(led *pattern, later, earlier cards.Hand) bool {
	var best, own marks
	search := arrangements{lengths: led.tractors.list()}
	search.each(r.ladder(earlier), 0, 0, func(rest ladder) bool {
		loose := earlier.Minus(r.pairsOn(earlier, r.ladder(earlier)-rest))
		raise(best.tractors[:], search.bottoms[:])
		r.heights(loose.Minus(r.fill(cards.Hand{}, loose.Pairs(), 2, 2*led.pairs)), own.singles[:])
		raise(best.singles[:], own.singles[:])
		for i := led.pairs - 1; i >= 0; i-- {
			best.pairs[i] = max(best.pairs[i], rest.highest())
			rest -= run(rest.highest(), 1)
		}
		return false
	})

	return search.each(r.ladder(later), 0, 0, func(rest ladder) bool {
		// The lowest pairs that are high enough leave the highest cards to be singles.
		for _, mark := range best.pairs[:led.pairs] {
			above := rest >> (rungBits * (mark + 1)) << (rungBits * (mark + 1))
			if above == 0 {
				return false
			}
			rest -= run(above.lowest(), 1)
		}
		r.heights(later.Minus(r.pairsOn(later, r.ladder(later)-rest)), own.singles[:])
		return exceeds(search.bottoms[:len(search.lengths)], best.tractors[:]) && exceeds(own.singles[:led.singles], best.singles[:])
	})
}

// arrangements searches the ways to cut some tractors from a ladder.
type arrangements struct {
	lengths []uint8
	bottoms [9]int
}

// each calls found with what each way leaves of the ladder, until it returns true.
func (a *arrangements) each(l ladder, placed, from int, found func(rest ladder) bool) bool {
	if placed == len(a.lengths) {
		return found(l)
	}
	length := int(a.lengths[placed])
	for bottoms := l.bottoms(length); bottoms != 0; bottoms &= bottoms - 1 {
		bottom := bottoms.lowest()
		a.bottoms[placed] = bottom
		if bottom >= from && a.each(l-run(bottom, length), placed+1, nextFrom(a.lengths[placed:], bottom), found) {
			return true
		}
	}
	return false
}

// heights lists the heights of some cards, lowest first.
func (r Referee) heights(suited cards.Hand, into []int) {
	for height := range cards.Heights {
		for range r.Order.AtHeight(suited, height).Len() {
			into[0], into = height, into[1:]
		}
	}
}

func raise(best, heights []int) {
	for i, height := range heights {
		best[i] = max(best[i], height)
	}
}

func exceeds(heights, best []int) bool {
	for i, height := range heights {
		if height <= best[i] {
			return false
		}
	}
	return true
}
