package api

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/legacy"

	"tractor"
	"tractor/internal/service"
	"tractor/internal/table"
)

// fataler is what testing.T and rapid.T share.
type fataler interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// The published spec leaves room for new fields; the tests' copy does not.
var strictSpec = sync.OnceValue(func() *openapi3.T {
	doc := must(openapi3.NewLoader().LoadFromData([]byte(tractor.OpenAPI)))
	doc.Servers = nil // the router cannot match a relative server to a whole URL
	for _, schema := range doc.Components.Schemas {
		if len(schema.Value.Properties) > 0 {
			schema.Value.WithoutAdditionalProperties()
		}
	}
	return doc
})

// The examples have a test of their own, so that an outdated one does not fail all the others.
var specRouter = sync.OnceValue(func() routers.Router {
	return must(legacy.NewRouter(strictSpec(), openapi3.DisableExamplesValidation()))
})

// site is the real server on a real file, with a clock that the test moves.
type site struct {
	t       fataler
	path    string
	options Options
	clock   *atomic.Int64
	log     *lockedBuffer
	service *service.Service
	server  *httptest.Server
}

type lockedBuffer struct {
	sync.Mutex
	text strings.Builder
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.text.Write(p)
}

var evening = time.Date(2027, 1, 1, 20, 0, 0, 0, time.UTC)

