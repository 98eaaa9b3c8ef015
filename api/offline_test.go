package api

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tractor/internal/reconcile"
	"tractor/internal/table"
)

// phone is the phone's engine with a game's snapshot, and the writes that it has queued since.
type phone struct {
	testGame
	engine   reconcile.Phone
	snapshot string
	queue    []reconcile.QueuedRequest
}

func (g testGame) goOffline() *phone {
	return &phone{testGame: g, snapshot: string(g.get("/snapshot").is(200).body)}
}

// ask puts a request such as "POST /rounds {…}" to the engine, and queues it if it is a write that was accepted.
func (p *phone) ask(request string) answer {
	p.t.Helper()
	parts := append(strings.SplitN(request, " ", 3), "null")
	var queue strings.Builder
	for _, queued := range p.queue {
		queue.Write(must(table.Encode(queued)))
	}
	call := fmt.Sprintf(`{"method": %q, "path": %q, "body": %s, "at": %s}`, parts[0], "/games/"+p.id+parts[1], parts[2], toJSON(p.now()))
	reply := answer{t: p.t, what: request, body: []byte(p.engine.Answer(p.snapshot, queue.String(), call))}
	if seen := decoded[struct{ Seen *reconcile.SeenView }](reply).Seen; seen != nil {
		p.queue = append(p.queue, reconcile.QueuedRequest{
			ID: fmt.Sprint("r", len(p.queue)+1), Method: parts[0], Path: parts[1], Body: []byte(parts[2]), At: p.now(), Seen: *seen,
		})
	}
	reply.status, reply.body = decoded[struct{ Status int }](reply).Status, []byte(toJSON(reply.at("body")))
	return reply
}

func (p *phone) reconcile() answer {
	p.t.Helper()
	return p.do("POST", "/reconcile", string(must(table.Encode(reconcile.Request{Requests: p.queue})))).is(200)
}

// choose sends a choice's requests as the page would, and checks that the game ends as the choice said.
func (p *phone) choose(reconciled answer, name string) answer {
	p.t.Helper()
	for i, choice := range decoded[struct{ Choices []struct{ Choice string } }](reconciled).Choices {
		if choice.Choice != name {
			continue
		}
		for j := range int(reconciled.at(fmt.Sprint("choices.", i, ".requests.#")).(float64)) {
			at := fmt.Sprint("choices.", i, ".requests.", j, ".")
			path, body, version := reconciled.text(at+"path"), toJSON(reconciled.at(at+"body")), reconciled.text(at+"seen.version")
			if strings.HasPrefix(path, "/tracking") || path == "/progress" {
				version = strings.Replace(reconciled.text(at+"seen.progress_version"), "absent", "0", 1)
			}
			if sent := p.do(reconciled.text(at+"method"), path, strings.Replace(strings.Replace(body, `"absent"`, "", 1), "null", "", 1), "If-Match", version); sent.status >= 300 {
				p.t.Fatalf("%s %s: %s", path, body, sent.body)
			}
		}
		return p.get("").is(200, "players.*.steps", reconciled.at(fmt.Sprint("choices.", i, ".players.*.steps")))
	}
	p.t.Fatalf("there is no choice %s: %s", name, reconciled.body)
	return answer{}
}

func roundOf(number, points int, more ...string) string {
	return fmt.Sprintf(`POST /rounds {"round": %d, "defense_points": %d%s}`, number, points, strings.Join(append(list(""), more...), ", "))
}

