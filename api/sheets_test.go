package api

import (
	"bytes"
	"context"
	"database/sql"
	"fmt"
	"strings"
	"testing"
	"time"

	"tractor/internal/store"
)

const (
	seats       = "?players=Mei&players=Jun&players=Ana&players=Bo"
	threeRounds = "dealer,points\nMei,55\n,120\n,0\n"
	twoNights   = "date,dealer,points\n2026-12-04,Mei,55\n2026-12-04,,120\n2026-12-11,,0\n"
)

// sheet imports a file, whatever its warnings.
func (g testGame) sheet(query, file string, headers ...string) answer {
	g.t.Helper()
	return g.inGroup("POST", "/sheets"+seats+"&accept_warnings=true"+query, file, headers...)
}

func (g testGame) preview(query, file string, headers ...string) answer {
	g.t.Helper()
	return g.inGroup("POST", "/sheets/preview"+seats+query, file, headers...)
}

// shows is all that a group's pages can show of its past.
func (g testGame) shows() []byte {
	var all []byte
	for _, path := range list("", "/export", "/sessions", "/standings", "/imports", "/sessions?member="+g.member("Mei")) {
		all = append(all, g.inGroup("GET", path, "").is(200).body...)
	}
	return all
}

// rows counts the rows of a table in the file itself.
func (s *site) rows(table string) (count int) {
	s.t.Helper()
	db := must(sql.Open("sqlite", store.DataSource(s.path, "_query_only=1&_busy_timeout=5000")))
	defer db.Close()
	if err := db.QueryRowContext(context.Background(), "SELECT count(*) FROM "+table).Scan(&count); err != nil {
		s.t.Fatalf("%v", err)
	}
	return count
}

// manyGames is a sheet of games of two rounds, each on a day of its own.
func manyGames(count int) string {
	file := "game,date,dealer,points\n"
	for i := range count {
		day := evening.AddDate(0, 0, i-count).Format(time.DateOnly)
		file += fmt.Sprintf("%d,%s,Mei,55\n%[1]d,%[2]s,,120\n", i+1, day)
	}
	return file
}

func TestAPreviewShowsWhatWasUnderstoodAndARequestCorrectsIt(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	before := g.shows()
	const file = "Dealer,Points,Under\nMei,70,20\n"
	guess := g.preview("&date=2026-12-18", file).is(200, "columns.*.meaning", list("initiator", "defense_points", "ignore"),
		"columns.2.values", list("20"), "questions.*.kind", list("column"), "questions.0.column", 3, "refusal", nil, "import_id", nil,
		"found.0.day", "2026-12-18", "found.0.night.id", nil, "found.0.players.*.level", list("3", "2", "3", "2"), "games.0.id", "")
	if !strings.Contains(guess.text("warnings.0"), "Under") {
		t.Errorf("the warning is %s", guess.text("warnings"))
	}
	if zh := g.preview("", file, "Accept-Language", "zh").text("warnings.0"); !strings.Contains(zh, "Under") || !strings.Contains(zh, "列") {
		t.Errorf("the Chinese warning is %s", zh)
	}

	const told = "&date=2026-12-18&column=Under=stack_points"
	g.preview(told, file).is(200, "refusal.kind", "lead", "columns.2.meaning", "stack_points", "found", list[any]())
	g.sheet(told+"&dry_run=true", file).refused(422, "missing_field", "lead")
	// 70 and twice 20 is 110: the defense takes over, and nobody rises.
	g.sheet(told+"&lead=single&dry_run=true", file).is(200, "warnings", list[string](), "games.0.last_round.winner", "defense")
	g.preview("&date=2026-12-18&column=2=offense_points&column=3=ignore", "Dealer,Points,Under\nMei,200,20\n").
		is(200, "warnings", list[string](), "found.0.players.0.level", "5")
	g.preview("&column=3=luck", file).refused(422, "invalid_value", "luck")
	g.preview("&skip_known=", file).refused(422, "invalid_value", "true")
	if !bytes.Equal(before, g.shows()) {
		t.Errorf("a preview changed the group")
	}
}

