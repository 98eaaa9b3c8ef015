package game

import (
	"cmp"
	"slices"
)

// removal is a round that was taken out: the Versions of its entry, of the round before it, and of the event.
type removal struct{ round, previous, version int }

// followRemovals keeps the notes on the round that they are about, whose number a removal changes.
func (p *Progress) followRemovals(removals []removal) {
	for _, removed := range removals {
		if removed.version > p.After {
			p.Number = 0
		}
		if p.After == removed.round {
			p.After = removed.previous
		}
	}
}

// followSeats carries the notes through the changes of seats since they were made. If those
// changes were undone, it takes them straight to the seats as they now are.
func (p *Progress) followSeats(history []*Entry, now []Player) {
	since := len(history)
	for i := since - 1; i >= 0 && history[i].Change != nil; i-- {
		if slices.Equal(history[i].After.Seats, p.Seats) {
			break
		}
		if slices.Equal(history[i].Before.Seats, p.Seats) {
			since = i
			break
		}
	}
	for _, change := range history[since:] {
		p.handOver(change.After.Seats)
	}
	p.handOver(now)
}

// handOver gives the points and the part of a player who has got up to whoever takes over their
// hand. If nobody does, a defender's points stay with the defense.
func (p *Progress) handOver(seats []Player) {
	if slices.Equal(p.Seats, seats) {
		return
	}
	heir := heirs(p.Seats, seats)
	after := func(player Player) Player { return cmp.Or(heir[player], player) }
	var count []Taken
	for _, taken := range p.Taken {
		wasOffense := slices.Contains(p.Offense, taken.Player)
		if taken.Player = after(taken.Player); !slices.Contains(seats, taken.Player) {
			taken.Player = 0
		}
		if taken.Player != 0 || !wasOffense {
			count = append(count, taken)
		}
	}
	if p.Outcome != nil {
		p.Outcome = new(*p.Outcome)
		p.Outcome.Forfeiter = after(p.Outcome.Forfeiter)
	}
	p.Seats, p.Taken, p.Initiator, p.Partners, p.Offense = seats, count, after(p.Initiator), passedOn(p.Partners, heir), passedOn(p.Offense, heir)
}

func passedOn(players []Player, heir map[Player]Player) []Player {
	players = slices.Clone(players)
	for i, player := range players {
		players[i] = cmp.Or(heir[player], player)
	}
	return players
}

// heirs gives, for each player who gets up, who sits down in their place. At a table of another size, nobody does.
func heirs(before, after []Player) map[Player]Player {
	if len(before) != len(after) {
		return nil
	}
	heir, coming := map[Player]Player{}, without(after, before)
	for seat, player := range before {
		if !slices.Contains(after, player) && slices.Contains(coming, after[seat]) {
			heir[player], coming = after[seat], without(coming, after[seat:seat+1])
		}
	}
	for _, player := range without(before, after) {
		if heir[player] == 0 {
			heir[player], coming = coming[0], coming[1:]
		}
	}
	return heir
}

// handOver marks a change of seats that is made while points are being counted, so that whoever
// takes over the initiator's hand has the initiative too.
func (t *Table) handOver(change *Change, noted Progress) {
	heir := heirs(t.Seats, change.Seats)[noted.Initiator]
	if len(noted.Taken) == 0 || heir == 0 || change.Initiator != 0 {
		return
	}
	// The bid that was won may have been on a level that the heir is not the first defender on.
	if change.MidRound = true; !slices.Contains(t.change(change).Candidates(), heir) {
		change.Initiator = heir
	}
}
