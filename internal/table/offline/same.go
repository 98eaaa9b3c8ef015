package offline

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
		same, shared = same+1, shared+1
	}
	// The two may also have come to one game by different ways, as when a typo was corrected on one of them.
	if same < len(moves) && shared < len(log.events) && r.endsAlike(moves) {
		same, shared = len(moves), len(log.events)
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

// same reports whether a move made an event in every fact but its time. names is those after that event.
func (s step) same(theirs game.Event, names game.Names) bool {
	mine, newcomers := s.event, len(s.before.game.Names)
	return s.known() && mine.Kind == theirs.Kind && mine.Target == theirs.Target && mine.Reason == theirs.Reason &&
		sameRound(mine.Round, theirs.Round) && sameJSON(mine.Change, theirs.Change) && sameJSON(mine.Refits, theirs.Refits) &&
		len(s.after.game.Names) == len(names) && slices.EqualFunc(s.after.game.Names[newcomers:], names[newcomers:], sameName)
}

func sameName(a, b string) bool { return game.NameKey(a) == game.NameKey(b) }

func (r *runs) endsAlike(moves []step) bool {
	mine, theirs := moves[len(moves)-1].after.game, r.server.game
	return !slices.ContainsFunc(moves, func(s step) bool { return !s.known() }) &&
		mine.State.Ending() == theirs.State.Ending() && slices.EqualFunc(mine.Names, theirs.Names, sameName) &&
		slices.EqualFunc(mine.State.History(), theirs.State.History(), func(a, b *game.Entry) bool {
			return a.Reason == b.Reason && sameRound(a.Round, b.Round) && sameJSON(a.Change, b.Change)
		})
}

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
