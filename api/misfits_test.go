package api

import "testing"

// upToJack has Mei's team on 9, entered as rising 1 where it really rose 2, and then winning again.
func upToJack(s *site) testGame {
	g := s.open(four + `, "start_levels": {"Mei": 9, "Ana": 9}, "rules": {"must_play": ["J"]}`)
	g.play(`"initiator": "Mei", "defense_points": 40`)
	g.play(`"defense_points": 40`)
	return g
}

func TestTheTableAnswersForRoundsThatNoLongerFit(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	g := upToJack(s)
	g.do("POST", "/rounds/1/preview", `{"defense_points": 20}`).is(200, "game.later.rounds", list(2), "game.later.continued", false,
		"game.later.explanation", "Round 2 no longer fits the rounds before it.",
		"game.later.answers.*.later_rounds", list("as_entered", "rework"), "game.later.answers.*.players.0.level", list("J", "Q"),
		"game.later.answers.1.explanation", list("Round 2: Ana initiates at J, won by Mei and Ana."))
	g.do("POST", "/rounds/1/preview", `{"defense_points": 45}`).is(200, "game.later", "absent")
	g.guarded("PUT", "/rounds/1", `{"defense_points": 20}`).is(200, "misfits", list(2), "later", "absent", "players.0.level", "J")
	g.guarded("PUT", "/rounds/2", `{"defense_points": 40, "later_rounds": "rework"}`).is(200, "misfits.#", 0, "players.0.level", "Q")

	g = upToJack(s)
	g.guarded("PUT", "/rounds/1", `{"defense_points": 20, "later_rounds": "as_entered"}`).is(200, "misfits.#", 0, "players.0.level", "J")
	s.restart()
	g.get("/rounds/2").is(200, "round.level", "10", "round.warnings.#", 0)
	g.do("POST", "/rounds/1/preview", `{"defense_points": 25}`).is(200, "game.later", "absent")
	g.do("POST", "/rounds/1/preview", `{"defense_points": 80}`).is(200, "game.later.rounds", list(2))
	g.guarded("PUT", "/rounds/2", `{"defense_points": 40, "bid_level": "J"}`).is(200, "players.0.level", "Q", "misfits.#", 0)

	g.guarded("PUT", "/rounds/1", `{"defense_points": 20, "later_rounds": "both"}`).refused(422, "invalid_value", "as_entered or rework")
	g.do("POST", "/rounds", `{"round": 3, "defense_points": 20, "later_rounds": "rework"}`).refused(422, "invalid_value", "later_rounds")
}

func TestWorkingRoundsOutAgainGivesThemToTheSideThatWasDue(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	g := upToJack(s)
	g.guarded("PUT", "/rounds/1", `{"defense_points": 80, "later_rounds": "rework"}`).is(200,
		"last_round.offense", list("p2", "p4"), "last_round.level", "2", "next.initiator", "p4").hasLevels("Mei 9, Jun 3, Ana 9, Bo 3")
	g.get("/log").is(200, "entries.3.explanation", "Round 1 was corrected. One other round was worked out again.")

	g = s.open(five)
	g.play(`"initiator": "Mei", "partners": ["Ana"], "defense_points": 40`)
	g.play(`"partners": ["Kit"], "defense_points": 40`)
	g.guarded("PUT", "/rounds/1", `{"partners": ["Bo"], "defense_points": 40, "later_rounds": "rework"}`).is(200,
		"last_round.initiator", "p4", "last_round.offense", list("p4", "p5")).hasLevels("Mei 3, Jun 2, Ana 2, Bo 4, Kit 3")
}

func TestUndoAndRedoTakeTheReworkedRoundsWithThem(t *testing.T) {
	t.Parallel()
	g := upToJack(newSite(t))
	g.play(`"defense_points": 120`)
	entered := g.get("/rounds").body
	same := func() {
		t.Helper()
		g.restart()
		if now := g.get("/rounds").body; string(now) != string(entered) {
			t.Errorf("the rounds are\n%s\nand were\n%s", now, entered)
		}
	}
	g.do("POST", "/insertions/preview", `{"round": 2, "defense_points": 80}`).is(200, "later.rounds", list(3),
		"later.answers.1.explanation", list("Round 3: Bo initiates at 2, won by Jun and Bo.", "Round 4: Jun initiates at 3, won by Mei and Ana."))
	g.guarded("POST", "/insertions", `{"round": 2, "defense_points": 80, "later_rounds": "rework"}`).is(201, "misfits.#", 0).hasLevels("Mei J, Jun 3, Ana J, Bo 3")
	g.guarded("POST", "/undo", "").is(200)
	same()
	g.guarded("POST", "/redo", "").is(200, "misfits.#", 0).hasLevels("Mei J, Jun 3, Ana J, Bo 3")

	g.do("POST", "/removals/preview", `{"round": 2}`).is(200, "later.rounds", list(2))
	g.guarded("POST", "/removals", `{"round": 2, "later_rounds": "rework", "reason": "Never played"}`).is(201, "next.round", 4, "redo.round", 2)
	same()
	g.get("/log").is(200, "entries.7.kind", "round_removed", "entries.7.reason", "Never played", "entries.7.before.defense_score", 80)
	g.guarded("POST", "/redo", "").is(200, "misfits.#", 0, "next.round", 5).hasLevels("Mei J, Jun 3, Ana J, Bo 3")
	g.guarded("POST", "/removals", `{"round": 5}`).refused(404, "not_found", "5")
}

