package api

import (
	"fmt"
	"io"
	"testing"

	"tractor/internal/sample"
	"tractor/internal/service"
)

// BenchmarkHistory reads over HTTP from groups whose games have 20 rounds each.
func BenchmarkHistory(b *testing.B) {
	for _, games := range list(1000, 10000) {
		s := newSite(b)
		group, keys, err := s.service.Import(b.Context(), service.Request{}, must(sample.Group(games)))
		if err != nil {
			b.Fatal(err)
		}
		g := table{site: s, group: group, owner: keys[service.Owner]}
		g.inGroup("GET", "/standings", "").is(200, "rounds", 20*games)
		for _, route := range [][2]string{
			{"standings", "/standings"}, {"page", "/sessions"}, {"old_page", "/sessions?to=2000-06-01"},
			{"regular's_page", "/sessions?member=" + g.member("Mei")}, {"rare_player's_page", "/sessions?member=" + g.member(sample.Rare)},
		} {
			b.Run(fmt.Sprint(route[0], "/", games), func(b *testing.B) {
				for b.Loop() {
					response := must(s.server.Client().Do(s.request("GET", "/groups/"+group+route[1], g.owner, "")))
					if must(io.Copy(io.Discard, response.Body)); response.Body.Close() != nil || response.StatusCode != 200 {
						b.Fatal(response.Status)
					}
				}
			})
		}
	}
}
