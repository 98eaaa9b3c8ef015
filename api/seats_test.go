package api

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"tractor/engine/game"
	"tractor/internal/table"
)

// levels is everyone's level, as "Mei 5, Jun 2", those seated first.
func (a answer) levels() string {
	a.t.Helper()
	return strings.Join(table.Each(decoded[table.GameView](a).Players, func(p table.PlayerView) string { return p.Name + " " + p.Level.String() }), ", ")
}

func (a answer) hasLevels(want string) {
	a.t.Helper()
	if got := a.levels(); got != want {
		a.t.Errorf("%s:\n got %s\nwant %s", a.what, got, want)
	}
}

func (g testGame) carryOn() testGame {
	g.t.Helper()
	a := g.do("POST", "/again", `{"continue": true}`).is(201)
	g.id, g.session = a.text("id"), a.text("session_id")
	return g
}

func TestLevelsThroughChangesOfSeats(t *testing.T) {
	t.Parallel()
	const (
		teams   = four + `, "start_levels": {"Mei": 5, "Ana": 5, "Jun": 3, "Bo": 3}`
		called  = five + `, "start_levels": {"Mei": 9, "Ana": 3, "Bo": 5, "Kit": 7}`
		ownFour = `"leave": ["Mei"], "team_levels": "own"`
		kitIn   = `"join": ["Kit"], "seats": ["Mei", "Jun", "Kit", "Bo"]`
	)
	s := newSite(t)
	for name, c := range map[string]struct {
		table   string
		changes []string
		want    string
	}{
		"back to a team that rose":        {teams, list(kitIn, `"levels": {"Kit": 8}`, `"join": ["Ana"], "seats": ["Mei", "Jun", "Ana", "Bo"]`), "Mei 8, Jun 3, Ana 8, Bo 3, Kit 8"},
		"back to the other team":          {teams, list(kitIn, `"join": ["Ana"], "seats": ["Mei", "Ana", "Kit", "Bo"], "team_levels": "highest"`), "Mei 5, Ana 5, Kit 5, Bo 5, Jun 3"},
		"five take turns at four seats":   {teams, list(kitIn, `"join": ["Ana"], "seats": ["Mei", "Jun", "Kit", "Ana"]`), "Mei 5, Jun 3, Kit 5, Ana 5, Bo 3"},
		"back from home":                  {teams, list(kitIn+`, "leave": ["Ana"]`, `"join": ["Ana"], "seats": ["Mei", "Jun", "Kit", "Ana"]`), "Mei 5, Jun 3, Kit 5, Ana 5, Bo 3"},
		"back to a team that fell":        {teams, list(kitIn, `"levels": {"Kit": 2}`, `"join": ["Ana"], "seats": ["Mei", "Jun", "Ana", "Bo"]`), "Mei 2, Jun 3, Ana 5, Bo 3, Kit 2"},
		"back to a higher team of others": {teams, list(`"join": ["Kit"], "seats": ["Mei", "Jun", "Ana", "Kit"]`, `"join": ["Bo"], "seats": ["Mei", "Jun", "Bo", "Kit"]`), "Mei 5, Jun 3, Bo 3, Kit 3, Ana 5"},
		"two come back to teams of two":   {teams, list(`"join": ["Kit", "Lev"]`, `"sit_out": ["Kit", "Lev"]`, `"levels": {"Mei": 8}`, `"join": ["Kit", "Lev"]`), "Mei 8, Jun 3, Ana 8, Bo 3, Kit 8, Lev 3"},
		"back, on the level of the seat":  {teams, list(kitIn, `"join": ["Ana"], "seats": ["Mei", "Jun", "Kit", "Ana"], "team_levels": "seat"`), "Mei 5, Jun 3, Kit 5, Ana 3, Bo 3"},
		"new partners, by their seats":    {teams, list(`"seats": ["Mei", "Ana", "Jun", "Bo"], "team_levels": "seat"`), "Mei 5, Ana 3, Jun 5, Bo 3"},
		"new partners, on the lowest":     {teams, list(`"seats": ["Mei", "Ana", "Jun", "Bo"], "team_levels": "lowest"`), "Mei 3, Ana 3, Jun 3, Bo 3"},
		"five to four, one set by hand":   {called, list(`"leave": ["Mei"], "levels": {"Jun": 4}`), "Jun 4, Ana 3, Bo 5, Kit 7, Mei 9"},
		"a whole team is taken over":      {teams, list(`"join": ["Kit", "Lev"], "seats": ["Jun", "Kit", "Bo", "Lev"]`), "Jun 3, Kit 5, Bo 3, Lev 5, Mei 5, Ana 5"},
		"two join the two teams":          {teams, list(`"join": ["Kit", "Lev"], "team_levels": "own"`), "Mei 5, Jun 3, Ana 5, Bo 3, Kit 5, Lev 3"},
		"new partners, by default":        {teams, list(`"seats": ["Mei", "Ana", "Jun", "Bo"]`), "Mei 5, Ana 5, Jun 3, Bo 3"},
		"new partners, on their own":      {teams, list(`"seats": ["Mei", "Ana", "Jun", "Bo"], "team_levels": "own"`), "Mei 5, Ana 5, Jun 3, Bo 3"},
		"five to four, by default":        {called, list(`"leave": ["Mei"]`), "Jun 2, Ana 3, Bo 5, Kit 7, Mei 9"},
		"five to four, on the highest":    {called, list(`"leave": ["Mei"], "team_levels": "highest"`), "Jun 5, Ana 7, Bo 5, Kit 7, Mei 9"},
		"five to four, still calling":     {called, list(`"leave": ["Mei"], "rules": {"partnership": "called"}`), "Jun 2, Ana 3, Bo 5, Kit 7, Mei 9"},
		"five to six, on their own":       {called, list(`"join": ["Lev"], "team_levels": "own"`), "Mei 9, Jun 2, Ana 3, Bo 5, Kit 7, Lev 2"},
		"five to six, on the highest":     {called, list(`"join": ["Lev"], "team_levels": "highest"`), "Mei 9, Jun 5, Ana 9, Bo 5, Kit 9, Lev 5"},
		"own levels and other changes":    {called, list(ownFour, `"end": {"rounds": 9}`, `"rules": {"capped": false}`, `"initiator": "Bo"`), "Jun 2, Ana 3, Bo 5, Kit 7, Mei 9"},
		"own levels and new partners":     {called, list(ownFour, `"seats": ["Jun", "Bo", "Ana", "Kit"]`), "Jun 2, Bo 5, Ana 3, Kit 7, Mei 9"},
		"own levels and two takeovers":    {called, list(ownFour, `"join": ["Lev", "Mei"], "seats": ["Jun", "Lev", "Bo", "Mei"]`), "Jun 2, Lev 3, Bo 5, Mei 9, Ana 3, Kit 7"},
		"own levels and swapped names":    {called, list(ownFour, `"swap_names": ["Jun", "Ana"]`), "Ana 2, Jun 3, Bo 5, Kit 7, Mei 9"},
		"own levels, one set by hand":     {called, list(ownFour, `"levels": {"Jun": 4}`), "Jun 4, Ana 3, Bo 5, Kit 7, Mei 9"},
		"own levels, evened out later":    {called, list(ownFour, `"team_levels": "highest"`), "Jun 5, Ana 7, Bo 5, Kit 7, Mei 9"},
		"own levels, begun by the hand":   {teams, list(`"levels": {"Mei": 6, "Ana": 4}, "team_levels": "own"`), "Mei 6, Jun 3, Ana 4, Bo 3"},
	} {
		t.Run(name, func(t *testing.T) {
			g := s.with(t).open(c.table)
			for _, change := range c.changes {
				g.change(change).is(201)
			}
			g.get("").hasLevels(c.want)
		})
	}
	g := s.open(teams)
	g.change(`"team_levels": "own"`).refused(422, "invalid_value", "changes nothing")
	g.change(`"join": ["Kit"], "team_levels": "mean"`).refused(422, "invalid_value", "team_levels", "own, highest, lowest or seat")
}

