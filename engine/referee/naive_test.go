package referee_test

import (
	"slices"

	"tractor/engine/cards"
	"tractor/engine/referee"
	"tractor/engine/rules"
)

// naive is a second referee, written from the rulebook apart from the real
// one. It keeps cards in slices and tries everything, so that the two are
// unlikely to share a mistake. Its answers are model-labelled.
type naive struct {
	trump   cards.Trump
	level   cards.Rank
	rules   *rules.Rules
	ladders [cards.Trumps + 1][]cards.Pile // each suit's steps, from the bottom
	suit    [cards.DeckSize]cards.Suit
	step    [cards.DeckSize]int
}

func newNaive(trump cards.Trump, level cards.Rank, house *rules.Rules) *naive {
	n := &naive{trump: trump, level: level, rules: house}
	var offSuit cards.Pile
	for printed := cards.Spades; printed <= cards.Clubs; printed++ {
		suit := cards.Trumps
		if cards.Trump(printed) != trump {
			suit, offSuit = printed, append(offSuit, cards.Of(level, printed))
		}
		for rank := cards.Two; rank <= cards.Ace; rank++ {
			if rank != level {
				n.stack(suit, cards.Of(rank, printed))
			}
		}
	}
	n.stack(cards.Trumps, offSuit...)
	if trump != cards.NoTrump {
		n.stack(cards.Trumps, cards.Of(level, cards.Suit(trump)))
	}
	n.stack(cards.Trumps, cards.LittleJoker)
	n.stack(cards.Trumps, cards.BigJoker)
	return n
}

func (n *naive) stack(suit cards.Suit, equal ...cards.Card) {
	for _, card := range equal {
		n.suit[card], n.step[card] = suit, len(n.ladders[suit])
	}
	n.ladders[suit] = append(n.ladders[suit], equal)
}

func (n *naive) inSuit(pile cards.Pile, suit cards.Suit) cards.Pile {
	return slices.DeleteFunc(slices.Clone(pile), func(card cards.Card) bool { return n.suit[card] != suit })
}

func (n *naive) wholly(pile cards.Pile, suit cards.Suit) bool {
	return len(n.inSuit(pile, suit)) == len(pile)
}

func (n *naive) top(pile cards.Pile) (step int) {
	for _, card := range pile {
		step = max(step, n.step[card])
	}
	return step
}

func without(pile, taken cards.Pile) cards.Pile {
	pile = slices.Clone(pile)
	for _, card := range taken {
		if i := slices.Index(pile, card); i >= 0 {
			pile = slices.Delete(pile, i, i+1)
		}
	}
	return pile
}

// every lists each single (size 1), pair (2) or tractor (4, 6, …) among cards of one suit.
func (n *naive) every(pile cards.Pile, size int) (units []cards.Pile) {
	if size <= 2 {
		for i, card := range pile {
			if slices.Contains(pile[:i], card) == (size == 2) {
				units = append(units, slices.Repeat(cards.Pile{card}, size))
			}
		}
		return units
	}
	pairs := n.every(pile, 2)
	for _, run := range n.every(pile, size-2) {
		for _, pair := range pairs {
			if n.top(pair) == n.top(run)+1 {
				units = append(units, slices.Concat(run, pair))
			}
		}
	}
	return units
}

// units takes out the largest unit, the highest of equally large ones, until no card is left.
func (n *naive) units(pile cards.Pile) (units []cards.Pile) {
	for size := len(pile); len(pile) > 0; {
		if size > 1 && size%2 == 1 || n.every(pile, size) == nil {
			size--
			continue
		}
		unit := slices.MaxFunc(n.every(pile, size), func(a, b cards.Pile) int { return n.top(a) - n.top(b) })
		units, pile = append(units, unit), without(pile, unit)
	}
	return units
}

func (n *naive) sizes(pile cards.Pile) (sizes []int) {
	for _, unit := range n.units(pile) {
		sizes = append(sizes, len(unit))
	}
	return sizes
}

// arrangements lists the ways to cut disjoint units of these sizes from a pile,
// each as its units' top steps. Neighbours of one size go from high to low.
func (n *naive) arrangements(pile cards.Pile, sizes []int) (all [][]int) {
	var cut func(rest cards.Pile, tops []int)
	cut = func(rest cards.Pile, tops []int) {
		i := len(tops)
		if i == len(sizes) {
			all = append(all, slices.Clone(tops))
			return
		}
		for _, unit := range n.every(rest, sizes[i]) {
			if i == 0 || sizes[i] != sizes[i-1] || n.top(unit) <= tops[i-1] {
				cut(without(rest, unit), append(tops, n.top(unit)))
			}
		}
	}
	cut(pile, nil)
	return all
}

func (n *naive) shape(pile cards.Pile) referee.Shape {
	switch {
	case !n.wholly(pile, n.suit[pile[0]]):
		return referee.Mixed
	case len(n.units(pile)) > 1:
		return referee.Throw
	case len(pile) == 1:
		return referee.Single
	case len(pile) == 2:
		return referee.Pair
	default:
		return referee.Tractor
	}
}