func TestTwoRunsOfWritesAreReconciled(t *testing.T) {
	t.Parallel()
	const (
		ana, mei   = `"initiator": "p3"`, `"initiator": "p1"`
		forfeit    = `POST /rounds {"round": 2, "forfeit": "offense", "forfeit_levels": %d}`
		counted    = `PATCH /progress {"round": %d, "take": {"id": "a%[1]d", "points": 25}}`
		tracking   = `POST /tracking {"round": 2, "trump": "S"}`
		played     = `POST /tracking/plays {"cards": "%s"}`
		correction = `PUT /rounds/%d {"defense_points": %d}`
	)
	f := fmt.Sprintf
	s := newSite(t)
	// Each game has one round, which Mei and Ana won by a level, so Ana is due.
	for name, c := range map[string]struct {
		mine, theirs []string
		// choices is empty where nobody is asked. The last of them is taken, unless take says otherwise.
		choices, take, levels, notice, setAside string
		// expect is paths and their values in the game's rounds, or with "/" first in another route.
		expect []any
	}{
		"the same round, and one like it": {mine: list(roundOf(2, 40), roundOf(3, 40)), theirs: list(roundOf(2, 40)), levels: "Mei 5, Jun 2, Ana 5, Bo 2"},
		"both were played": {
			mine: list(roundOf(2, 40, ana), roundOf(3, 40, mei)), theirs: list(roundOf(2, 80)), choices: "theirs theirs_then_rest mine both",
			levels: "Mei 3, Jun 4, Ana 3, Bo 4", notice: "Bo initiates round 3 at level 2, and not Ana", expect: list[any]("rounds.*.initiator", list("p1", "p3", "p4", "p2")),
		},
		"theirs stands": {mine: list(roundOf(2, 40), roundOf(3, 40)), theirs: list(roundOf(2, 120)), choices: "theirs theirs_then_rest mine both", take: "theirs", levels: "Mei 3, Jun 3, Ana 3, Bo 3"},
		"their account of a round, then my next": {
			mine: list(roundOf(2, 20), roundOf(3, 40)), theirs: list(roundOf(2, 45)), choices: "theirs theirs_then_rest mine both", take: "theirs_then_rest",
			levels: "Mei 5, Jun 2, Ana 5, Bo 2", expect: list[any]("rounds.*.defense_points", list(40, 45, 40)),
		},
		"mine keeps their trump": {
			mine: list(roundOf(2, 0)), theirs: list(roundOf(2, 120, `"trump": "H"`), roundOf(3, 40)), choices: "theirs mine both", take: "mine",
			levels: "Mei 6, Jun 2, Ana 6, Bo 2", expect: list[any]("rounds.*.trump", list[any](nil, "H")),
		},
		"forfeits with different rises": {mine: list(f(forfeit, 0)), theirs: list(f(forfeit, 3)), choices: "theirs mine both", take: "mine", levels: "Mei 3, Jun 2, Ana 3, Bo 2"},
		"points that were scored are not told of": {
			mine: list(f(counted, 2), roundOf(2, 25), f(counted, 3)), theirs: list(roundOf(2, 25)), levels: "Mei 5, Jun 2, Ana 5, Bo 2", expect: list[any]("/progress", "defense_points", 25),
		},
		"a count for a round that is over": {mine: list(f(counted, 2)), theirs: list(roundOf(2, 80)), levels: "Mei 3, Jun 2, Ana 3, Bo 2", notice: "counted 25 points for round 2"},
		"a typo that was corrected":        {mine: list(roundOf(2, 45), roundOf(3, 0), f(correction, 2, 40)), theirs: list(roundOf(2, 40), roundOf(3, 0)), levels: "Mei 7, Jun 2, Ana 7, Bo 2"},
		"a correction follows its round": {
			mine: list(roundOf(2, 45), f(correction, 2, 0)), theirs: list(roundOf(2, 40)), choices: "theirs mine both",
			levels: "Mei 7, Jun 2, Ana 7, Bo 2", expect: list[any]("rounds.*.defense_points", list(40, 40, 0)),
		},
		"a change that does not matter": {mine: list(roundOf(2, 0)), theirs: list(`POST /changes {"end": {"rounds": 9}}`), levels: "Mei 6, Jun 2, Ana 6, Bo 2"},
		"a change of seats": {
			mine: list(roundOf(2, 0, ana)), theirs: list(`POST /changes {"join": ["Kit"]}`), choices: "theirs mine mine_first", levels: "Mei 6, Jun 2, Ana 6, Bo 2, Kit 2",
		},
		"their correction moves my level": {
			mine: list(roundOf(2, 40)), theirs: list(f(correction, 1, 0)), choices: "theirs both", levels: "Mei 6, Jun 2, Ana 6, Bo 2", notice: "played at level 5",
		},
		"one round corrected twice":  {mine: list(f(correction, 1, 0)), theirs: list(f(correction, 1, 120)), choices: "theirs mine", levels: "Mei 5, Jun 2, Ana 5, Bo 2", setAside: "The defense took 120."},
		"an undo never takes theirs": {mine: list("POST /undo"), theirs: list(roundOf(2, 0)), choices: "theirs mine", levels: "Mei 2, Jun 2, Ana 2, Bo 2"},
		"they undid what I played on from": {
			mine: list(roundOf(2, 0, ana)), theirs: list("POST /undo", roundOf(1, 120, mei)), choices: "theirs mine both", take: "mine", levels: "Mei 6, Jun 2, Ana 6, Bo 2",
		},
		"the game was stopped": {
			mine: list(roundOf(2, 0)), theirs: list("POST /finish"), choices: "theirs mine both", levels: "Mei 6, Jun 2, Ana 6, Bo 2",
			notice: "reopened", expect: list[any]("/", "status", "finished"),
		},
		"each seated a newcomer": {
			mine:   list(`POST /changes {"join": ["Kit"]}`, roundOf(2, 0, `"partners": ["p5"]`)),
			theirs: list(`POST /changes {"join": ["Lev"], "rules": {"partnership": "called"}}`), choices: "theirs mine both", levels: "Mei 3, Jun 2, Ana 6, Bo 2, Lev 2, Kit 5",
		},
		"tracked plays go with their round": {
			mine: list(tracking, f(played, "AH"), roundOf(2, 0, `"tracked": true`)), theirs: list(roundOf(2, 40)), choices: "theirs mine both",
			levels: "Mei 7, Jun 2, Ana 7, Bo 2", expect: list[any]("rounds.*.tracked", list(false, false, true)),
		},
		"the same score from other plays": {
			mine: list(tracking, f(played, "AH"), roundOf(2, 0, `"tracked": true`)), theirs: list(tracking, f(played, "KH"), roundOf(2, 0, `"tracked": true`)),
			choices: "theirs mine both", take: "theirs", levels: "Mei 6, Jun 2, Ana 6, Bo 2",
		},
		"names were swapped": {
			mine: list(roundOf(2, 0, ana)), theirs: list(`POST /changes {"swap_names": ["Mei", "Jun"]}`), choices: "theirs mine both mine_first", take: "both",
			levels: "Jun 6, Mei 2, Ana 6, Bo 2", notice: "The offense in round 2 becomes",
		},
		"each started the next game": {
			mine: list(`POST /again {"id": "game_aaaabbbbccccdddd"}`), theirs: list("POST /again {}"), choices: "theirs", levels: "Mei 3, Jun 2, Ana 3, Bo 2", notice: "is left out",
		},
		"a correction of a round that got another initiator": {
			mine: list(roundOf(2, 45, ana), `PUT /rounds/2 {"initiator": "p3", "defense_points": 0}`), theirs: list(roundOf(2, 80)), choices: "theirs mine both",
			levels: "Mei 3, Jun 5, Ana 3, Bo 5", notice: "Bo initiates round 3",
		},
		"their correction gave the round another initiator": {
			mine: list(f(correction, 1, 0)), theirs: list(`PUT /rounds/1 {"initiator": "Jun", "defense_points": 40}`), choices: "theirs mine",
			levels: "Mei 2, Jun 5, Ana 2, Bo 5", notice: "Jun initiates round 1",
		},
		"both phones track alike": {
			mine: list(tracking, f(played, "AH"), f(played, "3H")), theirs: list(tracking, f(played, "AH")), levels: "Mei 3, Jun 2, Ana 3, Bo 2",
			expect: list[any]("/tracking", "tricks.0.plays.*.cards", list("AH", "3H")),
		},
		"the phones track differently": {
			mine: list(tracking, f(played, "AH"), f(played, "3H")), theirs: list(tracking, f(played, "KH")), choices: "theirs", levels: "Mei 3, Jun 2, Ana 3, Bo 2",
			notice: "are left out", expect: list[any]("/tracking", "tricks.0.plays.*.cards", list("KH")),
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := s.with(t).open(four)
			g.play(`"initiator": "Mei", "defense_points": 40`)
			p := g.goOffline()
			for _, request := range c.mine {
				if a := p.ask(request); a.status >= 300 {
					t.Fatalf("%s: %s", request, a.body)
				}
			}
			for _, request := range c.theirs {
				parts := append(strings.SplitN(request, " ", 3), "")
				if a := g.do(parts[0], parts[1], parts[2], "If-Match", "*"); a.status >= 300 {
					t.Fatalf("%s: %s", request, a.body)
				}
			}
			choices := strings.Fields(c.choices)
			if c.choices == "" {
				choices = list("both")
			}
			reconciled := p.reconcile().is(200, "needs_choice", c.choices != "", "choices.*.choice", choices)
			if c.take == "" {
				c.take = choices[len(choices)-1]
			}
			notices := reconciled.text(fmt.Sprint("choices.", len(choices)-1, ".notices"))
			if !strings.Contains(notices, c.notice) || c.choices == "" && c.notice == "" && notices != "[]" || unworded.Match(reconciled.body) {
				t.Errorf("the notices are %s", notices)
			}
			if aside := reconciled.text(fmt.Sprint("choices.", len(choices)-1, ".set_aside")); !strings.Contains(aside, c.setAside) {
				t.Errorf("what is set aside is %s", aside)
			}
			p.choose(reconciled, c.take).hasLevels(c.levels)
			if route := "/rounds"; c.expect != nil {
				if first := c.expect[0].(string); first[0] == '/' {
					route, c.expect = strings.TrimSuffix(first, "/"), c.expect[1:]
				}
				g.get(route).is(200, c.expect...)
			}
		})
	}
}