func TestASheetWithNoDayStaysOutOfTonight(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	g.play(`"initiator": "Jun", "defense_points": 40`)
	tonight := g.inGroup("GET", "/sessions/"+g.session, "").body
	g.wait(time.Minute)
	paper := g.sheet("", threeRounds).is(201, "day_known", false, "questions.*.kind", list("day"))
	if paper.text("games.0.session_id") == g.session || !bytes.Equal(tonight, g.inGroup("GET", "/sessions/"+g.session, "").body) {
		t.Errorf("the sheet joined tonight")
	}
	g.wait(time.Minute)
	if next := g.another(four); next.session != g.session {
		t.Errorf("the next game left tonight for %s", next.session)
	}
}

func TestEachDayOfASheetIsANightThatCarriesOn(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	g.preview("&each_night=restart", "date,dealer,points\n2026-12-04,Mei,55\n2026-12-11,Jun,0\n").
		is(200, "warnings", list[string](), "found.1.continues", nil, "found.1.players.*.level", list("2", "5", "2", "5"))
	stored := g.sheet("", twoNights).is(201, "found.*.night.day", list("2026-12-04", "2026-12-11"), "found.*.night.number", list(1, 2),
		"found.1.continues", 2, "games.1.players.*.level", list("3", "6", "3", "6"))
	g.call("GET", "/games/"+stored.text("games.0.id"), g.viewer, "").is(200, "continued_in", stored.text("games.1.id"))
	for i := range 2 {
		path := fmt.Sprint("games.", i)
		g.call("GET", "/games/"+stored.text(path+".id"), g.viewer, "").is(200, "", stored.at(path))
	}
	// The next week's rows are added to the same file.
	grown := g.sheet("&skip_known=true", twoNights+"2026-12-18,,40\n").is(201, "found.*.left_out", list(true, true, false), "games.#", 1)
	g.call("GET", "/games/"+stored.text("games.1.id"), g.viewer, "").is(200, "continued_in", grown.text("games.0.id"))
	g.inGroup("DELETE", "/imports/"+stored.text("import_id"), "").refused(409, "conflict", "Mei")
}

func TestAGameThatTheGroupHasIsRecognised(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	for _, points := range list(55, 120, 0, 40, 95) {
		g.play(fmt.Sprintf(`"initiator": %q, "defense_points": %d`, strings.Replace(g.get("").text("next.initiator"), "<nil>", "Mei", 1), points))
	}
	const five = threeRounds + ",40\n,95\n"
	for name, c := range map[string]struct {
		query, file string
		known       bool
		kinds       []string
	}{
		"its own export":              {"", string(g.inGroup("GET", "/rounds.csv", "").body), true, list[string]()},
		"on paper, with a wrong day":  {"&date=2026-06-01", five, true, list("known")},
		"with one round miscopied":    {"&date=2027-01-01", threeRounds + ",45\n,95\n", true, list("known")},
		"its first rounds":            {"&date=2027-01-01", threeRounds, true, list("known")},
		"with more rounds":            {"&date=2027-01-01", five + ",10\n", false, list("check")},
		"a like start on another day": {"&date=2026-06-01", threeRounds, false, list[string]()},
		"another game that day":       {"&date=2027-01-01", "dealer,points\nMei,55\n,125\n,5\n,40\n,95\n", false, list[string]()},
	} {
		t.Log(name)
		var known any
		if c.known {
			known = g.id
		}
		g.preview(c.query, c.file).is(200, "found.0.known_as", known, "questions.*.kind", c.kinds)
	}
	g.inGroup("POST", "/sheets/preview?players=Mei&players=Jun&players=Ana&players=Kit&spelling=Kit%3DKit&date=2027-01-01", five).is(200, "warnings", list[string]())

	before := g.shows()
	g.sheet("", five).is(201, "games.#", 0, "import_id", nil, "found.0.left_out", true)
	if !bytes.Equal(before, g.shows()) {
		t.Errorf("a game that was left out changed the group")
	}
	g.sheet("&skip_known=false", five).is(201, "games.#", 1, "found.0.known_as", g.id)
}

