package api

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/labstack/echo/v4"
)

// headersOf sends a request to any path, and does not wait for the body.
func (s *site) headersOf(method, path string, headers ...string) (int, http.Header) {
	request := s.request(method, "", "", "", headers...)
	request.URL = must(request.URL.Parse(path))
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	response := must(s.server.Client().Do(request.WithContext(ctx)))
	response.Body.Close()
	return response.StatusCode, response.Header
}

// A HEAD that left its handler running would hang the GET after it, which has the same connection.
func TestEveryGetAnswersHeadAlike(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	g.play(`"initiator": "Mei", "defense_points": 40`)
	fill := strings.NewReplacer("{game}", g.id, "{group}", g.group, "{session}", g.session, "{n}", "1", "{", "", "}", "")
	paths := []string{"/", "/docs", "/api/v1/groups/{group}/stream?full=maybe", "/api/v1/groups/{group}/rounds.xlsx?tz=Nowhere"}
	for path, item := range strictSpec().Paths.Map() {
		if item.Get != nil {
			paths = append(paths, path)
		}
	}
	for _, path := range paths {
		for _, key := range []string{g.owner, "unknown"} {
			sent := []string{"Authorization", "Bearer " + key, "Accept-Encoding", "gzip"}
			status, header := g.headersOf("HEAD", fill.Replace(path), sent...)
			wantStatus, want := g.headersOf("GET", fill.Replace(path), sent...)
			if status != wantStatus {
				t.Errorf("HEAD %s is %d, and GET is %d", path, status, wantStatus)
			}
			for _, name := range []string{"Content-Type", "Content-Disposition", "Cache-Control", "ETag", "Content-Length"} {
				// A download's length is known only by making it.
				if got := header.Get(name); got != want.Get(name) && (name != "Content-Length" || got != "") {
					t.Errorf("HEAD %s has %s %q, and GET has %q", path, name, got, want.Get(name))
				}
			}
		}
	}
}

func TestHeadOnAnExportReadsNoLog(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	g.exec("ALTER TABLE events RENAME TO unreadable")
	for _, name := range []string{"rounds.csv", "rounds.xlsx", "export"} {
		for method, want := range map[string]int{"GET": 500, "HEAD": 200} {
			if got, _ := g.headersOf(method, "/api/v1/groups/"+g.group+"/"+name, "Authorization", "Bearer "+g.viewer); got != want {
				t.Errorf("%s %s is %d, want %d", method, name, got, want)
			}
		}
	}
}

func TestAnETagStillMatchesAfterAProxyHasCompressedIt(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	for _, tag := range []string{`"1-gzip"`, `"1-zstd"`, `"1-br"`, `W/"1"`, `W/"1-gzip"`, `"1-gzip-br"`, `"7-br", "1-deflate"`} {
		g := s.open(four)
		g.do("POST", "/finish", "", "If-Match", tag).is(200)
		g.do("POST", "/reopen", "", "If-Match", tag).is(412)
	}
	g := s.open(four)
	for _, tag := range []string{`"1-2"`, `"11-gzip"`, `"1-brown"`, `"-gzip"`, `-gzip`} {
		g.do("POST", "/finish", "", "If-Match", tag).is(412)
	}
	_, header := s.headersOf("GET", "/worker.js")
	for tag, want := range map[string]int{strings.TrimSuffix(header.Get("ETag"), `"`) + `-zstd"`: 304, `W/"0123-zstd"`: 200} {
		if got, _ := s.headersOf("GET", "/worker.js", "If-None-Match", tag); got != want {
			t.Errorf("If-None-Match: %s gets %d, want %d", tag, got, want)
		}
	}
}

func TestEchoLogsThroughTheServersLogger(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.server.Config.Handler.(*echo.Echo).Logger.Error("from Echo")
	if log := s.log.text.String(); !strings.Contains(log, "from Echo") {
		t.Errorf("the log is %q", log)
	}
}
