package sheets

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tractor/engine/cards"
	"tractor/engine/explain"
	"tractor/engine/game"
	"tractor/engine/refusal"
	"tractor/engine/rules"
)

// Ruleset is some house rules, as a rules column has them and in words.
type Ruleset struct{ Written, Said string }

// DescribeRules gives the preset, the number of decks, and whatever else differs from the preset.
func DescribeRules(r *rules.Rules, players int, l explain.Language) Ruleset {
	title, _ := l.Preset(r.Preset)
	said := []string{title, l.Say("sheet.decks", refusal.Args{"count": r.Decks})}
	for _, option := range ownOptions(r, players) {
		if name, _ := l.Option(option); option.Name != "decks" {
			said = append(said, l.Say("punctuation.field", refusal.Args{"field": name, "problem": l.OptionValue(option, option.Of(r))}))
		}
	}
	return Ruleset{writeRules(r, players), strings.Join(said, l.Say("separator.clauses", nil))}
}

// RulesKey is the same for rules that play the same, whichever preset they began as.
func RulesKey(r *rules.Rules) string {
	var values []string
	for _, option := range rules.Options() {
		values = append(values, optionText(option.Of(r)))
	}
	return strings.Join(values, " ")
}

// writeRules is the preset and what differs from it: "classic decks=3 must_play=J/A".
func writeRules(r *rules.Rules, players int) string {
	words := []string{string(r.Preset)}
	for _, option := range ownOptions(r, players) {
		words = append(words, option.Name+"="+optionText(option.Of(r)))
	}
	return strings.Join(words, " ")
}

// ownOptions is those that were set by hand, or are not the preset's.
func ownOptions(r *rules.Rules, players int) (own []rules.Option) {
	// A stored game keeps its values even if its preset has since changed.
	plain, err := rules.Resolve(rules.Choice{Preset: &r.Preset}.With("decks", r.Decks), players)
	usual, _ := rules.Resolve(rules.Choice{Preset: &r.Preset}, players)
	plain.Decks = usual.Decks
	for _, option := range rules.Options() {
		if err != nil || slices.Contains(r.ByHand, option.Name) || optionText(option.Of(r)) != optionText(option.Of(&plain)) {
			own = append(own, option)
		}
	}
	return own
}

func optionText(value any) string {
	levels, ok := value.([]cards.Rank)
	switch {
	case !ok:
		return fmt.Sprint(value)
	case len(levels) == 0:
		return "none"
	}
	words := make([]string, len(levels))
	for i, level := range levels {
		words[i] = level.String()
	}
	return strings.Join(words, "/")
}

var (
	ruleWord     = regexp.MustCompile(`[^\s,;、]+`)
	spacedEquals = regexp.MustCompile(` ?[=:] ?`)
	presetOf     = index(map[rules.Preset]spellings{
		rules.Classic: spell("classic|经典"), rules.Modern: spell("modern|现代"), rules.Tournament: spell("tournament|比赛"),
	})
)

func (o SheetOptions) choice() (rules.Choice, error) {
	if o.Rules == "" {
		return o.GroupRules, nil
	}
	choice, err := readRules(o.Rules)
	if err != nil {
		return choice, refusal.At("rules", err)
	}
	return choice, choice.Check()
}

func readRules(text string) (choice rules.Choice, err error) {
	for _, word := range ruleWord.FindAllString(spacedEquals.ReplaceAllString(game.NameKey(text), "="), -1) {
		if preset, ok := presetOf[word]; ok {
			choice.Preset = &preset
		} else if !setOption(&choice, word) {
			return choice, refusal.Invalid("", "sheet.rules", refusal.Args{"value": word, "choices": rules.Presets()})
		}
	}
	return choice, nil
}

func setOption(choice *rules.Choice, word string) bool {
	name, text, _ := strings.Cut(word, "=")
	option, ok := rules.Lookup(name)
	if !ok || text == "" {
		return false
	}
	value, err := option.Parse(strings.Trim(text, `"`))
	if err == nil {
		*choice = choice.With(name, value)
	}
	return err == nil
}
