package api

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tractor/internal/group"
	"tractor/internal/table"
)

const week = 7 * 24 * time.Hour

func TestSomeoneWhoPlayedNoRoundWinsNothing(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(five)
	g.play(`"initiator": "Kit", "partners": ["Mei"], "defense_points": 0`)
	g.change(`"sit_out": ["Kit"], "team_levels": "lowest"`).is(201)
	g.wait(week)
	next := g.carryOn()
	night := "/sessions/" + next.session
	next.inGroup("GET", night, "").is(200, "games.0.names", list("Mei", "Jun", "Ana", "Bo"),
		"standings.games", 0, "standings.players.#", 0, "standings.teams.#", 0, "standings.honours.#", 0)
	next.change(`"end": {"level": 4}`).is(201, "status", "playing")
	next.play(`"defense_points": 60`)
	next.change(`"join": ["Lev"]`).is(201)
	next.do("POST", "/finish", "").is(200, "winners", list("p1", "p3"), "players.*.name", list("Mei", "Jun", "Ana", "Bo", "Lev", "Kit"),
		"players.*.place", list(1, 3, 1, 3, 3, 6))

	next.inGroup("GET", night, "").is(200, "games.0.names", list("Mei", "Jun", "Ana", "Bo"), "standings.players.*.name", list("Mei", "Ana", "Jun", "Bo"))
	next.inGroup("GET", "/standings", "").is(200, "players.*.name", list("Mei", "Kit", "Ana", "Jun", "Bo"), "players.*.games", list(2, 1, 2, 2, 2))
	next.inGroup("GET", "/sessions?member="+g.member("Kit"), "").is(200, "sessions.*.id", list(g.session))
	next.inGroup("GET", "/sessions?member="+g.member("Lev"), "").is(200, "sessions.#", 0)

	next.guarded("POST", "/undo", "").is(200)
	next.guarded("POST", "/undo", "").is(200)
	next.inGroup("GET", "/sessions?member="+g.member("Bo"), "").is(200, "sessions.*.id", list(g.session))
}

func TestALateRoundDoesNotKeepItsNightOpen(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	g.play(`"initiator": "Mei", "defense_points": 40`)
	g.wait(week)
	g.play(`"defense_points": 40`)
	tonight := g.another(five)
	paper := g.inGroup("POST", "/sheets?players=Mei&players=Jun&players=Ana&players=Bo&date=2027-01-04", "initiator,points\nJun,0\n").is(201)
	g.inGroup("GET", "/sessions", "").is(200, "sessions.*.id", list(tonight.session, paper.text("games.0.session_id"), g.session))
	g.do("POST", "/again", `{}`).is(201, "session_id", tonight.session)
}

func TestAGameEnteredLateJoinsTheNightThatFollowedIt(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	g.play(`"initiator": "Mei", "defense_points": 40`)
	const sheets = "/sheets?players=Mei&players=Jun&players=Ana&players=Bo"
	g.inGroup("POST", sheets, "initiator,points,ended_at\nJun,0,2027-01-01 18:30\n").is(201, "games.0.session_id", g.session)
	g.inGroup("GET", "/sessions?member="+g.member("Bo"), "").is(200, "sessions.*.started_at", list("2027-01-01T18:30:00Z"), "sessions.0.games.#", 2)
}

func TestAGameIsMovedToAnotherNight(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	g.play(`"initiator": "Mei", "defense_points": 40`)
	g.wait(week)
	stray := g.another(five + `, "session": "` + g.session + `"`)
	stray.play(`"initiator": "Kit", "partners": [], "defense_points": 0`)
	move := func(game testGame, session string) answer {
		return game.do("POST", "/move", `{"session": "`+session+`"}`)
	}
	move(stray, "").refused(422, "missing_field", "new")
	move(stray, g.open(four).session).refused(404, "not_found")

	// The first game leaves, so the night that is left is tonight.
	lastWeek := move(g, "new").is(200, "version", 2).text("session_id")
	g.inGroup("GET", "/sessions", "").is(200, "sessions.*.id", list(g.session, lastWeek),
		"sessions.*.started_at", list("2027-01-08T20:00:00Z", "2027-01-01T20:00:00Z"), "sessions.*.standings.players.0.name", list("Kit", "Mei"))
	g.inGroup("GET", "/sessions?from=2027-01-08&member="+g.member("Kit"), "").is(200, "sessions.*.id", list(g.session))

	// A game taken up again tonight is tonight's once it is moved, and the next game joins it.
	g.wait(week)
	g.play(`"defense_points": 40`)
	tonight := move(g, "new").is(200).text("session_id")
	g.another(four).get("").is(200, "session_id", tonight)
	move(stray, tonight).is(200, "session_id", tonight)
	g.inGroup("GET", "/sessions?member="+g.member("Bo"), "").is(200, "sessions.*.started_at", list("2027-01-15T20:00:00Z"), "sessions.0.games.#", 3)
}

func TestContinuingKeepsTheRoundsThatAreLeftAndIsRemembered(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four + `, "end": {"rounds": 5}`)
	g.play(`"initiator": "Mei", "defense_points": 40`)
	g.play(`"defense_points": 80`)
	g.play(`"defense_points": 80`).is(201, "continued_in", nil)
	second := g.carryOn()
	g.get("").is(200, "continued_in", second.id)
	second.play(`"defense_points": 80`).is(201, "end.rounds", 2, "next.rounds_left", 1)
	third := second.carryOn()
	third.play(`"defense_points": 80`).is(201, "ending", "rounds")
	third.do("POST", "/again", `{}`).is(201, "end.rounds", 5)
	third.get("").is(200, "continued_in", nil)

	g.restart()
	g.get("").is(200, "continued_in", second.id)
	g.call("DELETE", "/games/"+second.id, g.owner, "").is(204)
	g.get("").is(200, "continued_in", nil)
}

