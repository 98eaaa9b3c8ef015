package api

import (
	"regexp"
	"strings"
	"testing"
)

func TestEveryRouteRefusesAQueryParameterThatItDoesNotKnow(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	fill := strings.NewReplacer("{game}", g.id, "{group}", g.group, "/api/v1", "")
	for path, item := range strictSpec().Paths.Map() {
		for method := range item.Operations() {
			if strings.HasPrefix(path, "/api/") {
				filled := regexp.MustCompile(`\{\w+\}`).ReplaceAllString(fill.Replace(path), "1")
				g.call(method, filled+"?colour=red", g.owner, "").refused(422, "unknown_field", "colour")
			}
		}
	}
}

func TestAQueryThatWouldBeReadInPartStoresNothing(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	send := func(query string) answer {
		return g.call("POST", "/groups/"+g.group+"/sheets?players=Mei,Jun,Ana,Bo&date=2026-05-01&"+query, g.owner,
			"initiator,defense_points\nMei,40\n", "Content-Type", "text/csv")
	}
	send("dry-run=true").refused(422, "unknown_field", "dry-run", "Did you mean dry_run?")
	send("dry_run=false&dry_run=true").refused(422, "invalid_value", "dry_run", "more than once")
	send("dry_run=true;name=x").refused(422, "invalid_value", "semicolon")
	g.call("GET", "/groups/"+g.group+"/imports", g.viewer, "").is(200, "imports.#", 0)
}
