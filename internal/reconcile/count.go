package reconcile

import (
	"maps"
	"slices"

	"tractor/engine/explain"
	"tractor/engine/game"
	"tractor/engine/refusal"
	"tractor/internal/ops"
	"tractor/internal/table"
)

// twins is points that two phones each counted while they were apart, and that may be the same cards.
type twins struct {
	// ids is those of this phone's. It is nil until they have been looked for.
	ids    map[string]bool
	mine   []step
	theirs []game.Taken
}

// note is the request if it is a note on the deal or the count, and otherwise nil.
func (s step) note() *table.ProgressRequest {
	if s.request.op() != ops.NoteProgress {
		return nil
	}
	note, err := decoded[table.ProgressRequest](s.request.Body)
	if err != nil {
		return nil
	}
	return note
}

// countedApart is the ids of the points that only one of the phones has, and has not taken back.
// It is nil for a phone that does not say which points it had.
func (r *runs) countedApart(had []string) map[string]bool {
	if had == nil {
		return nil
	}
	apart := map[string]bool{}
	for _, taken := range r.server.progress().Taken {
		apart[taken.ID] = true
	}
	for _, s := range r.mine {
		note := s.note()
		if note == nil {
			continue
		}
		delete(apart, note.TakeBack)
		if note.Take != nil {
			// The server has this phone's own points if only its answer was lost.
			apart[note.Take.ID] = !apart[note.Take.ID]
		}
	}
	for _, id := range had {
		delete(apart, id)
	}
	return apart
}

// findTwin reports whether a note counts points whose like another phone has counted.
func (b *rebase) findTwin(s step) bool {
	note := s.note()
	if b.addsTwins || note == nil || note.Take == nil || !b.apart[note.Take.ID] {
		return false
	}
	if b.twins.ids == nil {
		b.pairTwins(s.request.Seen.Round)
	}
	if b.twins.ids[note.Take.ID] {
		b.twins.mine = append(b.twins.mine, s)
	}
	return b.twins.ids[note.Take.ID]
}

// pairTwins first pairs taps of the same points, and then runs of taps that come to the same, as two of 5 and one of 10 do.
func (b *rebase) pairTwins(round int) {
	progress := b.now.progress()
	offense := b.now.game.State.Table().KnownOffense(progress.Progress)
	theirs := slices.DeleteFunc(slices.Clone(progress.Taken), func(t game.Taken) bool {
		return !b.apart[t.ID] || !slices.Contains(b.server.stored.Taken, t)
	})
	alikeOf := func(player game.Player) []game.Taken {
		return slices.DeleteFunc(slices.Clone(theirs), func(t game.Taken) bool {
			// Points for the defense as a whole may be those that the other phone gave to one of its players.
			alike := t.Player == player || (t.Player == 0 || player == 0) && !slices.Contains(offense, max(player, t.Player))
			return !alike || slices.Contains(b.twins.theirs, t)
		})
	}
	b.twins.ids = map[string]bool{}
	pair := func(mine, theirs []game.Taken) {
		for _, taken := range mine {
			b.twins.ids[taken.ID] = true
		}
		b.twins.theirs = append(b.twins.theirs, theirs...)
	}
	unpaired := map[game.Player][]game.Taken{}
	for _, mine := range b.takenApart(round) {
		alike := alikeOf(mine.Player)
		if i := slices.IndexFunc(alike, func(t game.Taken) bool { return t.Points == mine.Points }); i >= 0 {
			pair([]game.Taken{mine}, alike[i:i+1])
		} else {
			unpaired[mine.Player] = append(unpaired[mine.Player], mine)
		}
	}
	for _, player := range slices.Sorted(maps.Keys(unpaired)) {
		pair(equalRuns(unpaired[player], alikeOf(player)))
	}
}

// takenApart is the points that only this phone has counted in a round, with the ids that their players have here.
func (b *rebase) takenApart(round int) (taken []game.Taken) {
	for _, s := range b.mine {
		if s.request.Seen.Round != round || s.request.op() != ops.NoteProgress {
			continue
		}
		if note, err := decoded[table.ProgressRequest](b.request(s).Body); err == nil && note.Take != nil && b.apart[note.Take.ID] {
			taken = append(taken, game.Taken{ID: note.Take.ID, Player: b.now.game.Names.Lookup(note.Take.Player), Points: note.Take.Points})
		}
	}
	return taken
}

// equalRuns is the longest beginnings of two lists that come to the same points.
func equalRuns(a, b []game.Taken) (ofA, ofB []game.Taken) {
	lengths, sum := map[int]int{}, 0
	for i, taken := range b {
		sum += taken.Points
		lengths[sum] = i + 1
	}
	sum = 0
	for i, taken := range a {
		if sum += taken.Points; lengths[sum] > 0 {
			ofA, ofB = a[:i+1], b[:lengths[sum]]
		}
	}
	return ofA, ofB
}

// tellTwins says what was counted only once, if anything was.
func (b *rebase) tellTwins() []string {
	points := 0
	for _, taken := range b.twins.theirs {
		points += taken.Points
	}
	if points == 0 {
		return nil
	}
	return []string{b.l.Say("queue.counted_once", refusal.Args{"points": points})}
}

// countChoices asks whether the twins of a rebase are the same cards. They must be, if the decks do not hold the points twice.
func (r *runs) countChoices(once *rebase) (choices []ChoiceView, needed bool) {
	twice := r.newRebase()
	twice.addsTwins = true
	twice.makeBoth()
	if len(twice.asideIDs) > len(once.asideIDs)-len(once.twins.mine) {
		return []ChoiceView{once.view("count_once")}, false
	}
	return []ChoiceView{once.viewWithCount("count_once"), twice.viewWithCount("count_both")}, true
}

func (b *rebase) viewWithCount(choice string) ChoiceView {
	view, points := b.view(choice), b.now.game.State.Table().DefensePoints(b.now.progress().Progress)
	view.Notices = append(view.Notices, b.l.Say("queue.count", refusal.Args{"points": points}))
	return view
}

// tellTaken words points that were counted for a player or, for 0, the defense.
func tellTaken(round, points int, player game.Player, names game.Names, l explain.Language) string {
	if player != 0 {
		return l.Say("queue.points_for", refusal.Args{"round": round, "points": points, "name": names.Of(player)})
	}
	return l.Say("queue.points", refusal.Args{"round": round, "points": points})
}
