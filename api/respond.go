package api

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"tractor/engine/explain"
	"tractor/engine/refusal"
	"tractor/internal/service"
	"tractor/internal/table"
	"tractor/internal/table/problem"
)

func language(c echo.Context) explain.Language {
	return explain.Negotiate(c.Request().Header.Get("Accept-Language"))
}

func respond(c echo.Context, status int, view any) error {
	body, err := table.Encode(view)
	if err != nil {
		return err
	}
	return send(c, status, echo.MIMEApplicationJSON, body)
}

// respondOK answers with a view, unless making it failed.
func respondOK(c echo.Context, view any, err error) error {
	if err != nil {
		return err
	}
	return respond(c, http.StatusOK, view)
}

// respondCreated is respondOK for something that the request made.
func respondCreated(c echo.Context, view any, err error) error {
	if err != nil {
		return err
	}
	return respond(c, http.StatusCreated, view)
}

// send is never cached, since the wording depends on the language.
func send(c echo.Context, status int, contentType string, body []byte) error {
	if len(body) > 1<<20 {
		allowLong(c)
	}
	header := c.Response().Header()
	header["Cache-Control"], header["X-Content-Type-Options"] = noStore, noSniff
	header["Content-Length"] = []string{strconv.Itoa(len(body))}
	header.Set(echo.HeaderContentType, contentType)
	c.Response().WriteHeader(status)
	return deliver(c, c.Response(), body)
}

var noStore, noSniff = []string{"no-store"}, []string{"nosniff"}

func setVersion(c echo.Context, version int) {
	c.Response().Header().Set("Etag", `"`+strconv.Itoa(version)+`"`)
}

// fail is the one place where an error becomes an answer.
func (s *server) fail(err error, c echo.Context) {
	if c.Response().Committed || errors.Is(err, context.Canceled) {
		return
	}
	refused, _ := errors.AsType[*refusal.Error](s.refusalFor(err, c.Request()))
	details := problem.Of(refused, language(c))
	if details.Status == http.StatusUnauthorized {
		c.Response().Header().Set(echo.HeaderWWWAuthenticate, "Bearer")
	}
	body, err := table.Encode(details)
	if err == nil {
		err = send(c, details.Status, "application/problem+json", body)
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
