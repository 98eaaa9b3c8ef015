package main

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"
)

func TestAMistypedOriginStopsTheStart(t *testing.T) {
	t.Parallel()
	for given, says := range map[string]string{
		"https://a.example/": "write https://a.example\n", "https://a.example/app?x#y": "write https://a.example\n",
		"HTTPS://A.example": "write https://a.example\n", "https://a.example:443": "write https://a.example\n",
		"http://me@a.example:0081": "write http://a.example:81\n", "http://[0:0::1]:81": "write http://[::1]:81\n",
		"*": "wildcard", "https://*.example": "wildcard",
		"a.example": "not an origin", "localhost:5173": "not an origin", "htps://a.example": "not an origin", "null": "not an origin",
		"https://": "not an origin", "https://升级.example": "not an origin", "http://a.example:99999": "not an origin",
		"https://a.example https://b.example": "not an origin", "https://a.example;b.example": "not an origin",
	} {
		// The port is impossible, so an origin that is let through starts no server.
		code, _, said := tractor(t, "serve", "--listen", "127.0.0.1:-1", "--allow-origin", "https://good.example,"+given)
		if code != exitBadUsage || !strings.Contains(said, "--allow-origin") || !strings.Contains(said, says) {
			t.Errorf("%s: exit %d: %s", given, code, said)
		}
	}
}

func TestOriginsAreReadFromTheEnvironment(t *testing.T) {
	t.Parallel()
	for _, allowed := range []string{"https://a.example, http://[::1]:5173", ""} {
		p := serve(t, []string{"TRACTOR_ALLOW_ORIGIN=" + allowed}, "--db", filepath.Join(t.TempDir(), "tractor.db"))
		for _, origin := range []string{"https://a.example", "http://[::1]:5173", "https://b.example"} {
			request := must(http.NewRequest(http.MethodGet, p.url+"/healthz", nil))
			request.Header.Set("Origin", origin)
			response := must(http.DefaultClient.Do(request))
			response.Body.Close()
			if got := response.Header.Get("Access-Control-Allow-Origin"); (got != "") != strings.Contains(allowed, origin) {
				t.Errorf("allowing %q, %s is answered with %q", allowed, origin, got)
			}
		}
	}
}
