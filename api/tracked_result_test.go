package api

import (
	"strings"
	"testing"
)

const (
	spades = `{"round": 1, "initiator": "Mei", "trump": "S"}`
	// With hands of two cards, the defense takes 20 and then a stack of 180.
	twoCards = four + `, "rules": {"stack_size": 100}`
	captured = "3H,KH,4H,5H,AD,3D,4D,5D"
	// Bo's 7♣, the fourth play, is a renege that the eighth proves.
	renege = "AH,5H,KH,7C,AH,3H,6H,4H"
)

func tracked(t *testing.T, members, plays string) testGame {
	g := newSite(t).open(members)
	g.do("POST", "/tracking", spades).is(201)
	g.plays(plays)
	return g
}

func TestEveryWayOfSavingStartsFromTheTrackedResult(t *testing.T) {
	t.Parallel()
	for _, stop := range []bool{false, true} {
		g := tracked(t, twoCards, captured)
		result := g.get("/progress").is(200, "result.defense_points", 20, "result.last_trick.stack_points", 180).at("result")
		g.get("/tracking").is(200, "offer", result, "progress.result", result)
		if stop {
			result = g.do("DELETE", "/tracking", "").is(200, "tracked", false).at("result")
		}
		g.restart()
		for body, score := range map[string]int{
			toJSON(result):                  380,
			`{"round": 1, "tracked": true}`: 380,
			`{"round": 1, "tracked": true, "initiator": "Mei", "fine_points": -10}`:   370,
			`{"round": 1, "tracked": true, "initiator": "Mei", "defense_points": 20}`: 20,
		} {
			g.do("POST", "/rounds/preview", body).is(200, "last_round.defense_score", score)
		}
		g.do("POST", "/rounds", `{"round": 1, "tracked": true, "initiator": "Jun"}`).refused(422, "missing_field", "defense_points")
		for range 2 {
			g.do("POST", "/rounds", `{"round": 1, "tracked": true}`, "Idempotency-Key", "a-retried-save-of-round-1").is(201, "last_round.defense_score", 380, "last_round.tracked", !stop)
		}
		g.get("/progress").is(200, "result", nil)
		g.guarded("DELETE", "/rounds/1", "").is(200)
		g.get("/progress").is(200, "result", result)
		g.do("DELETE", "/tracking", "")
		g.do("PATCH", "/progress", `{"round": 1, "clear": ["result"]}`).is(200, "result", nil, "defense_points", 20)
	}
}

func TestAForfeitIsAgainstTheSideThatItsPlayerTurnsOutToBeOn(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(five)
	g.do("POST", "/tracking", `{"round": 1, "initiator": "Mei", "trump": "S", "calls": [{"card": "AD", "which": "first"}]}`).is(201)
	g.plays("AH,5H,KH,7C,8H,AH,3H,6H,4H")
	g.do("POST", "/rounds", `{"round": 1, "tracked": true, "initiator": "Mei", "partners": []}`).refused(422, "missing_field", "defense_points")
	g.do("PUT", "/tracking/plays/4/decision", `{"choice": "forfeit"}`).is(200, "progress.forfeiter", "p4")
	for range 2 {
		g.do("POST", "/rounds/preview", `{"round": 1, "tracked": true}`).refused(422, "missing_field", "partners")
		g.do("POST", "/rounds/preview", `{"round": 1, "tracked": true, "partners": ["Ana"]}`).is(200, "last_round.forfeit", "defense")
		g.do("POST", "/rounds/preview", `{"round": 1, "tracked": true, "partners": ["Bo"]}`).is(200, "last_round.forfeit", "offense")
		g.do("DELETE", "/tracking", "")
	}
}