func newSite(t testing.TB, options ...Options) *site {
	s := &site{t: t, path: filepath.Join(t.TempDir(), "tractor.db"), clock: new(atomic.Int64), log: &lockedBuffer{}}
	if len(options) > 0 {
		s.options = options[0]
	}
	s.options.Logger = slog.New(slog.NewTextHandler(s.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	s.clock.Store(evening.UnixNano())
	s.start()
	t.Cleanup(s.stop)
	return s
}

func (s *site) now() time.Time          { return time.Unix(0, s.clock.Load()) }
func (s *site) wait(long time.Duration) { s.clock.Add(int64(long)) }

func (s *site) start() {
	s.service = must(service.Open(context.Background(), s.path, s.now))
	s.server = httptest.NewServer(New(s.service, s.options))
}

func (s *site) stop() {
	s.service.EndStreams()
	s.server.Close()
	if err := s.service.Close(); err != nil {
		s.t.Errorf("closing: %v", err)
	}
}

func (s *site) restart() {
	s.stop()
	s.start()
}

func init() {
	// The checker's own CSV reader does not expect a byte order mark.
	openapi3filter.RegisterBodyDecoder("text/csv", openapi3filter.FileBodyDecoder)
	openapi3filter.RegisterBodyDecoder(asWorkbook.media, openapi3filter.FileBodyDecoder)
}

// with returns the same site, reporting to another test.
func (s *site) with(t fataler) *site {
	copied := *s
	copied.t = t
	return &copied
}

type answer struct {
	t      fataler
	what   string
	status int
	header http.Header
	body   []byte
}

func (s *site) request(method, path, key, body string, headers ...string) *http.Request {
	if path != "/healthz" && path != "/openapi.yaml" {
		path = "/api/v1" + path
	}
	request := must(http.NewRequestWithContext(context.Background(), method, s.server.URL+path, strings.NewReader(body)))
	request.Header.Set("Content-Type", "application/json")
	if key != "" {
		request.Header.Set("Authorization", "Bearer "+key)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	return request
}

// call sends a request, with headers as name and value in turn, and checks the answer against openapi.yaml.
func (s *site) call(method, path, key, body string, headers ...string) answer {
	s.t.Helper()
	request := s.request(method, path, key, body, headers...)
	response := must(s.server.Client().Do(request))
	defer response.Body.Close()
	a := answer{s.t, method + " " + path, response.StatusCode, response.Header, must(io.ReadAll(response.Body))}

	route, parameters, err := specRouter().FindRoute(request)
	if err != nil {
		if a.status != http.StatusNotFound && a.status != http.StatusMethodNotAllowed {
			s.t.Errorf("%s is not in openapi.yaml: %v", a.what, err)
		}
		return a
	}
	err = openapi3filter.ValidateResponse(context.Background(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: &openapi3filter.RequestValidationInput{Request: request, Route: route, PathParams: parameters},
		Status:                 a.status, Header: a.header, Body: io.NopCloser(bytes.NewReader(a.body)),
		Options: &openapi3filter.Options{IncludeResponseStatus: true},
	})
	if err != nil {
		s.t.Errorf("%s breaks openapi.yaml: %.600v\n%s", a.what, err, a.body)
	}
	return a
}

// at is the value at a path such as "players.0.level". "*" maps over a list, and "#" is its length.
func (a answer) at(path string) any {
	var value any
	if err := json.Unmarshal(a.body, &value); err != nil {
		a.t.Fatalf("%s: %v", a.what, err)
	}
	return dig(value, strings.Split(path, "."))
}

func dig(value any, path []string) any {
	if len(path) == 0 || path[0] == "" {
		return value
	}
	switch v := value.(type) {
	case map[string]any:
		if member, ok := v[path[0]]; ok {
			return dig(member, path[1:])
		}
	case []any:
		if path[0] == "#" {
			return float64(len(v))
		}
		if path[0] == "*" {
			return table.Each(v, func(item any) any { return dig(item, path[1:]) })
		}
		if i, err := strconv.Atoi(path[0]); err == nil && i < len(v) {
			return dig(v[i], path[1:])
		}
	}
	return "absent"
}

func (a answer) text(path string) string { return fmt.Sprint(a.at(path)) }

// is checks the status, and then paths and their values in turn.
func (a answer) is(status int, expected ...any) answer {
	a.t.Helper()
	if a.status != status {
		a.t.Fatalf("%s: status %d, want %d: %s", a.what, a.status, status, a.body)
	}
	for i := 0; i < len(expected); i += 2 {
		path := fmt.Sprint(expected[i])
		want := answer{body: must(json.Marshal(expected[i+1]))}.at("")
		if got := a.at(path); !reflect.DeepEqual(got, want) {
			a.t.Errorf("%s: %s is %#v, want %#v", a.what, path, got, want)
		}
	}
	return a
}

// refused checks a problem, and that its detail mentions some things.
func (a answer) refused(status int, code string, mentions ...string) {
	a.t.Helper()
	a.is(status, "code", code)
	for _, mention := range mentions {
		if detail := a.text("detail"); !strings.Contains(detail, mention) {
			a.t.Errorf("%s: detail %q lacks %q", a.what, detail, mention)
		}
	}
}

func list[T any](items ...T) []T { return append([]T{}, items...) }

// testGame is a game with its group's keys.
type testGame struct {
	*site
	id, group, session    string
	owner, scorer, viewer string
}

const (
	four = `"players": ["Mei", "Jun", "Ana", "Bo"]`
	five = `"players": ["Mei", "Jun", "Ana", "Bo", "Kit"]`
)

// open starts a game in a new group, from the members of a JSON object.
func (s *site) open(members string) testGame {
	s.t.Helper()
	a := s.call("POST", "/games", "", "{"+members+"}").is(201)
	return testGame{s, a.text("id"), a.text("group_id"), a.text("session_id"), a.text("keys.owner"), a.text("keys.scorer"), a.text("keys.viewer")}
}

// another starts a game in the same group.
func (g testGame) another(members string) testGame {
	g.t.Helper()
	a := g.call("POST", "/games", g.scorer, `{"group_id": "`+g.group+`", `+members+"}").is(201)
	g.id, g.session = a.text("id"), a.text("session_id")
	return g
}

func (g testGame) do(method, tail, body string, headers ...string) answer {
	g.t.Helper()
	return g.call(method, "/games/"+g.id+tail, g.scorer, body, headers...)
}

// guarded is do with the current version as If-Match.
func (g testGame) guarded(method, tail, body string) answer {
	g.t.Helper()
	return g.do(method, tail, body, "If-Match", g.get("").header.Get("ETag"))
}

func (g testGame) get(tail string) answer {
	g.t.Helper()
	return g.call("GET", "/games/"+g.id+tail, g.viewer, "")
}

// play records the next round, from the other members of its JSON object.
func (g testGame) play(members string) answer {
	g.t.Helper()
	return g.do("POST", "/rounds", fmt.Sprintf(`{"round": %s, %s}`, g.get("").text("next.round"), members)).is(201)
}