// telescope returns the higher rank of an A-A-K or A-K-K that the table treats as one, or nil.
func (n *naive) telescope(lead cards.Pile) cards.Pile {
	suit := n.suit[lead[0]]
	if n.rules.Throws != rules.Telescoped || suit == cards.Trumps || len(lead) != 3 {
		return nil
	}
	ace, king := n.ladders[suit][11][0], n.ladders[suit][10][0]
	if len(without(lead, cards.Pile{ace, ace, king, king})) > 0 {
		return nil
	}
	return without(lead, cards.Pile{king, king})
}

func (n *naive) splits(lead cards.Pile, others []cards.Pile) bool {
	for i, other := range others {
		opponent := n.rules.Partnership == rules.Called || i%2 == 0
		if opponent && len(n.inSuit(other, n.suit[lead[0]])) == 0 && n.every(n.inSuit(other, cards.Trumps), 2) != nil {
			return true
		}
	}
	return false
}

// lead also lists everything that the leader may be made to lead instead.
func (n *naive) lead(lead cards.Pile, others []cards.Pile) (referee.Verdict, rules.ID, []cards.Pile) {
	switch shape, higher := n.shape(lead), n.telescope(lead); {
	case shape == referee.Mixed:
		return referee.Illegal, rules.ShapeMixed, nil
	case shape != referee.Throw:
		return referee.Stands, rules.LeadUnit, nil
	case higher != nil && others == nil:
		return referee.Depends, rules.LeadTelescope, nil
	case higher != nil && n.splits(lead, others):
		return referee.Split, rules.LeadTelescope, []cards.Pile{higher}
	case higher != nil:
		return referee.Stands, rules.LeadTelescope, nil
	case n.rules.Throws != rules.AnyThrow:
		return referee.Illegal, rules.LeadThrow, nil
	case others == nil:
		return referee.Depends, rules.LeadThrow, nil
	}
	var last cards.Pile
	for _, unit := range n.units(lead) {
		for _, other := range others {
			for _, rival := range n.every(n.inSuit(other, n.suit[lead[0]]), len(unit)) {
				if n.top(rival) > n.top(unit) {
					last = unit
				}
			}
		}
	}
	if last == nil {
		return referee.Stands, rules.LeadThrow, nil
	}
	return referee.Fails, rules.LeadThrow, slices.DeleteFunc(n.every(lead, len(last)), func(unit cards.Pile) bool {
		return n.top(unit) != n.top(last)
	})
}

// owed lists the sizes of the tractors that the held cards of the led suit must yield.
func (n *naive) owed(lead, held cards.Pile) (owed []int) {
	for _, left := range n.sizes(lead) {
		for size := left; size >= 4; {
			more := append(slices.Clone(owed), size)
			switch {
			case n.arrangements(held, more) != nil:
				owed, left = more, left-size
				size = left
			case n.rules.Follow == rules.FollowRuns:
				size -= 2
			default:
				size = 0
			}
		}
	}
	return owed
}

func (n *naive) follow(lead, hand, play cards.Pile) (legal bool, rule rules.ID) {
	if len(play) != len(lead) || len(without(play, hand)) > 0 {
		return false, rules.MustFollowCount
	}
	held, played := n.inSuit(hand, n.suit[lead[0]]), n.inSuit(play, n.suit[lead[0]])
	if len(held) == 0 {
		return true, rules.MustFollowCount
	}
	if len(played) < min(len(held), len(lead)) {
		return false, rules.MustFollowSuit
	}
	pairs := min(len(n.every(lead, 2)), len(n.every(held, 2)))
	if pairs == 0 || n.rules.Follow == rules.FollowSuit {
		return true, rules.MustFollowSuit
	}
	if len(n.every(played, 2)) < pairs {
		return false, rules.MustFollowPairs
	}
	owed := n.owed(lead, held)
	if owed == nil || n.rules.Follow == rules.FollowPairs {
		return true, rules.MustFollowPairs
	}
	return n.arrangements(played, owed) != nil, rules.MustFollowTractor
}

func (n *naive) trick(plays []cards.Pile) (verdict referee.Verdict, winner, points int) {
	lead := plays[0]
	if n.telescope(lead) != nil && n.splits(lead, plays[1:]) {
		return referee.Split, 0, 0
	}
	for seat, play := range plays {
		if seat > 0 && n.beats(play, plays[winner], lead) {
			winner = seat
		}
		for _, card := range play {
			points += map[cards.Rank]int{cards.Five: 5, cards.Ten: 10, cards.King: 10}[card.Rank()]
		}
	}
	return referee.Won, winner, points
}

func (n *naive) beats(play, best, lead cards.Pile) bool {
	led, suit, sizes := n.suit[lead[0]], n.suit[play[0]], n.sizes(lead)
	if !n.wholly(play, suit) || suit != led && suit != cards.Trumps || len(sizes) > 1 && suit == led {
		return false
	}
	ours := n.arrangements(play, sizes)
	switch {
	case ours == nil:
		return false
	case suit != n.suit[best[0]]:
		return suit == cards.Trumps
	case len(sizes) == 1 || n.rules.Overruff == rules.TopCard:
		return n.top(play) > n.top(best)
	case n.rules.Overruff == rules.Largest:
		sizes = sizes[:1]
	}
	theirs := n.arrangements(best, n.sizes(lead))
	return slices.ContainsFunc(ours, func(our []int) bool {
		for _, their := range theirs {
			for i := range sizes {
				if our[i] <= their[i] {
					return false
				}
			}
		}
		return true
	})
}
