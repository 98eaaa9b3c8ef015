package api

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

func TestAFivePlayerGameExplainsItself(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(five + `, "start_levels": {"mei": 5}`)
	g.get("").is(200, "next.needs", list("initiator", "partners", "defense_points", "last_trick"),
		"next.hand_size", 20, "next.stack_size", 8, "next.initiator", nil,
		"next.bands.*.from", list(0, 5, 40, 80, 120, 160, 200), "next.multipliers.*.times", list(2, 4, 4, 4))

	g.play(`"initiator": "Mei", "partners": ["Ana"], "defense_points": 55,
		"last_trick": {"won_by": "defense", "stack_points": 10, "lead": "single"}`).is(201,
		"version", 2, "players.*.level", list("6", "2", "3", "2", "2"), "players.*.place", list(1, 3, 2, 3, 3), "next.initiator", "p3",
		"last_round.explanation", "The defense took 55, plus 10 in the stack × 2 = 75. The offense wins and rises 1: Mei goes to 6, Ana to 3. Ana initiates.")
	g.do("GET", "", "", "Accept-Language", "zh-CN,zh;q=0.9,en;q=0.8").is(200,
		"last_round.explanation", "闲家得 55 分，抠底 10 分 × 2，共 75 分。庄家方过庄，升 1 级：Mei 升到 6，Ana 升到 3。下一局 Ana 坐庄。")

	g.play(`"partners": ["Bo"], "defense_points": 120`).is(201, "next.candidates", list("p5", "p1"), "next.needs.0", "bid_level",
		"last_round.explanation", "The defense took 120. The defense wins and rises 1: Mei goes to 7, Jun and Kit to 3. The bid decides who initiates: Kit on 3 or Mei on 7.")
	g.play(`"bid_level": 7, "partners": [], "defense_points": 0`).is(201, "last_round.offense", list("p1"), "players.0.level", "10")
	g.do("POST", "/finish", "").is(200, "status", "finished", "next", nil, "winners", list("p1"), "version", 5)
	g.do("POST", "/finish", "").is(200, "version", 5)
	g.do("POST", "/reopen", "").is(200, "status", "playing", "winners", list[string]())
}

func TestTheClockEndsAGameWithTheFirstRoundToEndAfterIt(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four + `, "team_names": ["Tigers", ""], "end": {"at": "2027-01-02T05:00:00+08:00"}`)
	g.wait(2 * time.Hour)
	g.play(`"initiator": "Mei", "defense_points": 40, "ended_at": "2027-01-01T20:59:00Z"`).is(201, "status", "playing", "teams.0.name", "Tigers")
	g.play(`"defense_points": 40, "ended_at": "2030-01-01T00:00:00Z"`).is(201, "ending", "time", "last_round.ended_at", "2027-01-01T22:00:00Z")
	g.do("POST", "/reopen", "").refused(409, "end_reached")
	g.guarded("PUT", "/rounds/1", `{"round": 1, "defense_points": 0}`).is(200, "status", "finished")
	g.get("/rounds/1").is(200, "round.ended_at", "2027-01-01T20:59:00Z", "before.round", 1)
	g.guarded("DELETE", "/rounds/2", "").is(200, "status", "playing")
}

func TestBadInputNamesTheCauseAndChangesNothing(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	g := s.open(four)
	before := g.get("").body
	const first = `"round": 1, "initiator": "Mei", `
	for _, c := range []struct {
		body     string
		status   int
		code     string
		mentions []string
	}{
		{``, 400, "malformed_json", nil},
		{`[]`, 400, "malformed_json", nil},
		{`null`, 400, "malformed_json", nil},
		{`{"round": 1} {}`, 400, "malformed_json", list("byte")},
		{`{"nope": 1, "round": }`, 400, "malformed_json", nil},
		{`{"round": 1, "round": 2}`, 400, "malformed_json", list("round")},
		{"{\"initiator\": \"\xff\"}", 400, "malformed_json", list("UTF-8")},
		{`{"initiator": "` + strings.Repeat("x", 70000) + `"}`, 413, "too_large", list("64 KiB")},
		{`{` + first + `"defence_points": 40}`, 422, "unknown_field", list("defence_points:", "mean defense_points?")},
		{`{` + first + `"Defense_Points": 40}`, 422, "unknown_field", list("mean defense_points?")},
		{`{` + first + `"last_trick": {"by": 1}}`, 422, "unknown_field", list("last_trick.by:", "won_by")},
		{`{` + first + `"defense_points": "40"}`, 422, "wrong_type", list(`defense_points: "40"`, "whole number")},
		{`{` + first + `"defense_points": 1e30}`, 422, "wrong_type", list("1e30")},
		{`{` + first + `"partners": ["Ana", 3]}`, 422, "wrong_type", list("partners[1]: 3", "string")},
		{`{` + first + `"ended_at": "tonight"}`, 422, "wrong_type", list("ended_at", "2027-01-02T")},
		{`{` + first + `"bid_level": 1}`, 422, "invalid_value", list("bid_level", "2 to 10")},
		{`{` + first + `"trump": "X"}`, 422, "invalid_value", list(`trump: "X"`)},
		{`{` + first + `"defense_points": null}`, 422, "missing_field", list("defense_points")},
		{`{` + first + `"defense_points": 42}`, 422, "invalid_value", list("42", "40 or 45")},
		{`{` + first + `"defense_points": 40, "partners": []}`, 422, "invalid_value", list("partners")},
		{`{"initiator": "Mei", "defense_points": 40}`, 422, "missing_field", list("round")},
		{`{"round": 1, "initiator": "May", "defense_points": 40}`, 422, "unknown_player", list(`"May"`, "Mei, Jun, Ana or Bo")},
		{`{"round": 2, "initiator": "Mei", "defense_points": 40}`, 409, "wrong_round", list("next is round 1")},
	} {
		g.do("POST", "/rounds", c.body).refused(c.status, c.code, c.mentions...)
	}
	g.do("POST", "/rounds", `{}`, "Content-Type", "application/x-www-form-urlencoded").refused(415, "unsupported_media_type", "application/json")
	g.do("POST", "/rounds", `{`+first+`"defense_points": 42}`, "Accept-Language", "zh-TW").refused(422, "invalid_value", "5 的倍数")
	g.do("POST", "/finish", `{"now": true}`).refused(422, "unknown_field")
	g.do("PATCH", "/rounds", "").refused(405, "method_not_allowed")
	g.get("/rounds/x").refused(404, "not_found")
	g.get("/rounds/1").refused(404, "not_found", "no round 1")
	if after := g.get("").body; !bytes.Equal(before, after) {
		t.Errorf("the game changed:\n%s\n%s", before, after)
	}
	g.do("POST", "/rounds", "\ufeff{"+first+`"defense_points": 40, "partners": null, "trump": null, "bid_level": null}`).is(201)
}

