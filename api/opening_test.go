package api

import "testing"

func TestAGameStartedWithAKeyIsInThatKeysGroup(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	const game = "{" + four + "}"
	first := g.call("POST", "/games", g.scorer, game, "Idempotency-Key", "short").is(201, "group_id", g.group, "keys", "absent")
	g.call("POST", "/games", g.scorer, game, "Idempotency-Key", "short").is(201, "id", first.text("id"))
	g.call("POST", "/games", g.owner, game).is(201, "group_id", g.group, "keys", "absent")

	g.call("POST", "/games", g.viewer, game).refused(403, "forbidden")
	g.call("POST", "/games", "unknown", game).refused(401, "unauthorized")
	g.call("POST", "/games", g.scorer, `{"group_name": "Friday", `+four+"}").refused(422, "invalid_value", "group_name", "key")
	g.call("POST", "/games", g.scorer, `{"new_group": {"id": "grp_aaaabbbbccccdddd", "owner_key": "abcdefghijklmnopqrstuvwxyz"}, `+four+"}").
		refused(422, "invalid_value", "new_group", "key")
	g.onKey("DELETE", g.keyOf(g.owner), g.keyOf(g.scorer), "").is(200)
	g.call("POST", "/games", g.scorer, game).refused(401, "unauthorized", "revoked")
	g.inGroup("GET", "/games", "").is(200, "games.#", 3)

	for _, noKey := range list("Bearer ", "Basic bWVpOnNlY3JldA==") {
		if opened := g.call("POST", "/games", "", game, "Authorization", noKey).is(201); opened.text("group_id") == g.group || opened.at("keys") == "absent" {
			t.Errorf("%q opened no new group: %s", noKey, opened.body)
		}
	}
}

func TestOnlyTheServersOwnPagesAndAllowedOnesOpenGroups(t *testing.T) {
	t.Parallel()
	const public, stranger = "https://cards.example:8443", "https://stranger.example"
	s := newSite(t, Options{AllowOrigins: []string{otherOrigin}})
	for name, c := range map[string]struct {
		headers []string
		opens   bool
	}{
		"a program":                      {nil, true},
		"its own page":                   {list("Origin", s.server.URL), true},
		"its own page, through https":    {list("Origin", public, "Sec-Fetch-Site", "same-origin"), true},
		"a proxy that forwards the host": {list("Origin", public, "X-Forwarded-Host", "cards.example:8443, inner.example"), true},
		"a proxy that hides the host":    {list("Origin", public, ownPageHeader, "1"), true},
		"an allowed origin":              {list("Origin", otherOrigin, "Sec-Fetch-Site", "cross-site"), true},
		"a stranger":                     {list("Origin", stranger, "Sec-Fetch-Site", "cross-site"), false},
		"a stranger, on plain http":      {list("Origin", stranger), false},
		"a stranger, through a proxy":    {list("Origin", stranger, "X-Forwarded-Host", "cards.example:8443"), false},
		"another port":                   {list("Origin", "http://127.0.0.1:1", "Sec-Fetch-Site", "same-site"), false},
		"a sandboxed frame":              {list("Origin", "null"), false},
	} {
		t.Run(name, func(t *testing.T) {
			for path, body := range map[string]string{"/games": "{" + four + "}", "/groups": "{}"} {
				// A browser sends a body with no type to any origin, unasked.
				a := s.with(t).call("POST", path, "", body, append(list("Content-Type", ""), c.headers...)...)
				if c.opens {
					a.is(201)
				} else {
					a.refused(403, "origin_not_allowed", c.headers[1], "--allow-origin")
				}
			}
		})
	}
}

func TestAStrangersPageDoesNotUseUpTheAllowanceOfNewGroups(t *testing.T) {
	t.Parallel()
	s := newSite(t, Options{RateLimit: 10_000})
	for range newGroupsAnHour + 1 {
		s.call("POST", "/games", "", "{"+four+"}", "Origin", otherOrigin).is(403)
	}
	s.open(four)
}