func TestOwnLevelsLastIntoTheNextWeekAndASpreadsheet(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(five)
	g.play(`"initiator": "Bo", "partners": ["Kit"], "defense_points": 0`)
	g.change(`"leave": ["Mei"], "team_levels": "own"`).is(201, "own_levels", true, "teams.*.level", list("5", "5"), "newest.explanation",
		"Mei leaves, on 2. The seats are Jun, Ana, Bo and Kit. Teammates keep their own levels, and a round is played at the initiator's. Sides: Fixed teams. Kit initiates.")
	g.play(`"defense_points": 40`).is(201, "last_round.level", "5", "next.level", "3")
	g.wait(7 * 24 * time.Hour)
	next := g.carryOn()
	next.change(`"end": {"rounds": 9}`).is(201)
	next.play(`"defense_points": 40`).hasLevels("Jun 2, Ana 4, Bo 5, Kit 7, Mei 2")
	next.get("/standings").is(200, "teams.*.level", list("7", "5"))
	g.open(four).inGroup("POST", "/sheets?accept_warnings=true", string(g.inGroup("GET", "/rounds.csv", "").body)).is(201,
		"games.0.players.*.level", list("2", "3", "5", "6", "2"), "games.1.players.*.level", list("2", "4", "5", "7", "2"))
}

