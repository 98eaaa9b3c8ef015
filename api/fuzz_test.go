package api

import (
	"log/slog"
	"net/http/httptest"
	"strings"
	"testing"

	"tractor/internal/group"
)

// FuzzRequests sends any body to every route that decodes one. None may be a fault of the server's, or go unworded.
func FuzzRequests(f *testing.F) {
	routes := list(
		[2]string{"/games", `{` + five + `, "rules": {"preset": "modern", "must_play": [5]}, "end": {"rounds": 3}, "start_levels": {"Mei": "k"}}`},
		[2]string{"{game}/rounds/preview", `{"round": 2, "partners": ["Ana"], "defense_points": 55, "last_trick": {"won_by": "defense", "stack_points": 10, "lead": "throw", "cards": 5}}`},
		[2]string{"{game}/changes/preview", `{"join": ["Lev"], "leave": ["Bo"], "levels": {"Lev": 4}, "rules": {"decks": 3}, "end": {"at": "2027-01-02T05:00:00Z"}}`},
		[2]string{"{game}/insertions/preview", `{"round": 1, "initiator": "Jun", "partners": [], "forfeit": "offense"}`},
		[2]string{"{game}/tracking/plays", `{"cards": "AH AH QH", "led": "QH"}`},
		[2]string{"{game}/reconcile", `{"names": ["Jun", "Mei", "Ana", "Bo", "Kit"], "requests": [
			{"id": "a", "method": "POST", "path": "/tracking", "body": {"round": 1, "initiator": "p1", "trump": "H"}, "seen": {"version": 1, "round": 1}},
			{"id": "b", "method": "POST", "path": "/tracking/plays", "body": {"cards": "AH"}, "seen": {"round": 1, "plays": 0}},
			{"id": "c", "method": "POST", "path": "/rounds", "body": {"round": 1, "initiator": "p1", "partners": [], "defense_points": 0, "tracked": true}, "seen": {"round": 1}},
			{"id": "d", "method": "POST", "path": "/changes", "body": {"join": ["Lev"]}},
			{"id": "e", "method": "POST", "path": "/changes", "body": {"swap_names": ["p6", "p2"]}},
			{"id": "f", "method": "PUT", "path": "/rounds/1", "body": {"partners": ["p3"], "defense_points": 5}},
			{"id": "g", "method": "POST", "path": "/insertions", "body": {"round": 1, "initiator": "p4", "partners": [], "forfeit": "offense"}},
			{"id": "h", "method": "POST", "path": "/undo"},
			{"id": "i", "method": "PATCH", "path": "/progress", "body": {"round": 2, "take": {"id": "x", "player": "p6", "points": 5}}, "seen": {"round": 2}},
			{"id": "j", "method": "POST", "path": "/again", "body": {"continue": true}}]}`},
		[2]string{"/house-rules", `{"players": 7, "rules": {"band": 35, "capped": false}}`},
	)
	for _, path := range strictSpec().Paths.InMatchingOrder() {
		if strings.Contains(path, "/referee/") {
			example := strictSpec().Paths.Value(path).Post.RequestBody.Value.Content["application/json"].Example
			routes = append(routes, [2]string{strings.NewReplacer("/api/v1/games/", "", "/api/v1", "").Replace(path), toJSON(example)})
		}
	}
	for i, route := range routes {
		f.Add(uint8(i), route[1])
	}
	g := newSite(f).open(five + `, "rules": {"throws": "any"}`)
	g.play(`"initiator": "Mei", "partners": [], "defense_points": 40`)
	g.do("POST", "/tracking", `{"round": 2, "trump": "S", "calls": [{"card": "KH", "which": "first"}]}`).is(201)
	handler := New(g.service, Options{Logger: slog.New(slog.DiscardHandler)})

	f.Fuzz(func(t *testing.T, route uint8, body string) {
		path := strings.Replace(routes[int(route)%len(routes)][0], "{game}", "/games/"+g.id, 1)
		answered := httptest.NewRecorder()
		handler.ServeHTTP(answered, g.request("POST", path, g.scorer, body))
		if answered.Code >= 500 || unworded.Match(answered.Body.Bytes()) && !strings.Contains(body, ".") {
			t.Fatalf("%s: status %d: %s", path, answered.Code, answered.Body)
		}
	})
}

// FuzzImport reads back whatever a JSON import accepts, through every route that shows it.
func FuzzImport(f *testing.F) {
	s := newSite(f)
	g := s.open(four + `, "team_names": ["Tigers", ""]`)
	g.do("POST", "/tracking", `{"round": 1, "initiator": "Mei", "trump": "S"}`).is(201)
	g.plays("AH,3H")
	g.play(`"initiator": "Mei", "defense_points": 40, "tracked": true`)
	g.change(`"join": ["Kit"], "levels": {"Bo": 5}`).is(201)
	g.guarded("POST", "/insertions", `{"round": 1, "initiator": "Jun", "forfeit": "defense"}`).is(201)
	g.do("PATCH", "/progress", `{"round": 3, "take": {"id": "a", "player": "Kit", "points": 5}}`).is(200)
	f.Add(string(g.inGroup("GET", "/export", "").body))

	f.Fuzz(func(t *testing.T, export string) {
		opened := s.with(t).call("POST", "/groups", "", export)
		if opened.status != 201 {
			if opened.status >= 500 {
				t.Fatalf("%s", opened.body)
			}
			return
		}
		g := testGame{site: s.with(t), group: opened.text("group_id"), owner: opened.text("keys.owner"), viewer: opened.text("keys.viewer")}
		for _, route := range list("/export", "/standings", "/sessions", "/rounds.csv") {
			g.inGroup("GET", route, "").is(200)
		}
		for _, game := range decoded[group.View](g.inGroup("GET", "", "").is(200)).Unfinished {
			g.id = game.ID
			for _, route := range list("", "/rounds", "/log", "/history", "/progress") {
				g.get(route).is(200)
			}
		}
	})
}