// A page without the engine counts the version up by itself, and knows nothing of the round in progress.
func TestAQueueFromAPageWithoutTheEngineIsReconciled(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	g.play(`"initiator": "Mei", "defense_points": 40`)
	g.play(`"defense_points": 80`)
	reconciled := g.do("POST", "/reconcile", `{"requests": [
		{"id": "a", "method": "POST", "path": "/rounds", "body": {"round": 1, "initiator": "p1", "defense_points": 40}, "seen": {"version": 1}},
		{"id": "b", "method": "PATCH", "path": "/progress", "body": {"round": 2, "trump": "H"}, "seen": {"version": 2, "round": 2}},
		{"id": "c", "method": "POST", "path": "/rounds", "body": {"round": 2, "defense_points": 0}, "seen": {"version": 2}},
		{"id": "d", "method": "PUT", "path": "/rounds/1", "body": {"defense_points": 35}, "seen": {"version": 3}}]}`).
		is(200, "same", list("a"), "choices.0.set_aside_ids", list("c", "d"), "choices.1.requests.*.id", list("", "c", "d"))
	g.goOffline().choose(reconciled, "mine").hasLevels("Mei 7, Jun 2, Ana 7, Bo 2")
}

func TestAQueueKeepsItsPeopleWhenTheirIdsOrNamesDiffer(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	initiator := func(g testGame, version int, names ...string) any {
		return g.do("POST", "/reconcile", fmt.Sprintf(`{"names": %s, "requests": [{"id": "a", "method": "POST", "path": "/rounds",
			"body": {"round": 1, "initiator": "p1", "defense_points": 40}, "seen": {"version": %d, "round": 1}}]}`, toJSON(names), version)).
			is(200).at("choices.0.requests.0.body.initiator")
	}
	g, swapped := s.open(four), s.open(four)
	swapped.change(`"swap_names": ["Mei", "Jun"]`).is(201)
	for name, c := range map[string][2]any{
		"a game begun with other seats":             {initiator(g, 1, "Ana", "Jun", "Mei", "Bo"), "p3"},
		"a name changed on the roster":              {initiator(g, 1, "May", "Jun", "Ana", "Bo"), "p1"},
		"someone who is not in the game":            {initiator(g, 1, "Kit", "Mei", "Jun", "Ana", "Bo"), "absent"},
		"names from before the phone sent its swap": {initiator(swapped, 2, "Mei", "Jun", "Ana", "Bo"), "p1"},
	} {
		if c[0] != c[1] {
			t.Errorf("%s: the initiator is %v, want %v", name, c[0], c[1])
		}
	}
}