func TestAHandCountIsNeitherLostNorCountedTwice(t *testing.T) {
	t.Parallel()
	for plays, want := range map[string]int{
		"":                         25,
		"3H,KH,4H,6H":              25,
		"KH,AH,10H,5H":             25,
		"AH,KH,KH,10H":             25,
		"KH,AH,10H,5H,AD,KD,5D,3D": 40,
	} {
		g := newSite(t).open(four)
		g.do("PATCH", "/progress", `{"round": 1, "take": {"id": "a", "points": 25}}`).is(200)
		g.do("POST", "/tracking", spades).is(201, "progress.defense_points", 25)
		if plays != "" {
			g.plays(plays).is(201, "progress.defense_points", want)
		}
		g.restart()
		g.do("DELETE", "/tracking", "").is(200, "defense_points", want)
		g.do("PATCH", "/progress", `{"round": 1, "take": {"id": "b", "points": 5}}`).is(200, "defense_points", want+5)
	}

	g := newSite(t).open(twoCards)
	g.do("PATCH", "/progress", `{"round": 1, "take": {"id": "a", "points": 25}}`).is(200)
	g.do("POST", "/tracking", spades).is(201)
	g.plays(captured).is(201, "offer.defense_points", 20)
	g.do("DELETE", "/tracking/plays/1", "").is(200, "progress.defense_points", 25, "progress.result", nil)
	g.do("PATCH", "/progress", `{"round": 1, "take_back": "a"}`).is(200, "defense_points", 0)
}

func TestNotedPartnersAndFinesOutlastTracking(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(five)
	g.do("PATCH", "/progress", `{"round": 1, "initiator": "Mei", "trump": "S", "partners": ["Ana"], "calls": [{"card": "AD", "which": "first"}]}`).is(200)
	for _, earlier := range []int{0, -10} {
		g.do("POST", "/tracking", `{"round": 1}`).is(201, "progress.partners", list("p3"), "progress.fine_points", earlier)
		g.plays("AH,5H,KH,7C,8H,AH,3H,6H,4H")
		g.do("PUT", "/tracking/plays/4/decision", `{"choice": "fine", "points": 10}`).is(200)
		g.do("DELETE", "/tracking", "").is(200, "partners", list("p3"), "fine_points", -10)
	}
}

func TestAMendThatChangesAWinnerIsAChoice(t *testing.T) {
	t.Parallel()
	const plays = "QH,5H,3H,4H,AD,3D,4D,5D,9C,10C,JC"
	g := tracked(t, four, plays)
	g.do("POST", "/tracking/plays/2/preview", `{"cards": "6H"}`).is(200, "needs_choice", false, "options.*.shifts.#", list(0, 0))
	g.do("POST", "/tracking/plays/2/preview", `{"cards": "6H 7H"}`).refused(422, "impossible_cards")
	g.do("POST", "/tracking/plays/9/preview", `{"cards": "9C 9C"}`).is(200, "needs_choice", false, "options.0.shifts.*.to", list[any](nil, nil))
	g.do("POST", "/tracking/plays/2/preview", `{"cards": "KH"}`).is(200, "needs_choice", true, "options.*.keep", list("players", "order"),
		"options.0.shifts.#", 0, "options.0.explanation", list("Trick 2: Jun leads 3♦, in place of Mei."),
		"options.1.shifts.*.to", list("p2", "p3", "p4", "p1", "p2", "p3", "p4"), "options.1.explanation.1", "Trick 2: 3♦ goes from Jun to Ana.")
	g.do("PUT", "/tracking/plays/2", `{"cards": "KH", "keep": "both"}`).refused(422, "invalid_value", "keep")
	g.do("PUT", "/tracking/plays/2", `{"cards": "KH", "keep": "players"}`).is(200, "tricks.1.plays.*.cards", list("3D", "4D", "5D", "AD"), "tricks.1.winner", "p1", "tricks.2.plays.#", 3)

	g = tracked(t, four, plays)
	g.do("PUT", "/tracking/plays/2", `{"cards": "KH", "keep": "order"}`).is(200, "tricks.1.plays.*.cards", list("AD", "3D", "4D", "5D"), "tricks.1.winner", "p2")
	// Bo takes the second trick, and has yet to play in the third.
	g = tracked(t, four, plays)
	g.do("POST", "/tracking/plays/8/preview", `{"cards": "5S"}`).is(200, "options.0.shifts.*.to", list[any](nil, nil, nil))
	g.do("PUT", "/tracking/plays/6", `{"cards": "5S", "keep": "players"}`).is(200, "tricks.2.plays.*.cards", list("10C", "JC"), "turn.player", "p4")
}

