package service

import (
	"context"
	"slices"

	"tractor/engine/game"
	"tractor/engine/refusal"
	"tractor/engine/rules"
	"tractor/internal/sheets"
)

// enoughForAHabit keeps one night's experiment from becoming a table's usual rules.
const enoughForAHabit = 2

// doubtRules asks about a game that has the group's rules for want of any other, unless they are its table's usual ones.
func (in *sheetImport) doubtRules(ctx context.Context, imported sheets.Imported) error {
	if imported.Assumed == nil || in.aboutRules != nil {
		return nil
	}
	games, err := in.candidates(ctx, in.people.known(imported.Table))
	if err != nil {
		return err
	}
	usual, err := usualRules(games, imported.Table)
	if err != nil || sheets.RulesKey(usual) == sheets.RulesKey(imported.Assumed) {
		return err
	}
	players := len(imported.Table)
	choices := []sheets.Ruleset{sheets.DescribeRules(usual, players, in.Language), sheets.DescribeRules(imported.Assumed, players, in.Language)}
	doubt := sheets.About(sheets.TopicRules, 0,
		refusal.Invalid("", "doubt.rules", refusal.Args{"row": imported.FirstRow, "usual": choices[0].Said, "rules": choices[1].Said}))
	doubt.Choices, in.aboutRules = choices, []*sheets.Doubt{doubt}
	return nil
}

// usualRules is those that most of a table's games began with, or else the default ones.
func usualRules(games []*knownGame, table game.Names) (*rules.Rules, error) {
	games = slices.DeleteFunc(slices.Clone(games), func(g *knownGame) bool { return len(g.rounds) == 0 || g.seats != len(table) })
	counts := map[string]int{}
	for _, g := range games {
		if counts[g.rulesKey]++; counts[g.rulesKey] >= max(enoughForAHabit, len(games)/2+1) {
			return g.rules, nil
		}
	}
	plain, err := rules.Resolve(rules.Choice{}, len(table))
	return &plain, err
}
