package api

import (
	"database/sql"
	"testing"
	"time"
)

type testKey struct{ id, secret string }

func (g testGame) keyOf(secret string) testKey {
	g.t.Helper()
	return testKey{g.call("GET", "/key", secret, "").is(200).text("key_id"), secret}
}

func (g testGame) mint(by testKey, role string) testKey {
	g.t.Helper()
	a := g.call("POST", "/groups/"+g.group+"/keys", by.secret, `{"role": "`+role+`"}`).is(201, "minted_by", by.id)
	return testKey{a.text("id"), a.text("secret")}
}

func (g testGame) onKey(method string, by, key testKey, tail string, headers ...string) answer {
	g.t.Helper()
	return g.call(method, "/groups/"+g.group+"/keys/"+key.id+tail, by.secret, "", headers...)
}

func (g testGame) keysGet(status int, keys ...testKey) {
	g.t.Helper()
	for _, key := range keys {
		g.call("GET", "/key", key.secret, "").is(status)
	}
}

func TestARevocationTakesDescendantsUnlessToldNotTo(t *testing.T) {
	t.Parallel()
	c := newSite(t).club(4)
	c.draw("").is(201)
	g := c.testGame
	owner, scorer := g.keyOf(g.owner), g.keyOf(g.scorer)
	jun := g.mint(owner, "scorer")
	spare := g.mint(jun, "scorer")
	television := g.mint(spare, "viewer")
	tables := g.call("POST", "/groups/"+g.group+c.event+"/table-keys", jun.secret, "").is(201)
	table1, table2 := g.keyOf(tables.text("keys.0.secret")), g.keyOf(tables.text("keys.1.secret"))

	g.onKey("DELETE", owner, spare, "?descendants=false").is(200)
	g.keysGet(200, television)
	g.inGroup("GET", "/keys", "").is(200,
		"keys.*.minted_by", list[any](owner.id, owner.id, nil, owner.id, jun.id, spare.id, jun.id, jun.id),
		"keys.*.descendants", list[any]("absent", "absent", 6, 3, 1, "absent", "absent", "absent"))
	g.onKey("GET", owner, jun, "/descendants").
		is(200, "key.id", jun.id, "descendants.*.id", list(television.id, table1.id, table2.id), "untraced.#", 0, "spares_caller", false)

	watching := g.listen(television.secret)
	defer watching.response.Body.Close()
	watching.hears("ready")
	g.onKey("DELETE", owner, jun, "?descendants=yes").refused(422, "invalid_value", "descendants")
	g.wait(time.Minute)
	for range 2 {
		g.onKey("DELETE", owner, jun, "", "Idempotency-Key", "k").is(200, "revoked_at", "2027-01-01T20:01:00Z")
	}
	watching.hears("")
	g.keysGet(401, jun, television, table1, table2)
	g.keysGet(200, owner, scorer)
	g.inGroup("GET", "/keys", "").is(200, "keys.4.revoked_at", "2027-01-01T20:00:00Z")
}

func TestAKeyThatIsAlreadyRevokedCanStillLoseItsDescendants(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	owner, viewer := g.keyOf(g.owner), g.keyOf(g.viewer)
	spare := g.mint(viewer, "viewer")
	g.onKey("DELETE", owner, viewer, "?descendants=false").is(200)
	g.keysGet(200, spare)
	g.wait(time.Minute)
	g.onKey("DELETE", owner, viewer, "?descendants=true").is(200, "revoked_at", "2027-01-01T20:00:00Z")
	g.keysGet(401, spare)
	g.onKey("DELETE", owner, testKey{id: "key_none"}, "?descendants=true").refused(404, "not_found")
}

func TestARevocationSparesTheCallerAndLeavesAnOwner(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	first, scorer, viewer := g.keyOf(g.owner), g.keyOf(g.scorer), g.keyOf(g.viewer)
	heir, spare := g.mint(first, "owner"), g.mint(first, "owner")
	guest := g.mint(heir, "scorer")
	g.onKey("DELETE", first, first, "").refused(409, "conflict", "no owner", "descendants=false")
	g.keysGet(200, first, scorer, heir)

	g.onKey("GET", heir, first, "/descendants").is(200, "descendants.*.id", list(viewer.id, scorer.id, spare.id), "spares_caller", true)
	g.onKey("DELETE", heir, first, "?descendants=true").is(200)
	g.keysGet(401, first, scorer, viewer, spare)
	g.keysGet(200, heir, guest)

	leaver := g.mint(heir, "owner")
	left := g.mint(leaver, "viewer")
	g.onKey("DELETE", leaver, leaver, "?descendants=true").is(200)
	g.keysGet(401, leaver, left)
}

