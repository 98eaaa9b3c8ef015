package api

import (
	"fmt"
	"testing"
)

func TestTheListOfKeysIsBounded(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	add := func(label string, count int, revokedAt string) {
		g.exec(fmt.Sprintf(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
			INSERT INTO keys (id, group_id, hash, role, label, created_at, revoked_at)
			SELECT 'key_%s' || i, '%s', randomblob(32), 'viewer', '', '2027-01-01 20:00:00+00:00', %s FROM n`, count, label, g.group, revokedAt))
	}
	add("gone", 1005, "'2027-01-01 20:00:00+00:00'")
	g.inGroup("GET", "/keys", "").is(200, "keys.#", 1003, "keys.2.role", "owner", "keys.3.id", "key_gone6")

	add("working", 1996, "NULL")
	last := g.inGroup("POST", "/keys", `{"role": "viewer"}`).is(201)
	g.inGroup("POST", "/keys", `{"role": "viewer"}`).refused(409, "limit_reached", "2000")
	g.inGroup("DELETE", "/keys/"+last.text("id"), "").is(200)
	g.inGroup("POST", "/keys", `{"role": "viewer"}`).is(201)
}