func TestAnImportIsUndoneInOneStep(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(five)
	g.play(`"initiator": "Mei", "partners": ["Bo"], "defense_points": 40`)
	before := g.shows()
	const file = "seats,ended_at,dealer,points\nMei;Jun;Ana;Lev,2026-12-04 21:00,Mei,55\nMei;Jun;Ana;Lev,2027-01-01 18:30,,120\n"
	stored := g.call("POST", "/groups/"+g.group+"/sheets?name=old%0Apaper.csv&accept_warnings=true", g.scorer, file).is(201, "games.1.session_id", g.session)
	undo := "/groups/" + g.group + "/imports/" + stored.text("import_id")
	g.inGroup("GET", "/sessions/"+g.session, "").is(200, "started_at", "2027-01-01T18:30:00Z")
	g.wait(8 * 24 * time.Hour)
	g.restart()
	g.inGroup("GET", "/imports", "").is(200, "imports.*.name", list("old paper.csv"), "imports.0.games", 2)
	g.call("GET", "/games/"+stored.text("games.0.id"), g.viewer, "").is(200)

	g.call("DELETE", undo, g.inGroup("POST", "/keys", `{"role": "scorer"}`).text("secret"), "").refused(403, "forbidden", "owner")
	for range 2 {
		g.call("DELETE", undo, g.scorer, "", "Idempotency-Key", "undo").is(204)
	}
	g.call("DELETE", undo, g.scorer, "").refused(404, "not_found")
	g.call("GET", "/games/"+stored.text("games.0.id"), g.viewer, "").refused(404, "not_found")
	if after := g.shows(); !bytes.Equal(before, after) || g.rows("groups") != 1 || g.rows("games") != 1 {
		t.Errorf("the undo left something:\n%s\n%s", before, after)
	}
}

func TestAnUndoLosesNoPlayThatCameAfter(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(five)
	for name, touch := range map[string]func(imported testGame) (own string){
		"corrected": func(i testGame) string {
			return i.guarded("PUT", "/rounds/1", `{"initiator": "Mei", "defense_points": 60}`).is(200).text("id")
		},
		"played on from": func(i testGame) string { return i.do("POST", "/again", `{}`).is(201).text("id") },
	} {
		t.Log(name)
		stored, imported := g.sheet("&date=2026-12-18", threeRounds).is(201), g
		imported.id = stored.text("games.0.id")
		own := touch(imported)
		g.inGroup("DELETE", "/imports/"+stored.text("import_id"), "").refused(409, "conflict", "Mei")
		imported.get("").is(200)
		g.call("DELETE", "/games/"+own, g.owner, "").is(204)
		g.inGroup("DELETE", "/imports/"+stored.text("import_id"), "").is(204)
		g.call("POST", "/groups", "", string(g.inGroup("GET", "/export", "").body)).is(201)
	}

	// A newcomer who has played since stays on the roster.
	stored := g.inGroup("POST", "/sheets?date=2026-12-18&players=Mei&players=Jun&players=Lev&players=Yun&accept_warnings=true", threeRounds).is(201)
	g.another(`"players": ["Mei", "Jun", "Ana", "Lev"]`)
	g.inGroup("DELETE", "/imports/"+stored.text("import_id"), "").is(204)
	g.inGroup("GET", "/members", "").is(200, "members.*.name", list("Mei", "Jun", "Ana", "Bo", "Kit", "Lev"))
}

func TestARetriedImportGetsTheSameAnswer(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	first := g.sheet("&skip_known=true", twoNights, "Idempotency-Key", "k").is(201)
	g.restart()
	g.sheet("&skip_known=true", twoNights, "Idempotency-Key", "k").is(201, "", first.at(""))
	g.sheet("", threeRounds, "Idempotency-Key", "k").refused(422, "idempotency_key_reused")
	g.inGroup("DELETE", "/imports/"+first.text("import_id"), "").is(204)
	g.sheet("&skip_known=true", twoNights, "Idempotency-Key", "k").refused(409, "conflict", "undone")
}

