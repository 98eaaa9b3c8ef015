package api

import (
	"net/url"
	"strings"
	"testing"
)

func TestAZoneIsANameAnOffsetOrBoth(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	g.play(`"initiator": "Mei", "defense_points": 0`)
	for zone, ended := range map[string]string{
		"Asia/Shanghai": "2027-01-02 04:00:00+08:00", "+08:00": "2027-01-02 04:00:00+08:00",
		"+0545": "2027-01-02 01:45:00+05:45", "-03": "2027-01-01 17:00:00-03:00", "Etc/Unknown": "2027-01-01 20:00:00+00:00",
		"+08:00[Etc/Unknown]": "2027-01-02 04:00:00+08:00", "+08:00[+08:00]": "2027-01-02 04:00:00+08:00", "-03:30[undefined]": "2027-01-01 16:30:00-03:30",
		// The offset is summer's, and the round was played in winter.
		"-04:00[America/New_York]": "2027-01-01 15:00:00-05:00",
	} {
		query := "?tz=" + url.QueryEscape(zone) + "&from=" + ended[:10] + "&to=" + ended[:10]
		g.inGroup("GET", "/standings"+query, "").is(200, "games", 1)
		g.inGroup("GET", "/sessions"+query, "").is(200, "sessions.#", 1)
		if file := string(g.inGroup("GET", "/rounds.csv"+query, "").is(200).body); !strings.Contains(file, ended) {
			t.Errorf("in %s, the file lacks %s:\n%s", zone, ended, file)
		}
	}
	g.inGroup("GET", "/standings?from=2027-01-02&tz=+08:00", "").is(200, "games", 1)
	for _, zone := range list("Asia/Nowhere", "Local", "+24:00", "8", "+08:00[Asia/Shanghai", "[UTC]", "+08:00[]", "UTC]") {
		g.inGroup("GET", "/standings?tz="+url.QueryEscape(zone), "").refused(422, "invalid_value", "+08:00")
	}
}
