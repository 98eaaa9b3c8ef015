package api

import (
	"strings"
	"testing"
)

const (
	sixPlayers   = `"players": ["Mei", "Jun", "Ana", "Bo", "Kit", "Lev"]`
	sevenPlayers = `"players": ["Mei", "Jun", "Ana", "Bo", "Kit", "Lev", "Yun"]`
	eightPlayers = `"players": ["Mei", "Jun", "Ana", "Bo", "Kit", "Lev", "Yun", "Pia"]`
)

// ask puts a question to the game's referee with a viewer's key, and checks that it is worded in both languages.
func (g testGame) ask(kind, members string) (a answer) {
	g.t.Helper()
	for _, language := range list("zh", "en") {
		a = g.call("POST", "/games/"+g.id+"/referee/"+kind, g.viewer, "{"+members+"}", "Accept-Language", language)
		if unworded.Match(a.body) {
			g.t.Errorf("unworded: %s", a.body)
		}
	}
	a.what += " " + members
	return a
}

// noting notes something of the round in progress.
func (g testGame) noting(members string) testGame {
	g.t.Helper()
	g.do("PATCH", "/progress", `{"round": `+g.get("").text("next.round")+", "+members+"}").is(200)
	return g
}

func (a answer) explains(words string) {
	a.t.Helper()
	if got := a.text("explanation"); !strings.Contains(got, words) {
		a.t.Errorf("%s: %q lacks %q", a.what, got, words)
	}
}

