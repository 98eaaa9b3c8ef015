// Package api serves Tractor over HTTP. Each handler decodes, asks the
// service, and responds; openapi.yaml is generated from their annotations.
package api

import (
	"log/slog"
	"net/http"

	"github.com/labstack/echo/v4"

	"tractor/internal/service"
)

// Options are the server's settings.
type Options struct {
	Logger *slog.Logger
	// RateLimit is the API requests a second allowed to one client, or 0 for no limit.
	RateLimit int
	// Addresses lists where other devices reach the server. It may be nil.
	Addresses func() []string
}

type server struct {
	service *service.Service
	Options
}

// New returns the handler for the API, its explorer and the page.
//
//	@title			Tractor
//	@version		1
//	@description	A scorekeeper and referee for Tractor (升级) played with real cards.
//	@description
//	@description	Start with `POST /api/v1/games`, which needs no key and answers with three. Send one as
//	@description	`Authorization: Bearer KEY`. In requests, null is the same as absent, an unknown field is
//	@description	refused, and players are named by id or by name. A refusal changes nothing.
func New(svc *service.Service, options Options) http.Handler {
	s := &server{service: svc, Options: options}
	e := echo.New()
	e.HTTPErrorHandler = s.fail
	e.IPExtractor = echo.ExtractIPDirect()
	e.Use(s.observe)
	s.route(e)
	return e
}