func TestALevelWaitsThroughContinuedGamesForWhoeverWentHome(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(five + `, "start_levels": {"Kit": 9}`)
	g.play(`"initiator": "Mei", "partners": [], "defense_points": 40`)
	g.change(`"leave": ["Kit"]`).is(201)
	g.inGroup("PATCH", "/members/"+g.member("Kit"), `{"retired": true}`).is(200)
	g.wait(week)
	g = g.carryOn().carryOn()
	g.get("").is(200, "players.4.status", "left")
	g.inGroup("GET", "/members/"+g.member("Kit"), "").is(200, "retired", true)
	g.change(`"join": ["kit"]`).is(201).hasLevels("Mei 3, Jun 2, Ana 2, Bo 2, Kit 9")
}

func TestSomeoneComesBackToTheirTeammateAWeekLater(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	g.change(`"join": ["Kit"], "leave": ["Mei"], "seats": ["Kit", "Jun", "Ana", "Bo"]`).is(201)
	g.play(`"initiator": "Kit", "defense_points": 0`)
	g.wait(week)
	g = g.carryOn()
	g.restart()
	g.change(`"join": ["Mei"], "seats": ["Mei", "Jun", "Ana", "Bo"]`).is(201).hasLevels("Mei 5, Jun 2, Ana 5, Bo 2, Kit 5")
}

func TestAContinuedGameHasRoomForNewcomersHoweverManyWentHome(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	for i := range game.MaxPlayers - 4 {
		guest := fmt.Sprintf(`["Guest %d"]`, i)
		g.change(`"join": ` + guest).is(201)
		if i == game.MaxPlayers-5 {
			g.play(`"initiator": "Guest 43", "partners": [], "defense_points": 0`)
		}
		g.change(`"leave": ` + guest).is(201)
	}
	g.carryOn().change(`"join": ["Kit", "Guest 43"]`).is(201, "players.#", 37, "players.5.level", "5")
}

func TestTheCountFollowsAChangeOfSeats(t *testing.T) {
	t.Parallel()
	const kitForBo, levForAna = `"join": ["Kit"], "seats": ["Mei", "Jun", "Ana", "Kit"]`, `"join": ["Lev"], "seats": ["Mei", "Jun", "Lev", "Bo", "Kit"]`
	s := newSite(t)
	for name, c := range map[string]struct {
		table, partners string
		changes         []string
		points          map[string]int
		defense         int
	}{
		"a defender is replaced":    {four, "", list(kitForBo), map[string]int{"p2": 50, "p3": 15, "p5": 40}, 90},
		"and comes back on offense": {four, "", list(kitForBo, `"join": ["Bo"], "seats": ["Mei", "Jun", "Bo", "Kit"]`), map[string]int{"p2": 50, "p4": 15, "p5": 40}, 90},
		"nobody takes their seats":  {five + `, "rules": {"partnership": "called"}`, `["Ana"]`, list(`"leave": ["Bo"]`), map[string]int{"p2": 50, "p3": 15}, 90},
		"the partner goes home":     {five + `, "rules": {"partnership": "called"}`, `["Ana"]`, list(`"leave": ["Ana"]`), map[string]int{"p2": 50, "p4": 40}, 90},
		"the partner is replaced":   {five, `["Ana"]`, list(levForAna), map[string]int{"p2": 50, "p4": 40, "p6": 15}, 90},
		"the initiator is replaced": {five, `["Ana"]`, list(`"join": ["Lev"], "seats": ["Lev", "Jun", "Ana", "Bo", "Kit"]`), map[string]int{"p2": 50, "p3": 15, "p4": 40}, 90},
	} {
		t.Run(name, func(t *testing.T) {
			g := s.with(t).open(c.table + `, "initiator": "Mei"`)
			g.do("PATCH", "/progress", `{"round": 1, "partners": `+cmp.Or(c.partners, "null")+`}`).is(200)
			for _, taken := range list(`"Bo", "points": 40`, `"Jun", "points": 50`, `"Ana", "points": 15`) {
				g.do("PATCH", "/progress", `{"round": 1, "take": {"id": `+strconv.Quote(taken)+`, "player": `+taken+`}}`).is(200)
			}
			for _, change := range c.changes {
				g.change(change).is(201)
			}
			g.get("/progress").is(200, "defense_points", c.defense, "points", c.points, "outlook.now.winner", "defense")
		})
	}

	g := s.open(four + `, "initiator": "Mei"`)
	g.change(kitForBo).is(201)
	g.do("PATCH", "/progress", `{"round": 1, "take": {"id": "a", "player": "Kit", "points": 40}}`).is(200)
	g.guarded("POST", "/undo", "").is(200)
	g.get("/progress").is(200, "defense_points", 40, "points", map[string]int{"p4": 40})
}

