package reconcile

import (
	"slices"

	"tractor/engine/explain"
	"tractor/engine/game"
	"tractor/engine/refusal"
	"tractor/internal/ops"
	"tractor/internal/table"
)

// twin is points that this phone counted, and the like of them that another counted meanwhile. They may be the same cards.
type twin struct {
	mine   step
	theirs game.Taken
}

// note is the request if it is a note on the deal or the count, and otherwise nil.
func (s step) note() *table.ProgressRequest {
	note, err := decoded[table.ProgressRequest](s.request.Body)
	if s.request.op() != ops.NoteProgress || err != nil {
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

// findTwin reports whether a note counts points whose like another phone has counted, and pairs the two.
func (b *rebase) findTwin(s step) bool {
	note := s.note()
	if b.addsTwins || note == nil || note.Take == nil || !b.apart[note.Take.ID] {
		return false
	}
	var player game.Player
	if here, err := decoded[table.ProgressRequest](b.request(s).Body); err == nil && here.Take != nil {
		player = b.now.game.Names.Lookup(here.Take.Player)
	}
	progress := b.now.progress()
	offense := b.now.game.State.Table().KnownOffense(progress.Progress)
	for _, theirs := range progress.Taken {
		// Points for the defense as a whole may be those that the other phone gave to one of its players.
		alike := theirs.Player == player ||
			(theirs.Player == 0 || player == 0) && !slices.Contains(offense, max(player, theirs.Player))
		if alike && theirs.Points == note.Take.Points && b.apart[theirs.ID] && slices.Contains(b.server.stored.Taken, theirs) &&
			!slices.ContainsFunc(b.twins, func(t twin) bool { return t.theirs.ID == theirs.ID }) {
			b.twins = append(b.twins, twin{s, theirs})
			return true
		}
	}
	return false
}

// tellTwins says what was counted only once, if anything was.
func (b *rebase) tellTwins() []string {
	points := 0
	for _, t := range b.twins {
		points += t.theirs.Points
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
	if len(twice.asideIDs) > len(once.asideIDs)-len(once.twins) {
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