// BenchmarkReconcile times the longest queues of each kind that are accepted.
func BenchmarkReconcile(b *testing.B) {
	round := func(n int) string { return roundOf(n, 80) }
	for name, c := range map[string]struct {
		length  int
		request func(n int) string
	}{
		"rounds":  {1000, round},
		"changes": {3000, func(n int) string { return fmt.Sprintf(`POST /changes {"levels": {"p1": %d}}`, 2+n%9) }},
		"notes":   {5000, func(int) string { return `PATCH /progress {"round": 1, "trump": "S"}` }},
		"corrections": {600, func(n int) string {
			if n <= 300 {
				return round(n)
			}
			return `PUT /rounds/1 {"defense_points": 85}`
		}},
	} {
		b.Run(name, func(b *testing.B) {
			g := newSite(b).open(four + `, "initiator": "Mei"`)
			g.play(`"defense_points": 85`)
			body := queueOf(c.length, c.request)
			for b.Loop() {
				response := must(g.server.Client().Do(g.request("POST", "/games/"+g.id+"/reconcile", g.scorer, body)))
				if response.Body.Close(); response.StatusCode != 200 {
					b.Fatal(response.Status)
				}
			}
		})
	}
}

// queueOf is a body for /reconcile, with requests such as "POST /rounds {…}" counted from 1.
func queueOf(length int, request func(n int) string) string {
	queue := make([]reconcile.QueuedRequest, length)
	for i := range queue {
		parts := strings.SplitN(request(i+1), " ", 3)
		queue[i] = reconcile.QueuedRequest{ID: fmt.Sprint(i), Method: parts[0], Path: parts[1], Body: []byte(parts[2]), Seen: reconcile.SeenView{Version: 1, Round: 1}}
	}
	return string(must(table.Encode(reconcile.Request{Requests: queue})))
}