func TestRulingsInsideAGame(t *testing.T) {
	t.Parallel()
	const (
		spades   = `"initiator": "Jun", "trump": "S"`
		withAna  = spades + `, "partners": ["Ana"]`
		otherAce = spades + `, "calls": [{"card": "AC", "which": "other"}]`
		twoCalls = spades + `, "calls": [{"card": "AC", "which": "first"}, {"card": "AD", "which": "first"}]`
		anyThrow = four + `, "rules": {"throws": "any"}`
		unequal  = four + `, "start_levels": {"Mei": "5", "Ana": "5"}`
		junLeads = `"leader": "Jun", "cards": "AH AH KH"`
		anaRuffs = `"plays": [{"by": "Jun", "cards": "AH AH KH"}, {"by": "Ana", "cards": "4S 4S 3D"}]`
	)
	s := newSite(t)
	for _, c := range []struct {
		name, game, notes, ask, question string
		want                             []any
		says                             string
	}{
		{"only opponents' hands are awaited", four, spades, "lead", junLeads, list[any]("verdict", "depends", "unseen", list("p3", "p1")), "hands of Ana and Mei are still"},
		{"a blank hand is not shown", four, spades, "lead", junLeads + `, "hands": {"Ana": "", "Mei": null}`, list[any]("verdict", "depends", "unseen.#", 2), ""},
		{"a teammate's hand is not needed", four, spades, "lead", junLeads + `, "hands": {"Ana": "3H", "p1": "4H"}`, list[any]("verdict", "stands", "hands.p3", "3H"), "No hand that was not shown"},
		{"one hand that splits settles it", four, spades, "lead", junLeads + `, "hands": {"Mei": "4S 4S"}`, list[any]("verdict", "split", "must_lead", "AH AH", "unseen.#", 0), "Mei has no hearts"},
		{"six in fixed teams", sixPlayers, spades, "lead", junLeads + `, "hands": {"Lev": "4S 4S", "Mei": "3H"}`, list[any]("verdict", "depends", "unseen", list("p3", "p5")), ""},
		{"eight in fixed teams", eightPlayers, spades, "lead", junLeads + `, "hands": {"Pia": "4S 4S", "Yun": "5S 5S"}`, list[any]("verdict", "split"), "Yun has no"},
		{"an unknown partner splits", five, spades, "lead", junLeads + `, "hands": {"Ana": "4S 4S"}`, list[any]("verdict", "split"), "every other player counts as an opponent"},
		{"a known partner does not", five, withAna, "lead", junLeads + `, "hands": {"Ana": "4S 4S", "Bo": "3H", "Kit": "4H", "Mei": "5H"}`, list[any]("verdict", "stands"), ""},
		{"nor does a fellow defender", five, withAna, "lead", `"leader": "Kit", "cards": "AH AH KH", "hands": {"Mei": "4S 4S"}`, list[any]("verdict", "depends", "unseen", list("p2", "p3")), ""},
		{"a lone initiator is the only opponent", five, spades + `, "partners": []`, "lead", `"leader": "Kit", "cards": "AH AH KH", "hands": {"Jun": "3H"}`, list[any]("verdict", "stands"), ""},
		{"one partner of two is not enough", sevenPlayers, twoCalls + `, "partners": ["Ana"]`, "lead", junLeads + `, "hands": {"Ana": "4S 4S"}`, list[any]("verdict", "split"), "not known yet"},
		{"both partners are", sevenPlayers, twoCalls + `, "partners": ["Ana", "Yun"]`, "lead", junLeads + `, "hands": {"Ana": "4S 4S"}`, list[any]("verdict", "depends", "unseen.#", 4), ""},
		{"a teammate can fail a throw", anyThrow, spades, "lead", `"leader": "Jun", "cards": "AH QH", "hands": {"Ana": "3H", "Mei": "4H"}`, list[any]("verdict", "depends", "unseen", list("p4")), "hand of Bo is"},
		{"no unseen card beats this throw", anyThrow, spades, "lead", junLeads, list[any]("verdict", "stands"), ""},
		{"the leader holds the card that would", anyThrow, spades, "lead", `"leader": "Jun", "cards": "AH KH", "hands": {"Jun": "AH AH KH"}`, list[any]("verdict", "stands"), ""},
		{"an unseen hand may force a lesser part", anyThrow, spades, "lead", `"leader": "Jun", "cards": "8H 8H QH", "hands": {"Bo": "9H 9H"}`, list[any]("verdict", "fails", "must_lead", "8H 8H", "unseen.#", 2), "assumes that Ana and Mei"},
		{"but not below the least", anyThrow, spades, "lead", `"leader": "Jun", "cards": "8H 8H QH", "hands": {"Bo": "KH"}`, list[any]("verdict", "fails", "must_lead", "QH", "unseen.#", 0), "Bo holds K♥"},

		{"a gap renumbers nobody", four, spades, "trick", `"plays": [{"by": "Bo", "cards": "9H"}, {"by": "Mei", "cards": ""}, {"by": "Jun", "cards": "KH"}]`, list[any]("winner", "p2", "points", 10, "unseen", list("p1", "p3")), "plays of Mei and Ana were not given"},
		{"of equal plays the earlier seat's wins", four, spades, "trick", `"plays": [{"by": "Ana", "cards": "9H"}, {"by": "Jun", "cards": "AH"}, {"by": "Bo", "cards": "AH"}]`, list[any]("winner", "p4", "plays.*.by", list("p3", "p4", "p2")), "goes to Bo"},
		{"a teammate listed second does not split", four, spades, "trick", `"plays": [{"by": "Jun", "cards": "AH AH KH"}, {"by": "Bo", "cards": "4S 4S 3D"}]`, list[any]("winner", "p2"), ""},
		{"an unknown partner's play splits", five, spades, "trick", anaRuffs, list[any]("verdict", "split", "winner", nil), "Ana played"},
		{"a known partner's does not", five, withAna, "trick", anaRuffs, list[any]("winner", "p2"), ""},

		{"each bids their own level at first", unequal, "", "bids", `"bids": [{"by": "Mei", "cards": "5S"}, {"by": "Jun", "cards": "5H 5H"}]`, list[any]("accepted", list(true, false), "by", "p1", "rule", "next.first"), "Jun is on 2"},
		{"a note does not settle the bidding", unequal, spades, "bids", `"bids": [{"by": "Jun", "cards": "2S"}, {"by": "Ana", "cards": "5H 5H"}]`, list[any]("by", "p3", "initiator", "p3", "level", "5"), "has Jun noted"},
		{"jokers are played at the bidder's level", unequal, "", "bids", `"bids": [{"by": "Ana", "cards": "BJ BJ"}]`, list[any]("trump", "NT"), "Ana initiates, at level 5"},

		{"the other copy", five, otherAce, "partner", `"plays": ["Jun", "Bo"]`, list[any]("verdict", "partner", "partner", "p4"), "Bo played the other A♣, and is Jun's partner"},
		{"both copies from the initiator", five, otherAce, "partner", `"plays": ["Jun", "Jun"]`, list[any]("verdict", "alone", "rule", "call.alone"), ""},
		{"a buried copy", five, otherAce, "partner", `"plays": ["Jun"], "round_over": true`, list[any]("verdict", "alone"), "in the stack"},
		{"an open call needs no initiator", five, "", "partner", `"calls": [{"card": "AC", "which": "second"}], "plays": ["Bo"]`, list[any]("verdict", "unknown"), ""},
		{"one call of two", sevenPlayers, twoCalls, "partner", `"card": "AD", "plays": ["Yun"]`, list[any]("partner", "p7"), ""},
		{"one wasted call is not playing alone", sevenPlayers, twoCalls, "partner", `"card": "AD", "plays": ["Jun"]`, list[any]("verdict", "no_partner"), "brings no partner"},
		{"two calls of one card", sevenPlayers, spades + `, "calls": [{"card": "AC", "which": "first"}, {"card": "AC", "which": "second"}]`, "partner", `"plays": ["Bo", "Lev"]`, list[any]("partners", list("p4", "p6")), ""},

		{"one level needs no initiator", four, "", "follow", `"trump": "S", "lead": "9H", "hand": "2H 5H", "play": "2H"`, list[any]("legal", false, "level", "2"), ""},
		{"the initiator gives the level", unequal, "", "order", `"trump": "S", "initiator": "Ana"`, list[any]("level", "5"), ""},
		{"a note may be repeated", four, spades, "order", spades, list[any]("trump", "S"), ""},
		{"a lone initiator's bonus", five + `, "rules": {"preset": "modern"}`, spades + `, "partners": []`, "score", `"defense_points": 40`, list[any]("levels", 2, "decided_by", list("short_side_bonus")), "short of partners"},
		{"no bonus is guessed", five + `, "rules": {"preset": "modern"}`, "", "score", `"defense_points": 40`, list[any]("levels", 1), "assumes"},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := s.with(t).open(c.game)
			if c.notes != "" {
				g.noting(c.notes)
			}
			g.ask(c.ask, c.question).is(200, c.want...).explains(c.says)
		})
	}
}

