package sheets

import (
	"slices"
	"strconv"

	"tractor/engine/explain"
	"tractor/engine/game"
	"tractor/engine/refusal"
)

// checkOutcome compares a round with what its row says came of it. That catches a
// sheet that was scored by other rules, or counts the other side's points.
func (f *fold) checkOutcome(r *row) error {
	round := f.game.LastRound()
	forfeited := round.Round.Count.Forfeit != nil
	total, scored := parseInt(r.text(colScore))
	if scored && !forfeited && total != round.Score.Total {
		return r.refuse(colScore, "sheet.other_score", refusal.Args{"value": total, "score": round.Score.Total})
	}
	side := sideOf[wordKey(r.text(colWinner))]
	if side != "" && side != round.Score.Winner {
		return r.refuse(colWinner, "sheet.other_winner", refusal.Args{"value": r.text(colWinner)})
	}

	// The other columns have always been allowed to differ, so they only warn.
	compare := func(c column, agrees func(text string) bool, worked func() string) {
		if text := r.text(c); text != "" && !agrees(text) {
			f.sheet.doubts.add(TopicCheck, r.header.number(c), refusal.Invalid("", "doubt.differs",
				refusal.Args{"row": r.Number, "column": r.header.title(r.header.places[c]), "value": text, "worked": worked()}))
		}
	}
	number := func(c column, want int, excused bool) {
		compare(c, func(text string) bool { got, ok := parseInt(text); return excused || ok && got == want }, func() string { return strconv.Itoa(want) })
	}
	players := func(c column, want []game.Player, excused bool) {
		compare(c, func(text string) bool { return excused || len(f.side(text)) > 0 && allIn(f.side(text), want) },
			func() string { return writeList(f.names.List(want), explain.English) })
	}
	number(colScore, round.Score.Total, forfeited)
	number(colRise, round.Score.Levels, false)
	number(colOffensePoints, round.OffensePoints(), r.text(colPoints) == "" || forfeited)
	players(colWinner, round.Winners(), side != "")
	players(colDefenders, round.Defense(), false)
	compare(colAfter, func(text string) bool { return f.standsAt(text, round.After) },
		func() string { return writeLevels(round.After, f.names, explain.English) })
	return nil
}

func (f *fold) standsAt(text string, table *game.Table) bool {
	listed, err := readLevels(text)
	return err == nil && !slices.ContainsFunc(listed, func(s standing) bool {
		player := f.lookup(s.name)
		return !slices.Contains(table.Players, player) || table.Steps(player) != s.steps
	})
}
