package api

import (
	"fmt"
	"strings"
	"testing"
)

const ownTable = `[{"from": 0, "winner": "offense", "levels": 2}, {"from": 50, "winner": "offense", "levels": 1}, {"from": 100, "winner": "defense", "levels": 1}]`

func TestRulingsOnWideSetsNameTheCards(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const legal, illegal = "Legal. A triple of hearts was led. ", "Not legal. A triple of hearts was led. "
	for _, c := range []struct{ rules, lead, hand, play, want string }{
		{`"decks": 3`, "KH KH KH", "4H 7H 7H 9H", "4H 7H 9H", illegal + "You hold no triple, but you hold 7♥ 7♥, so you must play it."},
		{`"decks": 3`, "KH KH KH", "4H 4H 4H 9H", "4H 4H 9H", illegal + "You hold 4♥ 4♥ 4♥, so you must play it."},
		{`"decks": 3`, "KH KH KH", "4H 4H 7H 7H 9H", "4H 7H 9H", illegal + "You hold no triple, but you hold 7♥ 7♥ 4♥ 4♥, so you must play a pair from those."},
		{`"decks": 3`, "KH KH KH", "4H 4H 9H", "4H 4H 9H", legal + "You played a pair, as you had to."},
		{`"decks": 3`, "KH KH KH", "4C 5C 6C", "4C 5C 6C", legal + "You hold no hearts, so any cards will do."},
		{`"decks": 4`, "KH KH KH KH", "3H 4H 5H 7H 7H", "3H 4H 5H 7H", "You hold no quadruple or triple, but you hold 7♥ 7♥, so you must play it."},
		{`"decks": 3`, "KH KH KH QH QH QH", "3H 3H 3H 5H 7H 7H 9H 9H", "3H 3H 3H 5H 7H 9H", "A tractor of triples in hearts was led. You hold 9♥ 9♥ 7♥ 7♥ 3♥ 3♥ 3♥, so you must play a triple and a pair from those."},
		{`"decks": 3, "break_sets": false`, "KH KH", "4H 4H 4H 7H 9H", "7H 9H", `At this table you need not break 4♥ 4♥ 4♥, since no set that wide was led. The house rule "Breaking a wider set" decides this`},
		{`"twos_trump": true`, "KH", "2H 9H", "2H", "Every 2 is a trump at this table, so 2♥ is not one of the hearts."},
	} {
		body := fmt.Sprintf(`{"trump": "S", "level": "8", "lead": %q, "hand": %q, "play": %q, "rules": {%s}}`, c.lead, c.hand, c.play, c.rules)
		if got := s.call("POST", "/referee/follow", "", body).is(200).text("explanation"); !strings.Contains(got, c.want) {
			t.Errorf("%s on %s: %s", c.play, c.lead, got)
		}
		if a := s.call("POST", "/referee/follow", "", body, "Accept-Language", "zh").is(200); unworded.Match(a.body) {
			t.Errorf("%s", a.body)
		}
	}
	s.call("POST", "/referee/lead", "", `{"trump": "S", "level": "2", "cards": "9H 9H", "rules": {"decks": 1}}`).refused(422, "impossible_cards", "one deck holds only one")
	s.call("POST", "/referee/order", "", `{"trump": "S", "level": "5", "rules": {"twos_trump": true}}`).is(200,
		"rule", "order.twos", "trumps.4", "2S", "trumps.5", "2H 2D 2C", "plain.#", 11)
}

func TestSevenPlayersCallAThirdCopyAndATripleTakesTheStack(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(`"players": ["Mei", "Jun", "Ana", "Bo", "Kit", "Lev", "Yun"], "rules": {"decks": 3, "stack_size": 141, "stack_multiplier": "per_unit"}`)
	g.get("").is(200, "next.copies", list("first", "second", "third", "other"), "next.multipliers.*.lead", list("single", "pair", "triple", "throw"))
	g.do("PATCH", "/progress", `{"round": 1, "calls": [{"card": "AH", "which": "fourth"}]}`).refused(422, "invalid_value", "third")
	g.do("POST", "/tracking", `{"round": 1, "bids": [{"by": "Jun", "cards": "BJ BJ"}, {"by": "Mei", "cards": "2S 2S 2S"}], "calls": [{"card": "AH", "which": "third"}]}`).is(201)
	for _, pile := range list("3H 3H 3H", "AH AH 4H", "AH 5H 6H", "KH KH KH", "7H 8H 9H", "7H 8H 9H", "7H 8H 9H") {
		g.do("POST", "/tracking/plays", `{"cards": "`+pile+`"}`).is(201)
	}
	g.do("POST", "/referee/partner", `{}`).is(200, "partner", "p3")
	g.get("/progress").is(200, "partners", list("p3"), "result.last_trick.lead", "triple", "result.defense_points", 35)
	g.play(`"initiator": "Mei", "partners": ["Ana"], "defense_points": 35, "last_trick": {"won_by": "defense", "stack_points": 15, "lead": "triple"}`).is(201,
		"last_round.defense_score", 125, "last_round.winner", "defense")
}

