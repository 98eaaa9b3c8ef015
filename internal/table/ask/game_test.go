package ask_test

import (
	"strings"
	"testing"
	"time"

	"tractor/engine/cards"
	"tractor/engine/explain"
	"tractor/engine/game"
	"tractor/engine/referee"
	"tractor/engine/refusal"
	"tractor/engine/rules"
	"tractor/internal/table/ask"
)

const (
	four  = "Mei Jun Ana Bo"
	five  = four + " Kit"
	seven = five + " Lan Wu"

	mei, jun, ana game.Player = 1, 2, 3
	inSpades                  = cards.Trump(cards.Spades)
)

// firstRound is a new game, with some notes of the round being played.
func firstRound(t *testing.T, seats string, choice rules.Choice, notes game.Progress) ask.Game {
	t.Helper()
	start, names, err := game.Begin(game.Setup{Players: strings.Fields(seats), Rules: choice}, time.Date(2027, 1, 1, 20, 0, 0, 0, time.UTC))
	if err != nil {
		t.Fatal(err)
	}
	notes.Number = 1
	return ask.Game{State: new(game.Game).Apply(start), Progress: notes, Names: names}
}

func in[Q, A any](g ask.Game, answer func(*Q, ask.Game, explain.Language) (A, error)) func(*Q, explain.Language) (A, error) {
	return func(q *Q, l explain.Language) (A, error) { return answer(q, g, l) }
}

func TestAQuestionAddsToTheNotesButCannotContradictThem(t *testing.T) {
	check(t, in(firstRound(t, four, rules.Choice{}, game.Progress{}), (*ask.GameOrderQuestion).Answer), []ruling{
		{"no trump known", ``, refused(refusal.MissingField, "trump")},
		{"a trump given", `"trump": "H"`, `"trump": "H", "level": "2"`},
	})
	check(t, in(firstRound(t, four, rules.Choice{}, game.Progress{Trump: inSpades, Initiator: mei}), (*ask.GameOrderQuestion).Answer), []ruling{
		{"a trump noted", ``, `"trump": "S"`},
		{"another trump", `"trump": "H"`, refused(refusal.InvalidValue, "trump")},
		{"another initiator", `"initiator": "Jun"`, refused(refusal.InvalidValue, "initiator")},
	})
}

func TestGameLead(t *testing.T) {
	const telescope = `"leader": "Ana", "cards": "AH AH KH", `
	check(t, in(firstRound(t, four, rules.Choice{}, game.Progress{Trump: inSpades}), (*ask.GameLeadQuestion).Answer), []ruling{
		{"an opponent splits", telescope + `"hands": {"Jun": "4S 4S"}`, `"verdict": "split", "must_lead": "AH AH", "leader": "p3", "hands": {"p2": "4S 4S"}, "says": "Jun"`},
		{"only opponents are awaited", telescope + `"hands": {"Mei": "4S 4S", "Bo": "5H", "Jun": ""}`, `"verdict": "depends", "unseen": ["p2"]`},
		{"the leader's hand holds the lead", telescope + `"hands": {"Ana": "AH AH KH 3D", "Bo": "5H", "Jun": "6H"}`, `"verdict": "stands", "unseen": []`},
		{"no leader", `"cards": "AH"`, refused(refusal.MissingField, "leader")},
		{"a stranger", telescope + `"hands": {"Zed": "5H"}`, refused(refusal.UnknownPlayer, "hands.Zed")},
		{"one player twice", telescope + `"hands": {"Bo": "5H", "p4": "6H"}`, refused(refusal.InvalidValue, "hands.p4")},
		{"a third copy", telescope + `"hands": {"Bo": "AH"}`, refused(refusal.Impossible, "hands.Bo")},
	})

	const shown = telescope + `"hands": {"Mei": "4S 4S", "Jun": "5H", "Bo": "6H", "Kit": "7H"}`
	notes := game.Progress{Trump: inSpades, Initiator: mei}
	check(t, in(firstRound(t, five, rules.Choice{}, notes), (*ask.GameLeadQuestion).Answer), []ruling{{"the partner is unknown", shown, `"verdict": "split"`}})
	notes.Partners = []game.Player{ana}
	check(t, in(firstRound(t, five, rules.Choice{}, notes), (*ask.GameLeadQuestion).Answer), []ruling{{"the partner is noted", shown, `"verdict": "stands"`}})
}

func TestGameFollow(t *testing.T) {
	check(t, in(firstRound(t, seven, rules.Choice{}, game.Progress{Trump: inSpades}), (*ask.GameFollowQuestion).Answer), []ruling{
		{"a pair is owed", `"lead": "9H 9H", "hand": "4H 5H 7H 7H", "play": "4H 5H"`, `"legal": false, "legal_play": "7H 7H"`},
		{"a whole hand of 14", `"lead": "9H", "hand": "3D 3D 4D 4D 5D 5D 6D 6D 7D 7D 8D 8D 9D 9D", "play": "3D"`, `"legal": true`},
		{"one card more", `"lead": "9H", "hand": "3D 3D 4D 4D 5D 5D 6D 6D 7D 7D 8D 8D 9D 9D JD", "play": "3D"`, refused(refusal.Impossible, "hand")},
	})
}

