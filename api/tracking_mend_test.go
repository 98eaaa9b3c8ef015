package api

import "testing"

// tracking starts a round that Mei initiates with spades as trumps.
func (g testGame) tracking() testGame {
	g.do("POST", "/tracking", `{"round": 1, "initiator": "Mei", "trump": "S"}`).is(201)
	return g
}

func TestAnAutomaticSplitIsToldAndCanBeUndone(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four).tracking()
	g.plays("AD,3D,4D,5D")
	before := g.plays("AH AH KH,3H 4H 5H,6H 7H 8H")
	g.do("DELETE", "/tracking/plays/5/split", "").refused(404, "not_found", "Play 5")
	g.plays("3S 3S 4C").is(201, "tricks.1.plays.*.cards", list("AH AH"), "tricks.1.taken_back.*.by", list("p2", "p3", "p4"),
		"tricks.1.lead_ruling", "Mei's A♥ A♥ K♥ is split, so A♥ A♥ is led alone, with no fine. Bo's 3♠ 3♠ 4♣ showed it.")
	g.plays("3H 4H")
	g.restart()
	if after := g.do("DELETE", "/tracking/plays/5/split", "").is(200, "turn.player", "p4"); toJSON(after.at("tricks")) != toJSON(before.at("tricks")) {
		t.Errorf("undone, the tricks are %s", toJSON(after.at("tricks")))
	}

	// Ana's 8♥ has no copy left to go back to, so her play alone must be entered again.
	g.plays("3S 3S 4C")
	g.do("PUT", "/tracking/plays/2", `{"cards": "8H"}`).is(200)
	g.do("PUT", "/tracking/plays/3", `{"cards": "8H"}`).is(200)
	g.do("DELETE", "/tracking/plays/5/split", "").is(200, "tricks.1.plays.*.cards", list("AH AH KH", "5H 4H 3H"))
}

func TestTwoSwappedCardsAreMendedInOneStep(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four).tracking()
	g.plays("AH AH,KH 3H,5H 4H,KH 5H,AD,3D,4D,5D")
	g.do("PUT", "/tracking/plays/2", `{"cards": "5H 3H"}`).refused(422, "impossible_cards")
	g.do("PUT", "/tracking/plays/2", `{"cards": "5H 3H", "swap_with": 1}`).refused(422, "impossible_cards", "Play 1 is A♥ A♥")
	for _, other := range list("0", "2", "9") {
		g.do("PUT", "/tracking/plays/2", `{"cards": "5H 3H", "swap_with": `+other+`}`).refused(422, "invalid_value", "swap_with")
	}
	g.do("PUT", "/tracking/plays/2", `{"cards": "5H", "swap_with": 3}`).refused(422, "invalid_value", "swap_with")
	g.do("POST", "/tracking/plays/2/preview", `{"cards": "5H 3H", "swap_with": 3}`).is(200, "needs_choice", false)
	g.do("PUT", "/tracking/plays/2", `{"cards": "5H 3H", "swap_with": 3}`).is(200, "tricks.0.plays.*.cards", list("AH AH", "5H 3H", "KH 4H", "KH 5H"))

	g.plays("3C,4C")
	g.do("PUT", "/tracking/plays/6", `{"cards": "AD", "swap_with": 5}`).refused(422, "missing_field", "keep")
	g.do("PUT", "/tracking/plays/6", `{"cards": "AD", "swap_with": 5, "keep": "order"}`).is(200, "tricks.1.winner", "p2", "tricks.2.plays.*.player", list("p2", "p3"))
}

func TestAMendThatChangesALeaderNeedsKeep(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four).tracking()
	g.plays("QH,5H,3H,7C")
	g.do("PUT", "/tracking/plays/2", `{"cards": "KH"}`).is(200, "turn.player", "p2")
	before := g.plays("AD,3D")
	g.do("PUT", "/tracking/plays/2", `{"cards": "5H"}`).refused(422, "missing_field", "keep", "players", "order")
	g.do("PATCH", "/progress", `{"round": 1, "trump": "C"}`).refused(422, "missing_field", "keep")
	g.do("PATCH", "/progress", `{"round": 1, "initiator": "Jun"}`).refused(422, "missing_field", "keep")
	g.get("/tracking").is(200, "version", before.at("version"))
	g.do("PUT", "/tracking/plays/2", `{"cards": "AH"}`).is(200, "tricks.1.plays.*.player", list("p2", "p3"))
	g.do("PATCH", "/progress", `{"round": 1, "trump": "D"}`).is(200)
}

func TestAFindingWarnsInTheRoundInProgressUntilItIsDecided(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four).tracking()
	g.plays("AH,5H,KH,7C,AH,3H,6H").is(201, "progress.warnings.#", 0)
	g.plays("4H")
	g.get("/progress").is(200, "warnings", list("A tracked play is against the rules, and the table has yet to decide on it. Trick 2: Bo plays 4♥, but played 7♣ on the heart lead in trick 1."))
	g.do("PUT", "/tracking/plays/4/decision", `{"choice": "play_on"}`).is(200, "progress.warnings.#", 0)
}
