package api

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// copied is the group that an export opens.
func (g testGame) copied() testGame {
	g.t.Helper()
	opened := g.call("POST", "/groups", "", string(g.inGroup("GET", "/export", "").is(200).body)).is(201)
	return testGame{site: g.site, group: opened.text("group_id"), owner: opened.text("keys.owner")}
}

func TestNightsThatBeganTogetherKeepTheirOrderInAnExport(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	for i := range 8 {
		night := g.another(four + `, "session": "new"`).session
		g.inGroup("PATCH", "/sessions/"+night, fmt.Sprintf(`{"name": "Table %d"}`, i)).is(200)
	}
	g.copied().inGroup("GET", "/sessions", "").is(200, "sessions.*.name", g.inGroup("GET", "/sessions", "").is(200, "sessions.#", 9).at("sessions.*.name"))
}

func TestANightThatIsKeptApartStaysSoInAnExport(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	g.wait(week)
	g.sheet("", threeRounds).is(201)
	g.wait(time.Minute)
	copied := g.copied()
	copied.call("POST", "/games", copied.owner, `{`+four+`, "group_id": "`+copied.group+`"}`).is(201)
	copied.inGroup("GET", "/sessions", "").is(200, "sessions.#", 3)

	exported := string(g.inGroup("GET", "/export", "").body)
	g.call("POST", "/groups", "", strings.Replace(exported, `"sessions_apart":[1]`, `"sessions_apart":[2]`, 1)).refused(422, "invalid_value", "sessions_apart")
}

func TestAnExportThatIsNotWholeIsBlamed(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(`"players": ["小梅", "Jun", "Ana", "Bo"]`)
	whole := string(g.inGroup("GET", "/export", "").body)
	for _, end := range list(1, strings.Index(whole, "梅")+1, len(whole)/2, len(whole)-2) {
		g.call("POST", "/groups", "", whole[:end]).refused(400, "malformed_json", "cut short")
	}
	g.call("POST", "/groups", "", strings.Replace(whole, "小梅", "\xb0\xb2\xc4\xc8", 1)).refused(400, "malformed_json", "encoding")
}
