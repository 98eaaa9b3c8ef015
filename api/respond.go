package api

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/labstack/echo/v4"

	"tractor/api/internal/problem"
	"tractor/engine/explain"
	"tractor/engine/refusal"
	"tractor/internal/service"
)

// problemView is a refusal, in the form of RFC 9457.
type problemView struct {
	// The status in words.
	Title string `json:"title" example:"Unprocessable Entity"`
	// The HTTP status.
	Status int `json:"status" example:"422"`
	// The stable kind of the problem.
	Code string `json:"code" example:"invalid_value"`
	// The field, header or parameter at fault, where there is one.
	Field string `json:"field,omitempty" example:"defense_points"`
	// The field, the value and what would be right, in the language asked for.
	Detail string `json:"detail" example:"defense_points: 42 is not a multiple of 5. Did you mean 40 or 45?"`
}

func language(c echo.Context) explain.Language {
	return explain.Negotiate(c.Request().Header.Get("Accept-Language"))
}

// A problem may quote a broken header, so bad UTF-8 is replaced instead of failing the answer.
var leniently = json.JoinOptions(jsontext.AllowInvalidUTF8(true), json.Deterministic(true))

func marshal(view any) ([]byte, error) {
	body, err := json.Marshal(view, leniently)
	return append(body, '\n'), err
}

func respond(c echo.Context, status int, view any) error {
	body, err := marshal(view)
	if err != nil {
		return err
	}
	return send(c, status, echo.MIMEApplicationJSON, body)
}

// send is never cached, since the wording depends on the language.
func send(c echo.Context, status int, contentType string, body []byte) error {
	if len(body) > 1<<20 {
		allowLong(c)
	}
	header := c.Response().Header()
	header["Cache-Control"], header["X-Content-Type-Options"] = noStore, noSniff
	header["Content-Length"] = []string{strconv.Itoa(len(body))}
	return c.Blob(status, contentType, body)
}

var noStore, noSniff = []string{"no-store"}, []string{"nosniff"}

func setVersion(c echo.Context, version int) {
	c.Response().Header().Set("Etag", `"`+strconv.Itoa(version)+`"`)
}

// respondGame words each version of a game once a language.
func respondGame(c echo.Context, status int, g *service.Game) error {
	l := language(c)
	body, err := g.View(l, func() ([]byte, error) { return marshal(viewGame(g, l)) })
	if err != nil {
		return err
	}
	setVersion(c, g.Record.Version)
	return send(c, status, echo.MIMEApplicationJSON, body)
}

// fail is the one place where an error becomes an answer.
func (s *server) fail(err error, c echo.Context) {
	if c.Response().Committed || errors.Is(err, context.Canceled) {
		return
	}
	refused, _ := errors.AsType[*refusal.Error](s.refusalFor(err, c.Request()))
	status := problem.Status(refused.Code)
	if status == http.StatusUnauthorized {
		c.Response().Header().Set(echo.HeaderWWWAuthenticate, "Bearer")
	}
	body, err := marshal(problemView{
		Title: http.StatusText(status), Status: status, Code: string(refused.Code),
		Field: refused.Field, Detail: language(c).Refusal(refused),
	})
	if err == nil {
		err = send(c, status, "application/problem+json", body)
	}
	if err != nil {
		s.Logger.Debug("cannot send a problem", "error", err)
	}
}

func (s *server) refusalFor(err error, r *http.Request) error {
	if _, refused := errors.AsType[*refusal.Error](err); refused {
		return err
	}
	switch {
	case errors.Is(err, echo.ErrNotFound):
		return refusal.New(refusal.NotFound, "", "route.none", refusal.Args{"value": r.URL.Path})
	case errors.Is(err, echo.ErrMethodNotAllowed):
		return refusal.New(problem.MethodNotAllowed, "", "route.method", refusal.Args{"method": r.Method, "value": r.URL.Path})
	}
	s.Logger.Error("request failed", "error", err)
	return cmp.Or(service.Fault(err), refusal.New(problem.Internal, "", "server.fault", nil))
}
