package api

import (
	"strings"
	"testing"
)

func TestAThrowNeverStandsWhileAHandThatCouldBeatItIsUnseen(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	for members, verdict := range map[string]string{
		`"cards": "AH AH KH", "others": ["3H"]`:                                                    "depends",
		`"cards": "AH AH KH", "others": ["3H", "4H"]`:                                              "depends",
		`"cards": "AH AH KH", "others": ["3H", "", "4H"]`:                                          "stands",
		`"cards": "AH AH KH", "others": ["3H", "4H", "5H"], "players": 5`:                          "depends",
		`"cards": "AH AH KH", "others": ["3H", "4S 4S", "5H"]`:                                     "stands",
		`"cards": "AH AH KH", "others": ["3H", "4S 4S", "5H"], "players": 5`:                       "split",
		`"cards": "AH AH KH", "others": ["3H", "4S 4S"], "rules": {"partnership": "called"}`:       "split",
		`"cards": "AH QH", "others": ["3H", "4H"], "rules": {"throws": "any"}`:                     "depends",
		`"cards": "AH QH", "others": ["3H", "4H", "5H"], "rules": {"throws": "any"}`:               "stands",
		`"cards": "AH AH KH", "others": ["3H"], "rules": {"throws": "any"}`:                        "stands",
		`"cards": "AH AH KH", "others": ["3H"], "rules": {"throws": "any", "decks": 3}`:            "depends",
		`"cards": "AH QH", "others": ["3H", "4H", "5H"], "rules": {"throws": "any"}, "players": 6`: "depends",
	} {
		if got := s.call("POST", "/referee/lead", "", `{"trump": "S", "level": "2", `+members+`}`).is(200).text("verdict"); got != verdict {
			t.Errorf("%s: %s, want %s", members, got, verdict)
		}
	}
}

func TestTheRulebookTakesTheRefereesTable(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const table = `"rules": {"preset": "modern", "decks": 3, "partnership": "called"}`
	inGame := s.open(`"players": ["A", "B", "C", "D", "E", "F"], ` + table).get("/rulebook").is(200)
	if got := s.call("POST", "/rulebook", "", `{"players": 6, `+table+`}`).is(200); toJSON(got.at("rules")) != toJSON(inGame.at("rules")) {
		t.Error("the rulebook differs from that of a game with the same rules")
	}
	s.call("POST", "/rulebook", "", `{"q": "lead.throw", `+table+`}`).is(200, "rules.0.house_rules.0.value", "Any throw")
	s.call("POST", "/rulebook", "", `{"players": 13}`).refused(422, "invalid_value", "players")
}

func TestAPlayWithNoCardsIsACopyOfTheCalledCard(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const call = `{"initiator": "Mei", "card": "AH", "which": "second", "plays": `
	s.call("POST", "/referee/partner", "", call+`[{"by": "Jun", "cards": "AH"}, {"by": "Bo"}]}`).is(200, "partner", "Bo", "plays.*.cards", list("AH", "AH"))
	s.call("POST", "/referee/partner", "", call+`[{"by": "Jun", "cards": ""}]}`).is(200, "verdict", "unknown")
	s.call("POST", "/referee/partner", "", call+`[{"by": "Jun"}, {"by": "Bo"}, {"by": "Kit"}]}`).refused(422, "impossible_cards")
}

func TestTheNotedPartnersStandWhereThePlaysLeaveRoom(t *testing.T) {
	t.Parallel()
	const (
		seven = `"players": ["Mei", "Jun", "Ana", "Bo", "Kit", "Lu", "Wen"]`
		one   = `"calls": [{"card": "AC", "which": "second"}], `
		two   = `"calls": [{"card": "AC", "which": "first"}, {"card": "AD", "which": "first"}], `
	)
	s := newSite(t)
	for _, c := range []struct{ table, notes, question, verdict, partners, explanation string }{
		{five, `"partners": ["Bo"]`, ``, "partner", "p4", "Bo is noted as a partner in this round."},
		{five, `"partners": []`, ``, "alone", "", "It is noted that Mei plays alone in this round."},
		{five, one + `"partners": []`, ``, "alone", "", "It is noted that Mei plays alone in this round."},
		{five, one + `"partners": ["Bo"]`, `"round_over": true`, "partner", "p4", "Bo is noted as a partner in this round."},
		{five, one + `"partners": ["Bo"]`, `"plays": ["Jun"]`, "partner", "p4", "Bo is noted as a partner in this round."},
		{five, one + `"partners": ["Bo"]`, `"plays": ["Jun", "Bo"]`, "partner", "p4", "Bo played the second A♣, and is Mei's partner."},
		{five, one + `"partners": ["Bo"]`, `"plays": ["Bo", "Jun"]`, "partner", "p2", "which have Bo as the partner. Correct them if these plays are right."},
		{five, one + `"partners": ["Bo"]`, `"plays": ["Bo", "Mei"]`, "alone", "", "which have Bo as the partner. Correct them if these plays are right."},
		{five, one + `"partners": []`, `"plays": ["Bo", "Jun"]`, "partner", "p2", "in which Mei plays alone. Correct them if these plays are right."},
		{seven, two + `"partners": ["Bo"]`, ``, "partner", "p4", "The calls may still bring another partner."},
		{seven, two + `"partners": ["Bo"]`, `"card": "AD", "plays": ["Kit"]`, "partner", "p5 p4", "Bo is noted as a partner in this round."},
		{seven, two + `"partners": ["Bo"]`, `"card": "AD", "plays": ["Mei"]`, "no_partner", "p4", "Bo is noted as a partner in this round."},
		{seven, two + `"partners": ["Bo", "Lu"]`, `"card": "AD", "plays": ["Kit"]`, "partner", "p5", "Bo and Lu as the partners. Correct them if these plays are right."},
	} {
		g := s.open(c.table)
		g.do("PATCH", "/progress", `{"round": 1, "initiator": "Mei", `+c.notes+`}`).is(200)
		got := g.do("POST", "/referee/partner", `{`+c.question+`}`).is(200)
		if got.text("verdict") != c.verdict || got.text("partners") != "["+c.partners+"]" || !strings.HasSuffix(got.text("explanation"), c.explanation) {
			t.Errorf("notes %s, question %s: %s", c.notes, c.question, got.body)
		}
		if zh := g.do("POST", "/referee/partner", `{`+c.question+`}`, "Accept-Language", "zh").body; unworded.Match(zh) {
			t.Errorf("unworded: %s", zh)
		}
	}
}
