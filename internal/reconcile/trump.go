package reconcile

import (
	"tractor/engine/game"
	"tractor/internal/ops"
	"tractor/internal/table"
)

// oneRound reports whether two rounds agree in every fact, but for a trump that only one of them has. Either may be nil.
func oneRound(a, b *game.Round) bool {
	if a != nil && b != nil && (a.Trump == 0 || b.Trump == 0) {
		a, b = new(*a), new(*b)
		a.Trump, b.Trump = 0, 0
	}
	return sameRound(a, b)
}

// keepTrump remembers this phone's trump for an entry of the server's that is the same round.
func (r *runs) keepTrump(entry int, mine, theirs *game.Round) {
	if mine != nil && theirs.Trump == 0 && mine.Trump != 0 {
		r.ownTrumps[entry] = mine.Trump
	}
}

// addTrumps corrects the rounds that both phones entered, and whose trump only this one noted.
func (b *rebase) addTrumps() {
	for _, entry := range b.now.game.State.History() {
		trump := b.ownTrumps[entry.Version]
		if trump == 0 || entry.Round.Trump != 0 {
			continue
		}
		round, before := table.RequestFor(entry), *b
		round.Trump = trump
		err := b.addOn(ops.CorrectRound, entry.Number(), round)
		// No trump can be at odds with the initiator or the level, which must not change unasked.
		if err != nil || !oneRound(entry.Round, b.now.game.State.Entry(entry.Version).Round) {
			*b = before
			noted := *entry
			noted.Round = new(*entry.Round)
			noted.Round.Trump = trump
			b.aside = append(b.aside, tellEntry(&noted, b.now.game.Names, b.l))
		}
	}
}