func TestALongSheetThatFailsAtItsEndLeavesNothing(t *testing.T) {
	takesLong(t)
	t.Parallel()
	g := newSite(t).open(five)
	before, file := g.shows(), manyGames(400)
	g.sheet("", file+"401,2027-01-01,Mei,33\n").refused(422, "invalid_value", "802")
	if !bytes.Equal(before, g.shows()) || g.rows("groups") != 1 || g.rows("events") != 1 {
		t.Errorf("the import left something")
	}
	g.sheet("", file).is(201, "games.#", 400)
	g.preview("&skip_known=false", file).is(200, "warnings.#", 20, "found.399.left_out", false)
	g.inGroup("GET", "/standings", "").is(200, "games", 400)
}

func TestAWorkbookGoesOutAndComesBack(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(`"players": ["007", "=1+1", "小梅", "1/2", "TRUE"]`)
	played := g.play(`"initiator": "007", "partners": ["=1+1"], "defense_points": 35`)
	workbook := g.inGroup("GET", "/rounds.xlsx", "").is(200)
	if name := workbook.header.Get("Content-Disposition"); !strings.Contains(name, "tractor-rounds.xlsx") {
		t.Errorf("the download is %s", name)
	}
	g.open(`"players": ["TRUE", "1/2", "小梅", "=1+1", "Bo"]`).inGroup("POST", "/sheets?spelling=007%3D007", string(workbook.body)).is(201, "warnings", list[string](),
		"games.0.players.*.name", played.at("players.*.name"), "games.0.players.*.level", played.at("players.*.level"))
	g.inGroup("POST", "/sheets/preview", string(g.inGroup("GET", "/standings.xlsx", "").is(200).body)).is(200, "found.#", 0)
	g.inGroup("GET", "/rounds.xlsx?game=game_none", "").refused(404, "not_found")
	for _, file := range list(string(workbook.body), threeRounds) {
		g.call("POST", "/groups", "", file).refused(400, "malformed_json", "spreadsheet")
	}
}

func TestACorrectedCopyOfAGameIsPointedOut(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	g.sheet("&date=2026-06-01", threeRounds).is(201)
	g.sheet("&date=2026-06-08", "dealer,points\nBo,10\n,20\n,30\n,90\n,50\n").is(201)
	corrected := strings.Replace(threeRounds, "120", "125", 1)
	short := g.preview("&date=2026-06-01&skip_known=true", corrected).is(200, "questions.*.kind", list("check"), "found.0.left_out", false)
	long := g.preview("&date=2026-06-08&skip_known=true", "dealer,points\nBo,10\n,20\n,35\n,90\n,50\n").is(200, "found.0.left_out", true)
	if !strings.Contains(short.text("warnings.0"), "but for round 2") || !strings.Contains(long.text("warnings.0"), "differ in round 3") {
		t.Errorf("the warnings are %s and %s", short.text("warnings"), long.text("warnings"))
	}
	g.preview("&date=2026-06-15", corrected).is(200, "warnings", list[string]())
}

func TestAMisspeltNameIsGivenItsPlayer(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	const file = "dealer,points\nMei,55\nAnna,120\n"
	g.preview("&date=2026-06-01", file).is(200, "names", list("Mei", "Anna"), "refusal.name", "Anna", "refusal.players", list("Mei", "Jun", "Ana", "Bo"))
	g.sheet("&date=2026-06-01&spelling=Anna", file).refused(422, "invalid_value", "Anne=Ann")
	g.sheet("&date=2026-06-01&spelling=Anna%3DKit", file).refused(422, "unknown_player", "Anna")
	// A player's own name is never read as another's.
	g.sheet("&date=2026-06-01&spelling=anna%3DAna&spelling=Mei%3DJun", file).
		is(201, "warnings", list[string](), "games.0.players.*.name", list("Mei", "Jun", "Ana", "Bo"), "games.0.players.*.level", list("3", "3", "3", "3"))
}
