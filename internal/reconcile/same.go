package reconcile

import (
	"bytes"
	"slices"
	"time"

	"tractor/engine/game"
	"tractor/internal/table"
)

// dropSame takes the moves that the server already has out of mine. It returns their ids, and the version that both then share.
func (r *runs) dropSame(log *serverLog, since int) (ids []string, shared int) {
	moves := r.moves()
	if last := len(moves) - 1; last >= 0 && moves[last].request.isAgain() {
		moves = moves[:last]
	}
	same, shared := 0, since
	for same < len(moves) && shared < len(log.events) && moves[same].same(log.events[shared], log.names[shared+1]) {
		r.keepTrump(shared+1, moves[same].event.Round, log.events[shared].Round)
		same, shared = same+1, shared+1
	}
	// The two may also have come to one game by different ways, as when a typo was corrected on one of them.
	if same < len(moves) && shared < len(log.events) && r.endsAlike(moves) {
		same, shared = len(moves), len(log.events)
		clear(r.ownTrumps)
		theirs := r.server.game.State.History()
		for i, mine := range moves[same-1].after.game.State.History() {
			r.keepTrump(theirs[i].Version, mine.Round, theirs[i].Round)
		}
	}
	r.mine = slices.DeleteFunc(r.mine, func(s step) bool {
		dropped := !s.request.isNote() && len(ids) < same
		if dropped {
			ids = append(ids, s.request.ID)
		}
		return dropped
	})
	return ids, shared
}

// known reports whether all that a move did is in its event.
func (s step) known() bool {
	round := s.round()
	lostPlays := round != nil && round.Tracked && s.request.Seen.Plays > 0 && s.event.Round != nil && s.event.Round.Tracked == nil
	return s.err == nil && !lostPlays && !s.request.isAgain()
}

// same reports whether a move made an event in every fact but its time, and a new round's trump. names is those after that event.
func (s step) same(theirs game.Event, names game.Names) bool {
	mine, newcomers := s.event, len(s.before.game.Names)
	isNew := mine.Kind != game.Corrected
	return s.known() && mine.Kind == theirs.Kind && mine.Target == theirs.Target && mine.Reason == theirs.Reason &&
		alike(mine.Round, theirs.Round, isNew) && sameJSON(mine.Change, theirs.Change) && sameJSON(mine.Refits, theirs.Refits) &&
		len(s.after.game.Names) == len(names) && slices.EqualFunc(s.after.game.Names[newcomers:], names[newcomers:], sameName)
}

func sameName(a, b string) bool { return game.NameKey(a) == game.NameKey(b) }

func (r *runs) endsAlike(moves []step) bool {
	mine, theirs := moves[len(moves)-1].after.game, r.server.game
	return !slices.ContainsFunc(moves, func(s step) bool { return !s.known() }) &&
		mine.State.Ending() == theirs.State.Ending() && slices.EqualFunc(mine.Names, theirs.Names, sameName) &&
		slices.EqualFunc(mine.State.History(), theirs.State.History(), func(a, b *game.Entry) bool {
			return a.Reason == b.Reason && alike(a.Round, b.Round, a.Version > r.base.State.Version()) && sameJSON(a.Change, b.Change)
		})
}

// alike lets a new round lack its trump on one phone. In an older round, someone may have taken it away on purpose.
func alike(a, b *game.Round, isNew bool) bool { return sameRound(a, b) || isNew && oneRound(a, b) }

// sameRound leaves out the time, which two phones never share. Either round may be nil.
func sameRound(a, b *game.Round) bool {
	if a == nil || b == nil {
		return a == b
	}
	facts := func(round game.Round) game.Round { round.EndedAt = time.Time{}; return round }
	return sameJSON(facts(*a), facts(*b))
}

func sameJSON(a, b any) bool {
	first, firstErr := table.Encode(a)
	second, secondErr := table.Encode(b)
	return firstErr == nil && secondErr == nil && bytes.Equal(first, second)
}