func TestGameTrick(t *testing.T) {
	const led = `"plays": [{"by": "Ana", "cards": "KH"}, `
	check(t, in(firstRound(t, four, rules.Choice{}, game.Progress{Trump: inSpades}), (*ask.GameTrickQuestion).Answer), []ruling{
		{"seats decide which is first", led + `{"by": "Jun", "cards": "AH"}, {"by": "Bo", "cards": "AH"}]`, `"winner": "p4", "points": 10, "unseen": ["p1"], "says": "Mei",
			"plays": [{"by": "p3", "cards": "KH"}, {"by": "p4", "cards": "AH"}, {"by": "p2", "cards": "AH"}]`},
		{"an opponent splits", `"plays": [{"by": "Ana", "cards": "AH AH KH"}, {"by": "Jun", "cards": "4S 4S 3D"}]`, `"verdict": "split", "winner": null`},
		{"a teammate does not", `"plays": [{"by": "Ana", "cards": "AH AH KH"}, {"by": "Mei", "cards": "4S 4S 3D"}]`, `"verdict": "won", "winner": "p3"`},
		{"one player twice", led + `{"by": "ana", "cards": "AH"}]`, refused(refusal.InvalidValue, "plays[1].by")},
		{"only the lead", led + `{"by": "Bo", "cards": ""}]`, refused(refusal.InvalidValue, "plays")},
		{"unequal plays", led + `{"by": "Bo", "cards": "3H 4H"}]`, refused(refusal.Impossible, "plays[1].cards")},
	})
}

func TestGameBids(t *testing.T) {
	check(t, in(firstRound(t, four, rules.Choice{}, game.Progress{Trump: inSpades, Initiator: mei}), (*ask.GameBidsQuestion).Answer), []ruling{
		{"the notes do not bind", `"bids": [{"by": "Mei", "cards": "2S"}, {"by": "Bo", "cards": "2H 2H"}]`, `"trump": "H", "by": "p4", "initiator": "p4", "levels": ["2"]`},
		{"another level", `"bids": [{"by": "Bo", "cards": "3H"}]`, `"accepted": [false], "by": null, "initiator": null`},
		{"no bids", ``, refused(refusal.MissingField, "bids")},
		{"a stranger", `"bids": [{"by": "Zed", "cards": "2H"}]`, refused(refusal.UnknownPlayer, "bids[0].by")},
	})
}

func TestGamePartner(t *testing.T) {
	calls := []referee.Call{{Card: cards.MustParse("AH"), Which: referee.Second}, {Card: cards.MustParse("AD"), Which: referee.First}}
	check(t, in(firstRound(t, five, rules.Choice{}, game.Progress{Initiator: mei, Calls: calls[:1]}), (*ask.GamePartnerQuestion).Answer), []ruling{
		{"one copy so far", `"plays": ["Ana"]`, `"verdict": "unknown", "partner": null, "partners": []`},
		{"the second", `"plays": ["Ana", "Kit"]`, `"verdict": "partner", "partner": "p5", "says": "Kit"`},
		{"the initiator's own", `"plays": ["Ana", "Mei"]`, `"verdict": "alone", "rule": "call.alone"`},
		{"another call", `"calls": [{"card": "AD", "which": "first"}]`, refused(refusal.InvalidValue, "calls")},
	})
	check(t, in(firstRound(t, seven, rules.Choice{}, game.Progress{Initiator: mei, Calls: calls}), (*ask.GamePartnerQuestion).Answer), []ruling{
		{"one of two calls", `"card": "AD", "plays": ["Wu"]`, `"verdict": "partner", "partners": ["p7"]`},
		{"one of two brings nobody", `"card": "AD", "plays": ["Mei"]`, `"verdict": "no_partner"`},
	})
	check(t, in(firstRound(t, five, rules.Choice{}, game.Progress{Initiator: mei, Partners: []game.Player{jun}}), (*ask.GamePartnerQuestion).Answer), []ruling{
		{"only noted", ``, `"verdict": "partner", "partner": "p2", "says": "Jun"`},
	})
}

func TestGameScore(t *testing.T) {
	check(t, in(firstRound(t, four, rules.Choice{}, game.Progress{Fine: 10}), (*ask.GameScoreQuestion).Answer), []ruling{
		{"the noted fine", `"defense_points": 70`, `"defense_score": 80, "winner": "defense"`},
		{"no fine", `"defense_points": 70, "fine_points": 0`, `"defense_score": 70, "winner": "offense"`},
	})
	modern := rules.Choice{Preset: new(rules.Modern)}
	check(t, in(firstRound(t, five, modern, game.Progress{Initiator: mei}), (*ask.GameScoreQuestion).Answer), []ruling{
		{"a full offense is assumed", `"defense_points": 70`, `"levels": 1, "decided_by": []`},
	})
	check(t, in(firstRound(t, five, modern, game.Progress{Initiator: mei, Partners: []game.Player{}}), (*ask.GameScoreQuestion).Answer), []ruling{
		{"alone, with a bonus", `"defense_points": 70`, `"levels": 2, "decided_by": ["short_side_bonus"]`},
	})
}