func TestACorrectionIsNotEvenedOutByALaterChange(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(five)
	g.play(`"initiator": "Mei", "partners": [], "defense_points": 40`)
	g.change(`"leave": ["Mei"], "team_levels": "own"`).is(201, "own_levels", false)
	g.change(`"end": {"rounds": 9}`).is(201)
	g.guarded("PUT", "/rounds/1", `{"partners": ["Bo"], "defense_points": 0}`).is(200).hasLevels("Jun 2, Ana 2, Bo 5, Kit 2, Mei 5")
}

func TestTwoNamesWereTheOtherWayRound(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(five)
	g.play(`"initiator": "Mei", "partners": ["Ana"], "defense_points": 0`)
	g.change(`"join": ["Lev"], "rules": {"partnership": "called"}`).is(201)
	g.play(`"partners": ["Mei"], "defense_points": 40`)
	g.do("PATCH", "/progress", `{"round": 3, "take": {"id": "a", "player": "Jun", "points": 25}}`).is(200)
	g.do("POST", "/finish", "").is(200)
	before := g.inGroup("GET", "/standings", "").body

	const swap = `"swap_names": ["lev", "Mei"]`
	g.change(swap+`, "initiator": "Bo"`).refused(422, "invalid_value", "of its own")
	g.change(`"swap_names": ["Mei"]`).refused(422, "invalid_value", "two players")
	g.change(`"swap_names": ["Mei", "mei"]`).refused(422, "invalid_value", "swap_names[1]")
	g.change(`"swap_names": ["Mei", "Yun"]`).refused(422, "unknown_player", "Yun")
	g.do("POST", "/changes/preview", "{"+swap+"}").is(200).hasLevels("Lev 6, Jun 2, Ana 6, Bo 2, Kit 2, Mei 2")
	g.change(swap).is(201, "status", "finished", "players.0.member_id", g.member("Lev"))
	g.restart()
	g.get("").hasLevels("Lev 6, Jun 2, Ana 6, Bo 2, Kit 2, Mei 2")
	g.inGroup("GET", "/standings", "").is(200, "players.0.name", "Lev", "players.0.initiator.won", 1)
	g.get("/rounds").is(200, "rounds.0.explanation", "The defense took 0. The offense wins and rises 3: Lev and Ana go to 5. Ana initiates.")
	g.get("/log").is(200, "entries.5.explanation",
		"Lev and Mei were the other way round all along, so each now has the other's seat, rounds and level. Lev initiates.")

	g.guarded("POST", "/undo", "").is(200, "status", "finished").hasLevels("Mei 6, Jun 2, Ana 6, Bo 2, Kit 2, Lev 2")
	if after := g.inGroup("GET", "/standings", "").body; string(before) != string(after) {
		t.Errorf("the standings differ after the undo:\n%s\n%s", before, after)
	}
	g.do("POST", "/reopen", "").is(200)
	g.get("/progress").is(200, "taken.0.player", "p2")
}

