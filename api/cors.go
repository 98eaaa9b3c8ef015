package api

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"tractor/engine/refusal"
	"tractor/internal/table/problem"
)

// preflightLife is in seconds, and is the longest that Chromium keeps the answer to a preflight.
const preflightLife = 2 * 60 * 60

// allowOrigins lets pages of other origins call the API. It runs before the rate limit and the
// key's check, so that a page can read their refusals. Keys are never cookies, so no credentials are allowed.
func allowOrigins(origins []string) echo.MiddlewareFunc {
	return middleware.CORSWithConfig(middleware.CORSConfig{
		Skipper: func(c echo.Context) bool {
			path := c.Request().URL.Path
			return !strings.HasPrefix(path, "/api/") && path != "/healthz" && path != "/openapi.yaml"
		},
		AllowOrigins: origins,
		// Every route allows them all, so that a wrong method gets a 405 that the page can read.
		AllowMethods: []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete},
		AllowHeaders: []string{
			"Accept", "Accept-Language", "Authorization", "Content-Type", "Idempotency-Key", "If-Match", "Tractor-Secret",
			// The API ignores these, but libraries for HTTP and for server-sent events send them unasked.
			"Cache-Control", "If-None-Match", "Last-Event-ID",
		},
		ExposeHeaders: []string{"Allow", "Content-Disposition", "Date", "ETag", "Location", "Retry-After", "Tractor-Build", "WWW-Authenticate"},
		MaxAge:        preflightLife,
	})
}

// ownPageHeader is sent by Tractor's own pages. No preflight allows it, so no other origin's page can send it.
// It vouches for them where a proxy has changed Host and the browser sends no Sec-Fetch-Site, as on plain http.
const ownPageHeader = "Tractor-Page"

var sameOrigin http.CrossOriginProtection

// checkOrigin refuses a request from a page of another origin that the host has not allowed.
// Only a write without a key needs it: a browser sends a key to another origin only after a preflight.
func (s *server) checkOrigin(r *http.Request) error {
	origin, asSent := r.Header.Get(echo.HeaderOrigin), *r
	// A page cannot forge this header either, so it needs no trusted proxy.
	forwarded, _, _ := strings.Cut(r.Header.Get("X-Forwarded-Host"), ",")
	asSent.Host = cmp.Or(forwarded, r.Host)
	if r.Header.Get(ownPageHeader) != "" || slices.Contains(s.AllowOrigins, origin) || sameOrigin.Check(&asSent) == nil {
		return nil
	}
	return refusal.New(problem.ForeignOrigin, echo.HeaderOrigin, "group.origin", refusal.Args{"value": origin})
}