func TestRemovingARoundKeepsTheCountOfTheOneBeingPlayed(t *testing.T) {
	t.Parallel()
	g := upToJack(newSite(t))
	g.do("PATCH", "/progress", `{"round": 3, "take": {"id": "a", "points": 25}}`).is(200)
	g.guarded("POST", "/removals", `{"round": 1}`).is(201, "misfits", list(1))
	g.get("/progress").is(200, "round", 2, "defense_points", 25)
	g.guarded("POST", "/removals", `{"round": 1}`).is(201)
	g.get("/progress").is(200, "round", 1, "defense_points", 25)

	g = upToJack(g.site)
	g.do("PATCH", "/progress", `{"round": 3, "take": {"id": "a", "points": 25}}`).is(200)
	g.play(`"defense_points": 25`)
	g.guarded("POST", "/removals", `{"round": 2}`).is(201)
	g.get("/progress").is(200, "round", 3, "defense_points", 0)
}

func TestAnUndoBringsBackNoTrackingThatACorrectionHasOutdated(t *testing.T) {
	t.Parallel()
	g := upToJack(newSite(t))
	g.do("POST", "/tracking", `{"round": 3, "trump": "S"}`).is(201)
	g.play(`"defense_points": 25`)
	g.guarded("PUT", "/rounds/2", `{"defense_points": 80}`).is(200)
	g.guarded("POST", "/undo", "").is(200)
	g.get("/progress").is(200, "tracked", false, "initiator", "p4")
}

func TestContinuedGamesFollowACorrectionOnlyIfTheTableSaysSo(t *testing.T) {
	t.Parallel()
	first := upToJack(newSite(t))
	first.wait(week)
	second := first.carryOn()
	second.play(`"defense_points": 40`).hasLevels("Mei Q, Jun 2, Ana Q, Bo 2")
	second.change(`"join": ["Kit"], "seats": ["Kit", "Jun", "Ana", "Bo"]`).is(201)
	third := second.carryOn()

	first.do("POST", "/rounds/2/preview", `{"defense_points": 120}`).is(200, "game.later.rounds.#", 0, "game.later.continued", true)
	first.guarded("PUT", "/rounds/2", `{"defense_points": 120, "later_rounds": "as_entered"}`).is(200)
	third.get("").hasLevels("Kit Q, Jun 2, Ana Q, Bo 2, Mei Q")

	third.do("POST", "/tracking", `{"round": 1, "trump": "S"}`).is(201)
	first.guarded("PUT", "/rounds/2", `{"defense_points": 120, "later_rounds": "rework"}`).refused(409, "conflict", "continued from this one")
	second.get("").is(200, "last_round.level", "J")
	third.do("DELETE", "/tracking", "").is(200)
	first.guarded("PUT", "/rounds/2", `{"defense_points": 120, "later_rounds": "rework"}`).is(200)
	first.restart()
	second.get("").is(200, "misfits.#", 0, "last_round.initiator", "p4", "last_round.level", "3")
	third.get("").is(200, "next.initiator", "p2").hasLevels("Kit 10, Jun 4, Ana 10, Bo 4, Mei 10")
	third.get("/log").is(200, "entries.1.kind", "restarted")
	first.inGroup("GET", "/standings", "").is(200, "players.*.name", list("Jun", "Bo", "Mei", "Ana"), "players.*.levels_gained", list(2, 2, 1, 1))
}

func TestASeatThatChangesHandsInMidRoundFixesNoInitiator(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	g.play(`"initiator": "Mei", "defense_points": 35`)
	g.do("PATCH", "/progress", `{"round": 2, "take": {"id": "a", "points": 10}}`).is(200)
	g.change(`"join": ["Eve"], "seats": ["Mei", "Jun", "Eve", "Bo"]`).is(201, "next.initiator", "p5")
	g.play(`"defense_points": 0`)
	g.guarded("PUT", "/rounds/1", `{"defense_points": 120, "later_rounds": "rework"}`).is(200, "last_round.initiator", "p2").hasLevels("Mei 2, Jun 6, Eve 2, Bo 6, Ana 2")

	g.guarded("POST", "/removals", `{"round": 1}`).is(201)
	g.guarded("POST", "/redo", "").is(200, "newest.kind", "round", "newest.round", 1)
}
