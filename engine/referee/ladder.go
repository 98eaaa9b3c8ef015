package referee

import (
	"iter"
	"math/bits"

	"tractor/engine/cards"
)

// ladder counts the pairs of one suit at each height, in four bits a height.
// Only the equal level cards ever put more than one pair on a rung.
type ladder uint64

const (
	rungBits        = 4
	allRungs ladder = 0x1111_1111_1111_1111
)

func (r Referee) ladder(suited cards.Hand) (l ladder) {
	for card := range suited.Pairs().Faces() {
		l += 1 << (rungBits * r.Order.Height(card))
	}
	return l
}

// run is one pair on each rung of a tractor.
func run(bottom, length int) ladder {
	return allRungs >> (rungBits * (cards.Heights - length)) << (rungBits * bottom)
}

// bottoms marks each rung on which a tractor of a length can start.
func (l ladder) bottoms(length int) ladder {
	taken := (l | l>>1 | l>>2) & allRungs
	bottoms := taken
	for i := 1; i < length; i++ {
		bottoms &= taken >> (rungBits * i)
	}
	return bottoms
}

func (l ladder) lowest() int  { return bits.TrailingZeros64(uint64(l)) / rungBits }
func (l ladder) highest() int { return (bits.Len64(uint64(l)) - 1) / rungBits }

// places yields the bottom of each tractor of a length that can be cut, lowest first.
func (l ladder) places(length int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := l.bottoms(length); rest != 0; rest &= rest - 1 {
			if !yield(rest.lowest()) {
				return
			}
		}
	}
}

// longest is the longest run, the highest of equally long ones. Its length is 1 for a lone pair.
func (l ladder) longest() (bottom, length int) {
	for bottoms := l.bottoms(1); bottoms != 0; bottoms &= bottoms >> rungBits {
		bottom, length = bottoms.highest(), length+1
	}
	return bottom, length
}

// tractors is some tractors' lengths in pairs, longest first. Eighteen trump pairs make at most nine.
type tractors struct {
	count   uint8
	lengths [9]uint8
}

func (t tractors) with(length int) tractors {
	i := t.count
	for ; i > 0 && int(t.lengths[i-1]) < length; i-- {
		t.lengths[i] = t.lengths[i-1]
	}
	t.lengths[i] = uint8(length)
	t.count++
	return t
}

func (t *tractors) list() []uint8 { return t.lengths[:t.count] }

// tractors finds the tractors among a lead's units.
func (l ladder) tractors() (found tractors) {
	for {
		bottom, length := l.longest()
		if length < 2 {
			return found
		}
		found, l = found.with(length), l-run(bottom, length)
	}
}

// cut takes tractors of these lengths, longest first, out of the ladder, as low
// as they fit. It backtracks, since one careless cut can spoil the next.
func (l ladder) cut(lengths []uint8) (rest ladder, ok bool) { return l.cutFrom(lengths, 0) }

func (l ladder) cutFrom(lengths []uint8, from int) (ladder, bool) {
	if len(lengths) == 0 {
		return l, true
	}
	length := int(lengths[0])
	for bottoms := l.bottoms(length) >> (rungBits * from) << (rungBits * from); bottoms != 0; bottoms &= bottoms - 1 {
		bottom := bottoms.lowest()
		if rest, ok := (l - run(bottom, length)).cutFrom(lengths[1:], nextFrom(lengths, bottom)); ok {
			return rest, true
		}
	}
	return l, false
}

// nextFrom places equally long tractors from the bottom up, so that no arrangement is tried twice.
func nextFrom(lengths []uint8, bottom int) int {
	if len(lengths) > 1 && lengths[1] == lengths[0] {
		return bottom
	}
	return 0
}

func (l ladder) holds(lengths []uint8) bool {
	_, ok := l.cut(lengths)
	return ok
}

// pairsOn picks the cards that make up a part of a hand's ladder.
func (r Referee) pairsOn(suited cards.Hand, part ladder) (picked cards.Hand) {
	for card := range suited.Pairs().Faces() {
		if shift := rungBits * r.Order.Height(card); part>>shift&(1<<rungBits-1) != 0 {
			picked, part = picked.Plus(cards.Copies(card, 2)), part-1<<shift
		}
	}
	return picked
}
