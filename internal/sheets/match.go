package sheets

import (
	"strings"

	"tractor/engine/explain"
	"tractor/engine/game"
	"tractor/engine/refusal"
	"tractor/engine/rules"
)

var (
	verdictWords = map[game.Verdict]spellings{
		"":                 spell("score|按级数"),
		game.Walkover:      spell("walkover|弃权胜"),
		game.DoubleForfeit: spell("double_forfeit|双方弃权"),
		game.StruckOut:     spell("struck_out|作废"),
		game.Replaced:      spell("replaced|已重赛"),
	}
	verdictOf = index(verdictWords)
)

// writeMatch tells what decides a match, and is nil for any other game. A walkover names a player of the team that won.
func writeMatch(g *game.Game, names game.Names, l explain.Language) any {
	table, ruling := g.Table(), g.Ruling()
	switch {
	case table.Match() == nil:
		return nil
	case ruling.Verdict == game.Walkover:
		return verdictWords[ruling.Verdict].in(l) + ": " + names.Of(table.Lineup(ruling.Winner)[0])
	}
	return verdictWords[ruling.Verdict].in(l)
}

// matchOf is nil for a row of an ordinary game.
func matchOf(r *row, house *rules.Rules) *game.Match {
	if r.text(colMatch) == "" || house.Partnership != rules.Fixed {
		return nil
	}
	return &game.Match{}
}

// rule gives a match the ruling that its last row states.
func (f *fold) rule(r *row) error {
	text, table := r.text(colMatch), f.game.Table()
	if table.Match() == nil || text == "" {
		return nil
	}
	kind, name, _ := strings.Cut(text, ":")
	verdict, known := verdictOf[wordKey(kind)]
	winner := f.lookup(strings.TrimSpace(name))
	if !known || (verdict == game.Walkover) != (winner != 0) {
		return r.refuse(colMatch, "sheet.ruling", refusal.Args{"value": text, "choices": []string{"score", "walkover", "double_forfeit", "struck_out", "replaced"}})
	}
	event, err := f.game.Rule(game.Ruling{Verdict: verdict, Winner: table.Side(winner)})
	if event.Kind != "" {
		f.apply(event)
	}
	return err
}