func TestQuestionsThatDoNotFitTheGameAreRefused(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	bare := s.open(five + `, "start_levels": {"Mei": "5"}`)
	noted := s.open(sevenPlayers).noting(`"initiator": "Jun", "trump": "S", "calls": [{"card": "AC", "which": "first"}, {"card": "AD", "which": "first"}]`)
	noted.do("POST", "/changes", `{"seats": ["Mei", "Jun", "Ana", "Bo", "Kit", "Lev", "Pia"], "join": ["Pia"]}`).is(201)
	sideless := s.open(five).noting(`"trump": "S", "partners": ["Ana"]`)
	sideless.ask("lead", `"leader": "Bo", "cards": "AH AH KH"`).is(200, "verdict", "depends")
	for _, c := range []struct {
		g                          testGame
		ask, question, code, field string
	}{
		{bare, "order", `"initiator": "Mei"`, "missing_field", "trump"},
		{bare, "order", `"trump": "S"`, "missing_field", "initiator"},
		{bare, "partner", `"plays": ["Bo"]`, "missing_field", "calls"},
		{bare, "partner", `"calls": [{"card": "AC", "which": "other"}], "plays": ["Bo"]`, "missing_field", "initiator"},
		{bare, "bids", `"bids": [{"by": "Jun", "cards": "5S 5S"}, {"by": "Mei", "cards": "5S"}]`, "impossible_cards", "bids[1].cards"},
		{sideless, "lead", `"leader": "Bo", "cards": "AH AH KH", "hands": {"Ana": "4S 4S"}`, "missing_field", "initiator"},
		{noted, "order", `"trump": "H"`, "invalid_value", "trump"},
		{noted, "order", `"initiator": "Mei"`, "invalid_value", "initiator"},
		{noted, "order", `"level": "3"`, "unknown_field", "level"},
		{noted, "lead", `"cards": "AH"`, "missing_field", "leader"},
		{noted, "lead", `"leader": "Yun", "cards": "AH"`, "unknown_player", "leader"},
		{noted, "lead", `"leader": "Mei", "cards": "AH AH KH", "hands": {"Bo": "AH"}`, "impossible_cards", "hands.Bo"},
		{noted, "lead", `"leader": "Mei", "cards": "AH", "hands": {"Bo": "3H", "p4": "4H"}`, "invalid_value", "hands.p4"},
		{noted, "follow", `"lead": "9D", "play": "3H", "hand": "3H3H4H4H5H5H6H6H7H7H8H8H9H9HJHJH"`, "impossible_cards", "hand"},
		{noted, "trick", `"plays": [{"by": "Mei", "cards": "9H"}, {"by": "mei", "cards": "AH"}]`, "invalid_value", "plays[1].by"},
		{noted, "trick", `"plays": [{"by": "Mei", "cards": "9H"}, {"by": "Yun", "cards": "AH"}]`, "unknown_player", "plays[1].by"},
		{noted, "trick", `"plays": [{"by": "Mei", "cards": "9H"}, {"by": "Bo", "cards": "AH AH"}]`, "impossible_cards", "plays[1].cards"},
		{noted, "trick", `"plays": [{"by": "Mei", "cards": "9H"}, {"by": "Bo"}]`, "invalid_value", "plays"},
		{noted, "partner", `"plays": ["Bo"]`, "missing_field", "card"},
		{noted, "partner", `"card": "AH", "plays": ["Bo"]`, "invalid_value", "card"},
		{noted, "partner", `"card": "AC", "plays": ["Bo", "Bo", "Ana"]`, "impossible_cards", "plays[2]"},
	} {
		c.g.ask(c.ask, c.question).is(422, "code", c.code, "field", c.field)
	}
	fixed := s.open(four)
	fixed.ask("partner", `"plays": ["Bo"]`).refused(422, "invalid_value", "fixed")
	fixed.do("POST", "/finish", "").is(200)
	fixed.ask("order", `"trump": "S"`).refused(409, "game_finished")
}

