package sheets

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"tractor/engine/cards"
	"tractor/engine/explain"
	"tractor/engine/game"
	"tractor/engine/refusal"
	"tractor/engine/rules"
	"tractor/internal/sheets/grid"
)

const listSeparators = ",;/&+|，；、／\n"

// writeList puts several items in one cell, quoting those that could be misread.
func writeList(items []string, l explain.Language) string {
	written := make([]string, len(items))
	for i, item := range items {
		written[i] = item
		if key := wordKey(item); strings.ContainsAny(item, listSeparators+`"`) || isAlone[key] || isBlank[key] {
			written[i] = grid.Quote(item)
		}
	}
	return strings.Join(written, spellings{", ", "、"}.in(l))
}

var listItem = regexp.MustCompile(`\s*"((?:[^"]|"")*)"\s*|[^` + listSeparators + `]+`)

func readList(text string) (items []string) {
	for _, match := range listItem.FindAllStringSubmatch(text, -1) {
		item := strings.TrimSpace(match[0])
		if match[1] != "" {
			item = strings.ReplaceAll(match[1], `""`, `"`)
		}
		if item != "" {
			items = append(items, item)
		}
	}
	return items
}

// writeLevels lists everyone who has joined, seated or not.
func writeLevels(table *game.Table, names game.Names, l explain.Language) string {
	items := make([]string, len(table.Players))
	for i, player := range table.Players {
		steps := table.Steps(player)
		level := (cards.Two + cards.Rank(steps%game.Lap)).String()
		switch {
		case steps == game.Lap && table.Rules.PastAce == rules.Wins:
			level = ">A"
		case steps >= game.Lap:
			level += fmt.Sprintf(" (%d)", steps/game.Lap+1)
		}
		items[i] = names.Of(player) + ": " + level
	}
	return writeList(items, l)
}

// standing is one item of a list of levels.
type standing struct {
	name  string
	steps game.Steps
}

var levelItem = regexp.MustCompile(`^(.+?)[\s:：=]\s*(>A|\w+)(?: ?\(([1-9]\d{0,5})\))?$`)

func readLevels(text string) ([]standing, error) {
	var all []standing
	for _, item := range readList(text) {
		match := levelItem.FindStringSubmatch(item)
		if match == nil {
			return nil, refusal.Invalid("", "sheet.levels", refusal.Args{"value": item})
		}
		steps := game.Lap
		if match[2] != ">A" {
			level, err := cards.ParseRank(match[2])
			if err != nil {
				return nil, err
			}
			steps = game.StepsTo(level)
		}
		if lap, err := strconv.Atoi(match[3]); err == nil {
			steps += game.Steps(lap-1) * game.Lap
		}
		all = append(all, standing{match[1], steps})
	}
	return all, nil
}