func TestKeysOfUnknownOriginAreNamedAndKept(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	owner := g.keyOf(g.owner)
	g.wait(time.Minute)
	jun := g.mint(owner, "scorer")
	spare := g.mint(jun, "scorer")
	g.mint(owner, "owner")
	// This is how an upgrade leaves the keys of an older release.
	db := must(sql.Open("sqlite", g.path))
	defer db.Close()
	must(db.ExecContext(t.Context(), "UPDATE keys SET minted_by = ''"))
	later := g.mint(jun, "viewer")

	g.onKey("GET", owner, jun, "/descendants").is(200, "key.minted_by", nil, "descendants.*.id", list(later.id), "untraced.*.id", list(spare.id))
	g.onKey("DELETE", owner, jun, "?descendants=true").is(200)
	g.keysGet(401, jun, later)
	g.keysGet(200, spare, owner)
}

func TestAnImportedGroupHasKeysOfItsOwn(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	g.mint(g.keyOf(g.scorer), "viewer")
	opened := g.call("POST", "/groups", "", string(g.inGroup("GET", "/export", "").body)).is(201)
	g.group, g.owner = opened.text("group_id"), opened.text("keys.owner")
	owner := g.keyOf(g.owner)
	g.inGroup("GET", "/keys", "").is(200, "keys.*.minted_by", list[any](owner.id, owner.id, nil))
}

func TestARevokedOwnerWinsNothingByOpeningTheGroupAgain(t *testing.T) {
	t.Parallel()
	export := string(newSite(t).open(four).inGroup("GET", "/export", "").body)
	for name, c := range map[string]struct{ path, body string }{
		"a game": {"/games", "{" + four + "}"}, "an empty group": {"/groups", "{}"}, "an import": {"/groups", export},
	} {
		for _, revoked := range list("first", "retried") {
			t.Run(name+"/"+revoked, func(t *testing.T) {
				s := newSite(t)
				open := func() answer { return s.call("POST", c.path, "", c.body, "Idempotency-Key", "a-key-of-22-characters") }
				opened := open().is(201)
				g := testGame{site: s, group: opened.text("group_id")}
				owners := map[string]testKey{"first": g.keyOf(opened.text("keys.owner"))}
				again := open().is(201)
				owners["retried"] = g.keyOf(again.text("keys.owner"))
				scorer := g.keyOf(again.text("keys.scorer"))

				g.onKey("DELETE", g.mint(owners["first"], "owner"), owners[revoked], "?descendants=true").is(200)
				g.keysGet(401, owners["retried"], scorer)
				open().refused(401, "unauthorized", "revoked")
				s.wait(2 * time.Hour)
				open().refused(401, "unauthorized", "revoked")
			})
		}
	}
}

func TestAPhoneThatChoseItsOwnerKeyMayRetryWhileThatKeyWorks(t *testing.T) {
	t.Parallel()
	const group, secret = "grp_aaaabbbbccccdddd", "abcdefghijklmnopqrstuvwxyz"
	g := testGame{site: newSite(t), group: group}
	open := func() answer {
		return g.call("POST", "/games", "", `{"new_group": {"id": "`+group+`", "owner_key": "`+secret+`"}, `+four+"}",
			"Idempotency-Key", "a-key-of-22-characters")
	}
	open().is(201)
	first := g.keyOf(secret)
	g.onKey("DELETE", first, g.mint(first, "owner"), "").is(200)
	open().is(201, "keys", "absent")
	g.onKey("DELETE", g.mint(first, "owner"), first, "").is(200)
	open().refused(401, "unauthorized")
}

func TestOnlyItsMinterMayRetryAMint(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	mint := func(by string) answer {
		return g.call("POST", "/groups/"+g.group+"/keys", by, `{"role": "viewer"}`, "Idempotency-Key", "1")
	}
	minted := g.keyOf(mint(g.scorer).is(201).text("secret"))
	mint(g.viewer).refused(422, "idempotency_key_reused")
	g.keysGet(200, minted)
	mint(g.scorer).is(201, "id", minted.id)
}

func TestViewersCannotTakeAllOfAGroupsStreams(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	var open []*listener
	defer func() {
		for _, l := range open {
			l.response.Body.Close()
		}
	}()
	fill := func(key string, streams int, mention string) {
		t.Helper()
		for range streams {
			open = append(open, g.listen(key))
		}
		g.call("GET", "/groups/"+g.group+"/stream", key, "").refused(429, "too_many_streams", mention)
	}
	fill(g.viewer, 200, "This key")
	fill(g.mint(g.mint(g.keyOf(g.viewer), "viewer"), "viewer").secret, 0, "This key")
	fill(g.mint(g.keyOf(g.scorer), "viewer").secret, 100, "300")
	open = append(open, g.listen(g.owner))
	fill(g.scorer, 99, "400")
	// None of those streams is being read.
	g.play(`"initiator": "Mei", "defense_points": 0`)
}