func TestNamesMatchAsPeopleTypeThem(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	g := s.open(`"players": [" Zoë ", "小雨", "P1", "Mary  Ann"]`)
	for typed, id := range map[string]string{"ZOE\u0308": "p1", "\u3000小雨": "p2", "P1": "p3", "p1": "p1", "ｍａｒｙ ann": "p4"} {
		g.do("POST", "/rounds/preview", `{"round": 1, "defense_points": 0, "initiator": "`+typed+`"}`).is(200, "last_round.initiator", id)
	}
	for _, name := range []string{"p1", `\u200b`, `a\nb`, strings.Repeat("名", 65), "MEI"} {
		s.call("POST", "/games", "", `{"players": ["Mei", "Jun", "Ana", "`+name+`"]}`).refused(422, "invalid_value", "players[3]")
	}
}

func TestVersionsGuardWrites(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	const round = `{"round": 1, "initiator": "Mei", "defense_points": 40}`
	g.do("POST", "/rounds", round, "If-Match", `"7"`).refused(412, "stale_version", "now 1")
	if a := g.do("POST", "/rounds", round, "If-Match", `W/"1"`).is(201); a.header.Get("ETag") != `"2"` || a.header.Get("Cache-Control") != "no-store" {
		t.Errorf("headers: %v", a.header)
	}
	g.do("PUT", "/rounds/1", round).refused(428, "version_required")
	g.do("DELETE", "/rounds/1", "").refused(428, "version_required")
	g.do("GET", "", "", "If-None-Match", `"2"`).is(200)
	g.do("DELETE", "/rounds/1", "", "If-Match", `"2"`).is(200, "version", 3, "last_round", nil)
}

func TestTheLogKeepsWhatWasReplaced(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	g.play(`"initiator": "Mei", "defense_points": 75`)
	g.play(`"defense_points": 40`)
	g.wait(time.Minute)
	g.guarded("PUT", "/rounds/1", `{"round": 1, "defense_points": 120}`).is(200, "last_round.warnings", list(
		"Ana initiated this round, but by the rounds before it that fell to Jun.",
		"This round was played at level 3, but by the rounds before it Ana was on 2."))
	g.guarded("DELETE", "/rounds/2", "").is(200)
	g.get("/rounds").is(200, "rounds.*.defense_points", list(120))
	g.get("/log").is(200,
		"entries.*.kind", list("started", "round_recorded", "round_recorded", "round_corrected", "undone"),
		"entries.*.by.role", list("owner", "scorer", "scorer", "scorer", "scorer"),
		"entries.3.at", "2027-01-01T20:01:00Z", "entries.3.before.defense_points", 75, "entries.3.after.defense_points", 120,
		"entries.4.before.round", 2, "entries.4.after", nil, "entries.4.explanation", "Round 2 was undone.")
}