func TestATableScoresByItsOwnBands(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	g := s.open(four + `, "rules": {"score_table": ` + ownTable + `, "direction": "counter_clockwise"}`)
	g.get("").is(200, "next.bands.*.to", list[any](45, 95, nil))
	g.play(`"initiator": "Mei", "defense_points": 45`).is(201, "last_round.levels", 2, "last_round.win", "rout")
	g.play(`"defense_points": 95`).is(201, "last_round.winner", "offense", "last_round.win", "held")

	sheet := string(s.call("GET", "/groups/"+g.group+"/rounds.csv", g.viewer, "").body)
	if !strings.Contains(sheet, "direction=counter_clockwise score_table=0-offense-2/50-offense-1/100-defense-1") {
		t.Errorf("the sheet is %s", sheet)
	}
	s.call("POST", "/groups/"+g.group+"/sheets?dry_run=true&skip_known=false", g.scorer, sheet, "Content-Type", "text/csv").is(200,
		"games.0.rules.score_table.*.from", list(0, 50, 100), "games.0.players.0.level", "5")
	g.do("POST", "/changes", `{"rules": {"preset": "classic"}}`).is(201, "next.bands.#", 7, "rules.direction", "clockwise")

	row := func(from any, winner string, levels any) string {
		return fmt.Sprintf(`{"from": %v, "winner": %q, "levels": %v}`, from, winner, levels)
	}
	first, last := row(0, "offense", 1), row(80, "defense", 0)
	for field, rows := range map[string][]string{
		"":           {first},
		"[0].from":   {row(5, "offense", 1), last},
		"[1].from":   {first, row(42, "offense", 1), last},
		"[2].from":   {first, last, row(80, "defense", 1)},
		"[0].winner": {row(0, "defense", 1), last},
		"[1].winner": {first, row(80, "offense", 1)},
		"[2].winner": {first, last, row(100, "offense", 1), row(120, "defense", 1)},
		"[0].levels": {row(0, "offense", 14), last},
		"[1].levels": {first, row(80, "defense", "null")},
	} {
		s.call("POST", "/house-rules", "", `{"rules": {"score_table": [`+strings.Join(rows, ",")+`]}}`).is(422, "field", "rules.score_table"+field)
	}
	s.call("POST", "/house-rules", "", `{"rules": {"score_table": [{"from": 0, "to": 35}]}}`).is(422, "code", "unknown_field", "field", "rules.score_table[0].to")
}

func TestBandsBelongToTheDecksThatTheyWereGivenWith(t *testing.T) {
	t.Parallel()
	const own = `"score_table": [{"from": 0, "winner": "offense", "levels": 1}, {"from": 125, "winner": "defense", "levels": 1}]`
	s := newSite(t)
	for field, bands := range map[string]string{"rules.score_table": own, "rules.band": `"band": 65`} {
		g := s.open(four + `, "rules": {"decks": 3, ` + bands + `}`)
		g.change(`"rules": {"decks": 2}`).refused(422, "missing_field", field, "3 decks")
		g.change(`"rules": {"decks": 3, "twos_trump": true}`).is(201)
		g.change(`"rules": {"decks": 4, `+bands+`}`).is(201, "rules.decks", 4)
		g.change(`"rules": {"preset": "classic", "decks": 2}`).is(201, "rules.band", 40)
		g.another(four+`, "rules": {"decks": 2}`).play(`"initiator": "Mei", "defense_points": 120`).is(201, "last_round.winner", "defense")
	}
}

func TestAGroupThatAlwaysCallsPartnersStillDoesWhenASixthJoins(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four + `, "rules": {"partnership": "called"}`).another(five)
	g.change(`"join": ["Lev"]`).is(201, "rules.partnership", "called", "teams.#", 0)
}