func TestAQueueThatCannotBeIsRefused(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	g.do("POST", "/reconcile", `{"requests": []}`).refused(422, "invalid_value", "requests")
	g.do("POST", "/reconcile", `{"requests": [{"method": "GET", "path": "/nowhere", "seen": {"version": 99}},
		{"method": "POST", "path": "/rounds", "body": {"round": 1, "defense_points": 42, "initiator": "p9"}}]}`).is(200, "needs_choice", true, "choices.0.set_aside.#", 2)
	g.do("POST", "/reconcile", queueOf(500, func(int) string { return "PUT /rounds/1 {}" })).refused(422, "invalid_value", "too long")
	g.get("/snapshot?has=x").refused(422, "invalid_value", "has")
	g.get("/snapshot?has=1").is(200, "events", "absent", "version", 1)
	g.goOffline().ask(roundOf(1, 42, `"initiator": "Mei"`)).refused(422, "invalid_value", "40 or 45")
}

func TestAGameBegunOfflineKeepsItsIdsAndItsNight(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.wait(week)
	const game, group, key = "game_aaaabbbbccccdddd", "grp_aaaabbbbccccdddd", "0123456789abcdef0123456789abcdef"
	start := func(members string) answer { return s.call("POST", "/games", "", "{"+five+", "+members+"}") }
	chosen := fmt.Sprintf(`"new_group": {"id": %q, "owner_key": %q}`, group, key)
	start(`"id": "game_1"`).refused(422, "invalid_value", "game_")
	start(strings.Replace(chosen, key, "short", 1)).refused(422, "invalid_value", "owner_key")
	start(chosen+`, "id": "`+game+`", "started_at": "2027-01-01T20:00:00Z", "end": {"at": "2027-01-01T23:00:00Z"}`).
		is(201, "id", game, "group_id", group, "keys.owner", key, "started_at", "2027-01-01T20:00:00Z")
	start(`"id": "`+game+`"`).refused(409, "conflict", "id")
	start(chosen).refused(409, "conflict", "new_group.id")
	start(strings.Replace(chosen, "dddd", "eeee", 1)).refused(409, "conflict", "owner_key")

	g := testGame{site: s, id: game, group: group, owner: key, scorer: key, viewer: key}
	g.session = g.get("").text("session_id")
	g.play(`"initiator": "Mei", "partners": [], "defense_points": 0, "ended_at": "2027-01-01T20:30:00Z"`)
	g.change(`"end": {"at": "2027-01-01T23:30:00Z"}, "changed_at": "2027-01-01T21:00:00Z"`).is(201)
	s.wait(time.Hour)
	g.do("POST", "/again", `{"id": "game_ddddccccbbbbaaaa", "started_at": "2027-01-01T22:00:00Z"}`).is(201, "id", "game_ddddccccbbbbaaaa", "session_id", g.session)
	g.get("/snapshot").is(200, "sequel_id", "game_ddddccccbbbbaaaa")
}