func TestHonoursShareTheirTies(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	g.play(`"initiator": "Mei", "defense_points": 40`)
	g.play(`"defense_points": 120`)
	g.get("/standings").is(200, "honours.*.members.#", list(4, 4), "honours.0.sides.#", 2, "honours.*.explanation", list(
		"Mei and Ana won 1 of 2 rounds together. So did Jun and Bo.", "Mei and Ana gained a level on the others in one round. So did Jun and Bo."))
	second := g.another(`"players": ["Bo", "Mei", "Jun", "Ana"]`)
	second.play(`"initiator": "Bo", "defense_points": 40`)
	g.inGroup("GET", "/standings", "", "Accept-Language", "zh").is(200, "honours.*.explanation", list(
		"Jun、Bo 搭档 3 局，赢了 2 局。", "Mei、Ana 一局就多升了 1 级。Jun、Bo 并列。"))
}

// drawSeats makes a random change of seats that keeps own levels, and checks that nobody who stays seated moves.
func (g testGame) drawSeats(t *rapid.T) {
	before := decoded[table.GameView](g.get(""))
	if before.Next == nil {
		t.Skip("the game is over")
	}
	seated := map[string]int{}
	for _, p := range before.Players[:len(before.Next.Seats)] {
		seated[p.Name] = p.Steps
	}
	seats := rapid.SliceOfNDistinct(rapid.SampledFrom(someNames), 4, 7, rapid.ID).Draw(t, "seats")
	change := map[string]any{"seats": seats, "join": slices.DeleteFunc(slices.Clone(seats), func(name string) bool { _, sits := seated[name]; return sits })}
	if !before.OwnLevels {
		change["team_levels"] = "own"
	}
	a := g.do("POST", "/changes", toJSON(change))
	if a.status == 422 {
		a.refused(422, "invalid_value", "changes nothing")
		return
	}
	for _, p := range decoded[table.GameView](a.is(201)).Players {
		if steps, sat := seated[p.Name]; sat && p.Steps != steps {
			t.Fatalf("%s went from %d to %d", p.Name, steps, p.Steps)
		}
	}
}

// checkNights holds each night's standings, and each person's history, to the rounds of that night's games.
func (g testGame) checkNights(t *rapid.T) {
	nights := map[string][]string{}
	for _, night := range decoded[group.SessionPage](g.inGroup("GET", "/sessions?limit=100", "")).Sessions {
		var played []string
		for _, brief := range night.Games {
			if apart := brief.StartedAt.Sub(night.StartedAt); apart > 24*time.Hour {
				t.Fatalf("a game is filed %v after its night began", apart)
			}
			g.id = brief.ID
			players := decoded[table.GameView](g.get("")).Players
			for _, round := range decoded[table.RoundList](g.get("/rounds")).Rounds {
				for _, p := range players {
					if slices.Contains(slices.Concat(round.Offense, round.Defense), p.ID) && !slices.Contains(played, p.Name) {
						played, nights[p.Name] = append(played, p.Name), append(nights[p.Name], night.ID)
					}
				}
			}
		}
		placed := table.Each(night.Standings.Players, func(row table.StandingView) string { return row.Name })
		if !slices.Equal(slices.Sorted(slices.Values(placed)), slices.Sorted(slices.Values(played))) {
			t.Fatalf("%v are placed, and %v played", placed, played)
		}
	}
	for _, member := range decoded[group.View](g.inGroup("GET", "", "")).Roster {
		g.inGroup("GET", "/sessions?limit=100&member="+member.ID, "").is(200, "sessions.*.id", list(nights[member.Name]...))
	}
}

func TestSeatsSittingOutContinuingAndGapsOfDays(t *testing.T) {
	takesLong(t)
	t.Parallel()
	s := newSite(t)
	rapid.Check(t, func(t *rapid.T) {
		g := drawTable(t, s)
		on := func(name string) func(*rapid.T) { return func(t *rapid.T) { g.moves()[name](t) } }
		t.Repeat(map[string]func(*rapid.T){
			"record": on("record"), "record again": on("record"), "undo": on("undo"),
			"seats":       func(t *rapid.T) { g.drawSeats(t) },
			"seats again": func(t *rapid.T) { g.drawSeats(t) },
			"swap": func(t *rapid.T) {
				before := g.get("")
				two := rapid.SliceOfNDistinct(rapid.SampledFrom(decoded[table.GameView](before).Players), 2, 2, func(p table.PlayerView) string { return p.ID }).Draw(t, "two")
				g.change(fmt.Sprintf(`"swap_names": [%q, %q]`, two[0].Name, two[1].Name)).is(201, "players.*.steps", before.at("players.*.steps"))
			},
			"days pass": func(t *rapid.T) { g.wait(time.Duration(rapid.IntRange(2, 8).Draw(t, "days")) * 24 * time.Hour) },
			"continue": func(t *rapid.T) {
				before := g.get("")
				if before.text("ending") == "past_ace" {
					t.Skip("there is nothing to continue")
				}
				g = g.carryOn()
				g.get("").is(200, "players.*.steps", before.at("players.*.steps"), "players.*.name", before.at("players.*.name"))
			},
		})
		g.checkNights(t)
		g.checkFold(t)
		g.checkExport(t)
	})
}
