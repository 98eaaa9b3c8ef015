package api

import (
	"bytes"
	"net/url"
	"testing"
	"time"
)

// strictSheet imports a file without accepting its warnings.
func (g testGame) strictSheet(query, file string, headers ...string) answer {
	g.t.Helper()
	return g.inGroup("POST", "/sheets"+seats+query, file, headers...)
}

func TestAFileWithWarningsIsStoredOnlyWhenTheyAreAccepted(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	before := g.shows()
	const file = "Dealer,Points,Under,Sum\nMei,70,20,90\n"
	for _, query := range list("", "&accept_warnings=false") {
		g.strictSheet(query, file).refused(422, "invalid_value", "accept_warnings", "Under", "Sum", "which day")
	}
	g.strictSheet("&dry_run=true", file).is(200, "warnings.#", 3)
	g.strictSheet("", manyGames(900)+"Bo won the last one\n").refused(422, "invalid_value", "1802")
	if !bytes.Equal(before, g.shows()) || g.rows("groups") != 1 {
		t.Errorf("a refused file left something")
	}
	g.sheet("", file).is(201, "games.#", 1, "warnings.#", 3)
}

func TestAFileThatIsSentTwiceIsStoredOnce(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	const file = "game,round,dealer,points\n1,1,Mei,40\n2,1,Mei,40\n"
	g.strictSheet("&date=2026-06-01", file).is(201, "games.#", 2)
	g.strictSheet("&date=2026-06-01", file).is(201, "games.#", 0, "found.*.left_out", list(true, true), "warnings", list[string]())
	g.sheet("", threeRounds).is(201, "games.#", 1)
	g.wait(week)
	g.sheet("", threeRounds).is(201, "games.#", 0)
	g.inGroup("GET", "/standings", "").is(200, "games", 3)
}

func TestAPreviewListsEveryFault(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	const file = "dealer,points\nBo,20\nJun,63\nLev,20\nMei,lots\n"
	g.preview("", file).is(200, "refusals.*.row", list(3, 4, 5), "refusal.row", 3, "refusals.1.name", "Lev")
	g.sheet("", file).refused(422, "invalid_value", "63", "Lev", "lots")
}

func TestRulesThatAreUnusualForATableAreAskedAbout(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	const day, file = "&date=2026-06-01", "dealer,points\nMei,100\n"
	play := func(rules string) {
		g.another(four + `, "rules": ` + rules).play(`"initiator": "Jun", "defense_points": 40`)
	}
	g.preview(day, file).is(200, "warnings", list[string](), "found.0.rules.text", "Classic, 2 decks", "games.0.last_round.winner", "defense")

	play(`{"decks": 3}`)
	g.preview(day, file).is(200, "questions.*.kind", list("rules"), "questions.0.rules.*.value", list("classic", "classic decks=3"), "found.0.rules.text", "Classic, 3 decks")
	g.strictSheet(day, file).refused(422, "invalid_value", "3 decks", "2 decks")
	g.preview(day+"&rules=classic", file).is(200, "warnings", list[string](), "games.0.last_round.winner", "defense")
	g.preview(day+"&rules="+url.QueryEscape("classic decks=3"), file).is(200, "warnings", list[string](), "games.0.last_round.winner", "offense")
	g.preview(day, "dealer,points,rules\nMei,100,classic\n").is(200, "warnings", list[string]())
	// The rules may be why a file is refused.
	g.sheet(day, file+"Jun,40\n").refused(422, "invalid_value", "falls to Ana", "3 decks")

	play(`{"decks": 3}`)
	g.preview(day, file).is(200, "warnings", list[string](), "games.0.last_round.winner", "offense")
	play(`{"decks": 2}`)
	g.preview(day, file, "Accept-Language", "zh").is(200, "questions.0.rules.*.text", list("经典，3 副牌", "经典，2 副牌"))
}

func TestANameThatIsNewToTheRosterIsAQuestion(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(five)
	const day = "&date=2026-06-01"
	g.strictSheet(day, threeRounds).is(201)
	g.inGroup("PATCH", "/members/"+g.member("Mei"), `{"name": "Meilin"}`).is(200)

	g.preview(day, threeRounds).is(200, "questions.*.kind", list("spelling"), "questions.0.name", "Mei", "questions.0.players", list("Meilin", "Kit"))
	g.strictSheet(day, threeRounds).refused(422, "invalid_value", "Mei", "roster")
	g.strictSheet(day+"&spelling=Mei%3DMeilin", threeRounds).is(201, "games.#", 0, "found.0.left_out", true)
	g.strictSheet(day+"&spelling=Mei%3DMeiling", threeRounds).refused(422, "invalid_value", "Meiling", "roster")
	g.strictSheet(day+"&spelling=Mei%3DJun", threeRounds).refused(422, "invalid_value", "Jun")
	g.strictSheet(day+"&spelling=Mei%3DMei", threeRounds).is(201, "games.#", 1)

	empty := g.call("POST", "/groups", "", `{}`).is(201)
	g.group, g.owner = empty.text("group_id"), empty.text("keys.owner")
	g.strictSheet(day, threeRounds).is(201)
}

func TestAFutureDayIsRefused(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	const tomorrow = "date,dealer,points\n2027-01-02,Mei,40\n"
	g.sheet("&date=2027-01-02", threeRounds).refused(422, "invalid_value", "future", "2027-01-01")
	g.sheet("", tomorrow).refused(422, "invalid_value", "future", "Row 2")
	g.strictSheet("", "time,dealer,points\n2027-01-01 23:00,Mei,40\n").refused(422, "invalid_value", "not come yet")
	g.strictSheet("&tz=Asia/Shanghai", tomorrow).is(201, "found.0.day", "2027-01-02")
}

func TestASheetOfTodayStaysOutOfTonightAtAnyHour(t *testing.T) {
	t.Parallel()
	for _, hour := range list(9, 12, 15) {
		s := newSite(t)
		s.wait(time.Duration(hour+4) * time.Hour)
		g := s.open(four)
		g.play(`"initiator": "Jun", "defense_points": 40`)
		for _, sheet := range [][2]string{{"&date=2027-01-02", threeRounds}, {"", "date,dealer,points\n2027-01-02,Bo,0\n"}} {
			g.strictSheet(sheet[0], sheet[1]).is(201, "found.0.day", "2027-01-02")
		}
		g.wait(time.Minute)
		g.another(five).get("").is(200, "session_id", g.session)
		g.inGroup("GET", "/sessions/"+g.session, "").is(200, "games.#", 2)
	}
}

func TestTheEncodingIsTheImportersUnlessItIsNamed(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	const day, polish, chinese = "&date=2026-06-01", "seats,dealer,points\nPawe\xb3;Jun;Ana;Bo,Bo,40\n", "\xd7\xaf,\xb7\xd6\nBo,40\n"
	g.preview(day, polish).is(200, "encoding", "windows-1252", "refusal.kind", "encoding", "games.#", 0)
	g.preview(day+"&encoding=windows-1250", polish).is(200, "encoding", "windows-1250", "games.0.players.0.name", "Paweł")
	g.preview(day+"&encoding=morse", polish).refused(422, "invalid_value", "encoding", "morse")
	g.sheet(day, chinese).refused(422, "invalid_value", "encoding windows-1252")
	g.strictSheet(day, chinese, "Accept-Language", "zh-CN").is(201, "encoding", "gb18030")
}
