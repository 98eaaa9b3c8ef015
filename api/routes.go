package api

import (
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"tractor/internal/ops"
	"tractor/internal/service"
)

const (
	// anyone is the role of a route that needs no key.
	anyone = service.Role(ops.Anyone)
	// atTable is that of a route for a scorer, or for a table's key in its own match.
	atTable = service.Role(ops.AtTable)
)

// route is a path under /api/v1, and the lowest role that may call it.
type route struct {
	method, path string
	role         service.Role
	handle       echo.HandlerFunc
}

func (s *server) route(e *echo.Echo) {
	add(e, http.MethodGet, "/healthz", health)
	add(e, http.MethodGet, "/openapi.yaml", spec)

	limit, pace := newLimiter(float64(s.RateLimit), 2*s.RateLimit), newPace()
	for _, route := range slices.Concat(s.operationRoutes(), s.gameRoutes(), s.groupRoutes(), s.clubRoutes()) {
		path := "/api/v1" + route.path
		add(e, route.method, path, s.guard(limit, route.role, checkQuery(queries[route.method+" "+path], pace.paced(route))))
	}
}

// add lets a GET's handler answer HEAD too. net/http leaves out the body, so only a handler whose body is costly need ask isHead.
func add(e *echo.Echo, method, path string, handle echo.HandlerFunc) {
	e.Add(method, path, handle)
	if method == http.MethodGet {
		e.HEAD(path, handle)
	}
}

func isHead(c echo.Context) bool { return c.Request().Method == http.MethodHead }

func (s *server) gameRoutes() []route {
	return []route{
		{http.MethodGet, "/games/:game/log", service.Viewer, s.getLog},
		{http.MethodGet, "/games/:game/snapshot", service.Viewer, s.getSnapshot},
		{http.MethodPost, "/games/:game/reconcile", atTable, s.reconcile},
		{http.MethodPost, "/games/:game/move", service.Scorer, s.moveGame},
		{http.MethodDelete, "/games/:game", service.Owner, s.deleteGame},
		{http.MethodPost, "/games/:game/restore", service.Owner, s.restoreGame},
	}
}

func (s *server) groupRoutes() []route {
	return []route{
		{http.MethodGet, "/groups/:group", service.Viewer, s.getGroup},
		{http.MethodGet, "/groups/:group/stream", service.Viewer, s.stream},
		{http.MethodPatch, "/groups/:group", service.Scorer, s.editGroup},
		{http.MethodDelete, "/groups/:group", service.Owner, s.deleteGroup},
		{http.MethodPatch, "/groups/:group/members/:member", service.Scorer, s.editMember},
		{http.MethodPost, "/groups/:group/members/:member/merge", service.Scorer, s.mergeMember},
		{http.MethodGet, "/groups/:group/sessions", service.Viewer, s.listSessions},
		{http.MethodGet, "/groups/:group/sessions/:session", service.Viewer, s.getSession},
		{http.MethodPatch, "/groups/:group/sessions/:session", service.Scorer, s.nameSession},
		{http.MethodGet, "/groups/:group/standings", service.Viewer, s.getStandings},

		{http.MethodGet, "/groups/:group/rounds.csv", service.Viewer, s.export(s.exportRounds)},
		{http.MethodGet, "/groups/:group/rounds.xlsx", service.Viewer, s.export(s.exportRoundsWorkbook)},
		{http.MethodGet, "/groups/:group/standings.csv", service.Viewer, s.export(s.exportStandings)},
		{http.MethodGet, "/groups/:group/standings.xlsx", service.Viewer, s.export(s.exportStandingsWorkbook)},
		{http.MethodGet, "/groups/:group/export", service.Viewer, s.export(s.exportGroup)},
		{http.MethodPost, "/groups/:group/sheets", service.Scorer, s.transfer(s.importSheet)},
		{http.MethodPost, "/groups/:group/sheets/preview", service.Scorer, s.transfer(s.previewSheet)},
		{http.MethodGet, "/groups/:group/imports", service.Viewer, s.listImports},
		{http.MethodDelete, "/groups/:group/imports/:import", service.Scorer, s.undoImport},
		{http.MethodPost, "/groups", anyone, s.transfer(s.importGroup)},

		{http.MethodGet, "/key", service.Viewer, s.getHolder},
		{http.MethodGet, "/groups/:group/keys", service.Viewer, s.listKeys},
		{http.MethodPost, "/groups/:group/keys", service.Viewer, s.mintKey},
		{http.MethodDelete, "/groups/:group/keys/:key", service.Owner, s.revokeKey},
		{http.MethodGet, "/groups/:group/keys/:key/descendants", service.Owner, s.listDescendants},
		{http.MethodPost, "/groups/:group/qr", service.Viewer, makeQR},
	}
}

func (s *server) clubRoutes() []route {
	const tournament = "/groups/:group/tournaments/:tournament"
	return []route{
		{http.MethodGet, "/groups/:group/games", service.Viewer, s.listGames},
		{http.MethodGet, "/groups/:group/members", service.Viewer, s.listMembers},
		{http.MethodPost, "/groups/:group/members", service.Scorer, s.addMember},
		{http.MethodGet, "/groups/:group/members/:member", service.Viewer, s.getMember},

		{http.MethodGet, "/groups/:group/teams", service.Viewer, s.listTeams},
		{http.MethodPost, "/groups/:group/teams", service.Scorer, s.addTeam},
		{http.MethodGet, "/groups/:group/teams/:team", service.Viewer, s.getTeam},
		{http.MethodPatch, "/groups/:group/teams/:team", service.Scorer, s.editTeam},
		{http.MethodDelete, "/groups/:group/teams/:team", service.Scorer, s.deleteTeam},

		{http.MethodGet, "/groups/:group/tournaments", service.Viewer, s.listTournaments},
		{http.MethodPost, "/groups/:group/tournaments", service.Scorer, s.drawTournament},
		{http.MethodGet, tournament, service.Viewer, s.getTournament},
		{http.MethodDelete, tournament, service.Scorer, s.deleteTournament},
		{http.MethodPost, tournament + "/stages", service.Scorer, s.startStage},
		{http.MethodPost, tournament + "/matches/:n/decision", service.Scorer, s.decideMatch},
		{http.MethodPost, tournament + "/withdrawals", service.Scorer, s.withdraw},
		{http.MethodDelete, tournament + "/withdrawals/:team", service.Scorer, s.takeBackWithdrawal},
		{http.MethodPost, tournament + "/teams", service.Scorer, s.enterTeam},
		{http.MethodPost, tournament + "/end", service.Scorer, s.endTournament},
		{http.MethodDelete, tournament + "/end", service.Scorer, s.takeBackEnd},
		{http.MethodPost, "/games/:game/late-entries", atTable, s.handIn},
		{http.MethodGet, tournament + "/late-entries", service.Viewer, s.listLateEntries},
		{http.MethodPost, tournament + "/late-entries/:late/decision", service.Scorer, s.judgeLateEntries},
		{http.MethodPost, tournament + "/table-keys", service.Scorer, s.mintTableKeys},
	}
}