func TestAnUndoneJoinLeavesNoTraceOutsideTheLog(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	g.play(`"initiator": "Mei", "defense_points": 40`)
	g.another(`"players": ["Mei", "Jun", "Yun", "Lev"]`)
	g.inGroup("PATCH", "/members/"+g.member("Lev"), `{"retired": true}`).is(200)
	for _, name := range list("Kti", "kit", "Lev", "Yun") {
		g.change(`"join": ["` + name + `"]`).is(201)
		g.guarded("POST", "/undo", "").is(200)
	}
	g.change(`"sit_out": ["Kti"]`).refused(422, "unknown_player", `"Kti"`)
	g.change(`"join": ["Kit"]`).is(201, "players.4.name", "Kit")
	opened := g.call("POST", "/groups", "", string(g.inGroup("GET", "/export", "").body)).is(201)
	copied := testGame{site: g.site, group: opened.text("group_id"), owner: opened.text("keys.owner")}
	for _, one := range list(g, copied) {
		one.inGroup("GET", "", "").is(200, "roster.*.name", list("Mei", "Jun", "Ana", "Bo", "Yun", "Lev", "Kit"), "roster.5.retired", true)
		one.inGroup("POST", "/members/"+one.member("Yun")+"/merge", `{"into": "`+one.member("Ana")+`"}`).is(200)
		one.inGroup("PATCH", "/members/"+one.member("Bo"), `{"name": "Kti"}`).is(200)
	}
	g.get("/log").is(200, "entries.8.explanation", "Yun joins on 2. The seats are Mei, Jun, Ana, Kti and Yun. Sides: Called each round. Ana initiates.")

	g.change(`"join": ["Lev"]`).is(201)
	g.play(`"defense_points": 40`)
	g.inGroup("GET", "", "").is(200, "roster.4.name", "Lev", "roster.4.retired", false)
}

func TestOnlyTheLastWordSaysThatTheGameIsOver(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four + `, "end": {"rounds": 1}`)
	const round = "The defense took 40. The offense wins and rises 1: Mei and Ana go to 3."
	const over = round + " The game is over: Mei and Ana win."
	g.play(`"initiator": "Mei", "defense_points": 40`).is(201, "last_round.explanation", over)
	g.change(`"end": {"rounds": 2}`).is(201, "last_round.explanation", round, "newest.explanation", "The game ends after round 2. Ana initiates.")
	g.guarded("POST", "/undo", "").is(200, "last_round.explanation", over)
}

func TestALevelBeyondAceIsMarked(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const levels = `, "start_levels": {"Mei": "A", "Ana": "A", "Jun": "K", "Bo": "K"}`
	g := s.open(four + levels + `, "rules": {"past_ace": "wraps"}`)
	g.play(`"initiator": "Mei", "defense_points": 40`)
	g.play(`"defense_points": 40`).is(201, "players.*.laps", list(1, 0, 1, 0), "teams.0.laps", 1, "last_round.after.0.laps", 1,
		"last_round.explanation", "The defense took 40. The offense wins and rises 1: Ana and Mei go to 3 (lap 2). Mei initiates.")
	g.get("/standings").is(200, "players.*.level", list("3", "3", "K", "K"), "players.*.laps", list(1, 1, 0, 0), "players.0.past_ace", false)
	if told := g.change(`"join": ["Kit"], "sit_out": ["Bo"], "seats": ["Mei", "Jun", "Ana", "Kit"], "levels": {"Mei": 4}`).text("newest.explanation"); !strings.Contains(told, "put on 4 (lap 2)") {
		t.Errorf("the change is told as: %s", told)
	}

	g = s.open(four + levels)
	g.play(`"initiator": "Mei", "defense_points": 40`).is(201, "players.*.past_ace", list(true, false, true, false), "players.0.laps", 0)
	if sheet := string(g.inGroup("GET", "/standings.csv", "").body); !strings.Contains(sheet, "times past A") || !strings.Contains(sheet, "Mei,A,1,1,1,0,0,0,0,0,40,,0,1") {
		t.Errorf("standings.csv: %s", sheet)
	}
}

func TestTeamsWhoseBestAreLevelHaveDrawn(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	g.play(`"initiator": "Mei", "defense_points": 40`)
	g.change(`"levels": {"Bo": 3}, "team_levels": "own"`).is(201)
	g.do("POST", "/finish", "").is(200)
	g.get("/standings").is(200, "teams.*.games_drawn", list(1, 1), "teams.*.games_won", list(0, 0), "players.*.games_won", list(1, 1, 1, 0))
}