func TestAMendedTrumpKeepsCardsAndDecisionsWithTheirPlayers(t *testing.T) {
	t.Parallel()
	// Jun ruffs the first trick if clubs are trumps. Mei's throw fails in the second, where Bo reneges.
	g := tracked(t, four+`, "rules": {"preset": "tournament"}`, "AH,3C,4H,5H")
	g.do("POST", "/tracking/plays", `{"cards": "AD QD", "led": "QD"}`).is(201, "seats.0.fines", 10)
	g.plays("3D,KD,6H,9D,4D,AD,5D")
	g.do("PUT", "/tracking/plays/8/decision", `{"choice": "fine", "points": 20}`).is(200)
	g.do("POST", "/tracking/preview", `{"round": 1, "trump": "C"}`).is(200, "needs_choice", true,
		"options.0.explanation.1", "Trick 2: Mei no longer leads, so the attempt to lead A♦ Q♦ is forgotten, with any fine for it.")
	g.do("PATCH", "/progress", `{"round": 1, "trump": "C", "keep": "players"}`).is(200, "fine_points", -20)
	g.get("/tracking").is(200, "tricks.1.plays.*.cards", list("3D", "KD", "6H", "QD"), "findings.*.play", list(7), "findings.0.decision.points", 20)
}

func TestADecisionLapsesWithItsFinding(t *testing.T) {
	t.Parallel()
	for name, lapse := range map[string]func(g testGame){
		"mend":      func(g testGame) { g.do("PUT", "/tracking/plays/8", `{"cards": "8C"}`).is(200); g.plays("QH,7H,8H,9H") },
		"take back": func(g testGame) { g.do("DELETE", "/tracking/plays/8", "").is(200); g.plays("4H") },
		"other proof": func(g testGame) {
			g.plays("QH,7H,8H,9H").is(201, "findings.0.decision.choice", "play_on")
			g.do("PUT", "/tracking/plays/8", `{"cards": "8C"}`).is(200)
		},
		"trump": func(g testGame) {
			g.do("PUT", "/tracking/plays/5", `{"cards": "9D"}`).is(200, "findings.0.decision.choice", "play_on")
			g.do("PATCH", "/progress", `{"round": 1, "trump": "C", "keep": "order"}`).is(200)
			g.do("PATCH", "/progress", `{"round": 1, "trump": "S", "keep": "order"}`).is(200)
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := tracked(t, four, renege)
			g.do("PUT", "/tracking/plays/4/decision", `{"choice": "play_on"}`).is(200)
			g.do("PUT", "/tracking/plays/7", `{"cards": "JH"}`).is(200, "findings.0.decision.choice", "play_on")
			lapse(g)
			g.get("/tracking").is(200, "findings.0.play", 4, "findings.0.decision", nil)
		})
	}
}

// imported opens a copy of the group from its export, with one text in it replaced.
func (g testGame) imported(old, replacement string) testGame {
	g.t.Helper()
	export := string(g.inGroup("GET", "/export", "").body)
	if !strings.Contains(export, old) {
		g.t.Fatalf("the export lacks %s", old)
	}
	opened := g.call("POST", "/groups", "", strings.ReplaceAll(export, old, replacement)).is(201)
	copied := testGame{site: g.site, group: opened.text("group_id"), owner: opened.text("keys.owner"), scorer: opened.text("keys.scorer"), viewer: opened.text("keys.viewer")}
	copied.id = copied.inGroup("GET", "", "").text("unfinished.0.id")
	return copied
}

func TestStoredPlaysThatTheRefereeRefusesOnlyWarn(t *testing.T) {
	t.Parallel()
	g := tracked(t, twoCards, captured).imported(`"4D"`, `"4D 4D"`)
	g.restart()
	g.get("/progress").is(200, "warnings.#", 1, "defense_points", 20)
	g.get("/tracking").refused(409, "conflict", "no longer accepts")
	g.do("PATCH", "/progress", `{"round": 1, "trump": "H"}`).refused(409, "conflict", "no longer accepts")
	g.do("POST", "/rounds", `{"round": 1, "tracked": true}`).is(201, "last_round.defense_score", 380, "last_round.warnings.#", 1)

	copied := g.imported(`"4D 4D"`, `"4D 6D"`)
	copied.restart()
	copied.get("/rounds/1/replay").refused(409, "conflict", "Round 1 cannot be replayed", "as many cards")
	copied.guarded("PUT", "/rounds/1", `{"defense_points": 20}`).is(200, "last_round.warnings.#", 1)

	g.guarded("DELETE", "/rounds/1", "").is(200)
	g.do("DELETE", "/tracking", "").is(200, "warnings.#", 0, "result.last_trick.stack_points", 180)
}
