package api

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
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