func TestTheCountSaysWhatItComesTo(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	g := s.open(five + `, "rules": {"preset": "modern"}`)
	g.do("PATCH", "/progress", `{"round": 1, "initiator": "Mei", "take": {"id": "a", "player": "Mei", "points": 155}}`).is(200)
	g.do("PATCH", "/progress", `{"round": 1, "take": {"id": "b", "player": "Jun", "points": 40}}`).is(200,
		"level", "2", "offense", list("p1"), "points.p2", 40, "outlook.sides_known", false, "outlook.now.levels", 1, "outlook.points_to_next", 40,
		"outlook.explanation", "To reach 80, the stack must hold 5 (tractor of 4 cards, ×8).")
	g.do("POST", "/progress/preview", `{"round": 1, "partners": []}`).is(200, "version", 2, "outlook.sides_known", true, "outlook.now.levels", 2)
	g.do("POST", "/progress/preview", `{"round": 1, "partners": ["Jun"]}`).is(200, "defense_points", 0)

	g = s.open(four + `, "rules": {"preset": "tournament"}`)
	g.do("POST", "/tracking", `{"round": 1, "initiator": "Mei", "trump": "S"}`).is(201)
	g.do("POST", "/tracking/plays", `{"cards": "AH AH QH", "led": "QH"}`).is(201)
	g.get("/progress").is(200, "defense_points", 0, "outlook.now.defense_score", 20, "outlook.next.defense_score", 40, "outlook.goal", 80)

	g = s.open(four)
	g.do("PATCH", "/progress", `{"round": 1, "take": {"id": "a", "points": 200}}`).is(200, "outlook.next", nil, "outlook.explanation", "The stack can add no more levels.")
	g.play(`"initiator": "Mei", "defense_points": 0`)
	g.play(`"defense_points": 0`)
	g.do("POST", "/rounds/1/preview", `{"defense_points": 60, "last_trick": {"won_by": "defense", "stack_points": 20, "lead": "tractor", "cards": 6}}`).
		is(200, "round.defense_score", 140, "game.last_round.round", 2)
}