func TestARetryDoesNothingTwice(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	retry := func(body string) answer {
		return g.do("POST", "/rounds", body, "Idempotency-Key", "k", "If-Match", `"1"`)
	}
	const round = `{"round": 1, "initiator": "Mei", "defense_points": 40}`
	retry(`{"round": 1}`).refused(422, "missing_field")
	retry(round).is(201, "version", 2)
	g.play(`"defense_points": 40`)
	g.restart()
	g.wait(6 * 24 * time.Hour)
	retry(`{"defense_points":40,"initiator":"Mei","round":1,"trump":null}`).is(201, "version", 3)
	retry(`{"round": 3, "defense_points": 40}`).refused(422, "idempotency_key_reused")

	other := g.open(four)
	other.do("POST", "/rounds", round, "Idempotency-Key", "k").is(201, "version", 2)

	g.wait(2 * 24 * time.Hour)
	retry(round).refused(412, "stale_version")
	if err := g.service.Tidy(t.Context()); err != nil {
		t.Fatal(err)
	}
	other.do("POST", "/rounds", round, "Idempotency-Key", "k").is(201, "version", 2)
}

func TestARetriedOpeningGetsFreshKeysForAnHourAndNoSecretIsKept(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const retryKey = "a-key-of-22-characters"
	open := func(key string) answer { return s.call("POST", "/games", "", "{"+four+"}", "Idempotency-Key", key) }
	open(retryKey[1:]).refused(422, "invalid_value", "22")
	first := open(retryKey).is(201)
	second := open(retryKey).is(201, "id", first.text("id"))
	secrets := list(retryKey)
	for _, role := range list("keys.owner", "keys.scorer", "keys.viewer") {
		if first.text(role) == second.text(role) {
			t.Errorf("%s is not fresh", role)
		}
		secrets = append(secrets, first.text(role), second.text(role))
		s.call("GET", "/games/"+first.text("id"), second.text(role), "").is(200, "keys", "absent")
	}
	s.wait(61 * time.Minute)
	open(retryKey).is(201, "id", first.text("id"), "keys", "absent")

	s.restart()
	kept := s.log.text.String()
	for _, file := range must(filepath.Glob(s.path + "*")) {
		kept += string(must(os.ReadFile(file)))
	}
	if !strings.Contains(kept, first.text("id")) || !strings.Contains(kept, "status=201") {
		t.Fatal("the file or the log was not read")
	}
	for _, secret := range secrets {
		if strings.Contains(kept, secret) {
			t.Errorf("%s is in the file or the log", secret)
		}
	}
}

func TestTwentyClientsStoreARoundOnce(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		headers  []string
		accepted int
	}{"separate requests": {nil, 1}, "retries of one": {list("Idempotency-Key", "same"), 20}} {
		t.Run(name, func(t *testing.T) {
			g := newSite(t).open(four)
			statuses := make(chan int, 20)
			var clients sync.WaitGroup
			for range cap(statuses) {
				clients.Go(func() {
					statuses <- g.do("POST", "/rounds", `{"round": 1, "initiator": "Mei", "defense_points": 40}`, c.headers...).status
				})
			}
			clients.Wait()
			counts := map[int]int{}
			for range cap(statuses) {
				counts[<-statuses]++
			}
			if counts[201] != c.accepted || counts[409] != 20-c.accepted {
				t.Errorf("statuses: %v", counts)
			}
			g.restart()
			g.get("").is(200, "version", 2, "players.0.level", "3")
		})
	}
}

func TestAGameInAGroupNeedsItsScorerKey(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	body := `{"group_id": "` + g.group + `", ` + four + `}`
	g.call("POST", "/games", "", body).refused(401, "unauthorized")
	g.call("POST", "/games", g.viewer, body).refused(403, "forbidden", "scorer")
	g.call("POST", "/games", g.open(four).owner, body).refused(404, "not_found", "group_id")
	g.call("POST", "/games", g.scorer, body).is(201, "group_id", g.group, "keys", "absent")
}

func TestTheRateLimitSaysHowLongToWait(t *testing.T) {
	t.Parallel()
	s := newSite(t, Options{RateLimit: 1})
	for range 50 {
		if a := s.call("GET", "/games/none", "", ""); a.status != 401 {
			a.refused(429, "rate_limited")
			if a.header.Get("Retry-After") != "1" {
				t.Errorf("Retry-After is %q", a.header.Get("Retry-After"))
			}
			s.call("GET", "/healthz", "", "").is(200)
			return
		}
	}
	t.Error("50 requests in a row were all let in")
}

func TestNoTrumpIsHeldAgainstTheInitiatorAsSoonAsBothAreNoted(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(five + `, "start_levels": {"Bo": 7}`)
	g.play(`"initiator": "Mei", "partners": ["Ana"], "defense_points": 80`).is(201, "next.candidates", list("p2", "p4"))
	note := func(members string) answer { return g.do("PATCH", "/progress", `{"round": 2, `+members+`}`) }
	note(`"initiator": "Bo", "trump": "NT"`).refused(422, "invalid_value", "Jun")
	note(`"initiator": "Bo"`).is(200)
	note(`"trump": "NT"`).refused(422, "invalid_value", "Jun")
	note(`"clear": ["initiator"], "trump": "NT"`).is(200, "initiator", "p2", "level", "2")
	note(`"initiator": "Bo"`).refused(422, "invalid_value", "Jun")
	note(`"initiator": "Bo", "trump": "S"`).is(200, "initiator", "p4", "level", "7")
}
