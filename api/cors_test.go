package api

import (
	"strings"
	"testing"
)

const otherOrigin = "https://scores.example"

func TestOnlyNamedOriginsAreAllowed(t *testing.T) {
	t.Parallel()
	closed, open := newSite(t), newSite(t, Options{AllowOrigins: []string{otherOrigin}})
	for _, c := range []struct {
		site               *site
		path, origin, want string
	}{
		{open, "/api/v1/rulebook", otherOrigin, otherOrigin},
		{open, "/api/v1/absent", otherOrigin, otherOrigin},
		{open, "/openapi.yaml", otherOrigin, otherOrigin},
		{open, "/", otherOrigin, ""},
		{open, "/api/v1/rulebook", "http://scores.example", ""},
		{open, "/api/v1/rulebook", otherOrigin + ".test", ""},
		{open, "/api/v1/rulebook", otherOrigin + ":8443", ""},
		{open, "/api/v1/rulebook", "null", ""},
		{closed, "/api/v1/rulebook", otherOrigin, ""},
	} {
		for _, method := range []string{"OPTIONS", "GET"} {
			_, header := c.site.headersOf(method, c.path, "Origin", c.origin, "Access-Control-Request-Method", "GET")
			if got := header.Get("Access-Control-Allow-Origin"); got != c.want || header.Get("Access-Control-Allow-Credentials") != "" {
				t.Errorf("%s %s from %s: %v", method, c.path, c.origin, header)
			}
		}
	}
}

func TestCORSCoversEveryHeaderInTheSpec(t *testing.T) {
	t.Parallel()
	s := newSite(t, Options{AllowOrigins: []string{otherOrigin}})
	_, preflight := s.headersOf("OPTIONS", "/api/v1/games", "Origin", otherOrigin)
	_, answer := s.headersOf("GET", "/healthz", "Origin", otherOrigin)
	check := func(list, name string) {
		if !strings.Contains(strings.ToLower(","+list+","), strings.ToLower(","+name+",")) {
			t.Fatalf("%s is not in %s", name, list)
		}
	}
	for _, item := range strictSpec().Paths.Map() {
		for method, operation := range item.Operations() {
			check(preflight.Get("Access-Control-Allow-Methods"), method)
			for _, parameter := range operation.Parameters {
				if parameter.Value.In == "header" {
					check(preflight.Get("Access-Control-Allow-Headers"), parameter.Value.Name)
				}
			}
			for _, response := range operation.Responses.Map() {
				for name := range response.Value.Headers {
					check(answer.Get("Access-Control-Expose-Headers"), name)
				}
			}
		}
	}
}