func TestLaterBidsAreOnTheCandidatesLevels(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(five + `, "start_levels": {"Bo": "5", "Kit": "7", "Ana": "9"}`)
	g.play(`"initiator": "Mei", "partners": ["Ana"], "defense_points": 80`)
	const bids = `"bids": [{"by": "Ana", "cards": "9S"}, {"by": "Mei", "cards": "7H"}]`
	g.ask("bids", bids).is(200, "accepted", list(false, true), "by", "p1", "initiator", "p5", "levels", list("2", "5", "7"))
	g.ask("order", `"trump": "NT"`).is(200, "level", "2")
	g.ask("order", `"trump": "S"`).is(422, "field", "initiator")
	g.noting(`"initiator": "Bo"`).ask("bids", bids).is(200, "initiator", "p5").explains("has Bo noted")
}

func TestTheRefereeUsesWhatTheTrackerKnows(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(five)
	g.do("POST", "/tracking", `{"round": 1, "initiator": "Jun", "trump": "S", "calls": [{"card": "AC", "which": "second"}]}`).is(201)
	const lead = `"leader": "Jun", "cards": "AH AH KH", "hands": {"Ana": "4S 4S"}`
	g.ask("lead", lead).is(200, "verdict", "split")
	g.plays("AC,AC,3C,3C,4C")
	g.ask("partner", "").is(200, "partner", "p3")
	g.ask("partner", `"plays": ["Jun", "Bo"]`).refused(422, "impossible_cards", "Ana played")
	g.ask("lead", lead).is(200, "verdict", "depends", "unseen", list("p4", "p5", "p1"))
	g.ask("follow", `"lead": "9C", "hand": "3C", "play": "3C"`).refused(422, "impossible_cards", "one 3♣ too many")
	g.ask("follow", `"lead": "AC", "hand": "3C", "play": "3C"`).is(200, "legal", true)
	g.plays("AH AH KH,3H 4H 5H,3H 4H 5H,6H 7H 8H")
	g.ask("lead", `"leader": "Jun", "cards": "AH AH KH"`).is(200, "verdict", "depends", "unseen", list("p1"))
}

func TestOutsideAGameWhatIsLeftOutIsNotTakenToBeEmpty(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	ask := func(kind, members string) answer {
		return s.call("POST", "/referee/"+kind, "", `{"trump": "S", "level": 2, `+members+"}")
	}
	ask("lead", `"cards": "AH AH KH", "others": ["3H", "4H", ""]`).is(200, "verdict", "depends").explains("hand of player 4")
	ask("lead", `"cards": "AH AH KH", "others": ["3H", null, "4H"]`).is(200, "verdict", "stands")
	ask("lead", `"cards": "AH AH KH", "others": ["3H"]`).is(200, "verdict", "depends").explains("hand of player 4 is still to be shown")
	ask("trick", `"plays": ["9H", "", "AH"]`).is(200, "winner", 2).explains("plays of player 2 and player 4 were not given")
}
