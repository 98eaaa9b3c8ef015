package api

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"tractor/engine/refusal"
	"tractor/internal/service"
	"tractor/internal/table"
)

// gameBriefView is a game in a list.
type gameBriefView struct {
	// The game's id.
	ID string `json:"id" example:"game_5kq2w7hxr3m4ab6c"`
	// Whether rounds are still being played.
	Status string `json:"status" enums:"playing,finished"`
	// When it began.
	StartedAt time.Time `json:"started_at" format:"date-time"`
	// The rounds played.
	Rounds int `json:"rounds" example:"9"`
	// The names of those who played or, before the first round, are seated.
	Names []string `json:"names" example:"Mei,Jun,Ana,Bo"`
}

func viewBriefs(briefs []service.Brief, people table.People) []gameBriefView {
	return each(briefs, func(b service.Brief) gameBriefView {
		return gameBriefView{b.ID, table.Status(b.Finished), b.StartedAt, b.Rounds, people.Of(b.Company)}
	})
}

// sessionView is one night.
type sessionView struct {
	// The session's id.
	ID string `json:"id" example:"ses_t6y3hb5nq2r7cd4f"`
	// Empty unless it was named.
	Name string `json:"name" example:"New Year"`
	// When its first game began.
	StartedAt time.Time `json:"started_at" format:"date-time"`
	// Its latest 200 games, oldest first. The list of the group's games has the rest.
	Games []gameBriefView `json:"games"`
	// How many games it has in all, those with no rounds too.
	GameCount int `json:"game_count" example:"2"`
	// The night's standings.
	Standings table.StandingsView `json:"standings"`
}

func viewSession(c echo.Context, s service.Session) sessionView {
	return sessionView{s.ID, s.Name, s.StartedAt, viewBriefs(s.Games, s.People), s.GameCount, s.View(0, language(c))}
}

// sessionPage is a page of history.
type sessionPage struct {
	// Newest first. A page ends early once its nights have 3,000 games, players, teams and pairs between them.
	Sessions []sessionView `json:"sessions"`
	// What to send as before for the next page; null on the last.
	Before *string `json:"before" extensions:"x-nullable"`
}

// number reads a query parameter that is absent or within a range.
func number(c echo.Context, name string, absent, low, high int) (int, error) {
	value, err := strconv.Atoi(cmp.Or(c.QueryParam(name), strconv.Itoa(absent)))
	if err != nil || value < low || value > high {
		return 0, refusal.Invalid(name, "value.range", refusal.Args{"value": c.QueryParam(name), "low": low, "high": high})
	}
	return value, nil
}

func pageSize(c echo.Context) (int, error) { return number(c, "limit", 20, 1, 100) }

func rowOffset(c echo.Context) (int, error) { return number(c, "offset", 0, 0, 1_000_000) }

// choice reads a query parameter that is absent or one of some words.
func choice(c echo.Context, name string, choices ...string) (string, error) {
	value := c.QueryParam(name)
	if value != "" && !slices.Contains(choices, value) {
		return "", refusal.Invalid(name, "value.one_of", refusal.Args{"value": value, "choices": choices})
	}
	return value, nil
}

// reorder puts standings in the order that the query asks for.
func reorder(c echo.Context, added service.Standings) error {
	order, err := choice(c, "order", "levels", "games_won")
	if order == "games_won" {
		added.OrderByGames()
	}
	return err
}

// scope reads the query parameters that pick some games.
func scope(c echo.Context) (scope service.Scope, zone *time.Location, err error) {
	if zone, err = service.ParseZone("tz", c.QueryParam("tz")); err != nil {
		return scope, nil, err
	}
	from, fromErr := service.ParseDay("from", c.QueryParam("from"), zone)
	to, toErr := service.ParseDay("to", c.QueryParam("to"), zone)
	scope = service.Scope{From: from, SessionID: c.QueryParam("session"), GameID: c.QueryParam("game")}
	if !to.IsZero() {
		if scope.Until = to.AddDate(0, 0, 1); to.Before(from) {
			toErr = refusal.Invalid("to", "value.dates", refusal.Args{"value": c.QueryParam("to"), "from": c.QueryParam("from")})
		}
	}
	return scope, zone, cmp.Or(fromErr, toErr)
}

// @Summary	Page through past sessions
// @Tags		history
// @Param		member	query		string		false	"Keep the sessions that this person played in: a roster id"
// @Param		before	query		string		false	"The `before` of the page before"
// @Param		limit	query		int			false	"Sessions a page"	minimum(1)	maximum(100)	default(20)
// @Success	200		{object}	sessionPage	"The page"
// @x-role		"viewer"
// @x-query	["from", "to", "tz"]
// @ID			listSessions
// @Router		/api/v1/groups/{group}/sessions [get]
func (s *server) listSessions(c echo.Context) error {
	dates, _, err := scope(c)
	if err != nil {
		return err
	}
	size, err := pageSize(c)
	if err != nil {
		return err
	}
	sessions, more, err := s.service.Sessions(c.Request().Context(), caller(c),
		service.Page{Scope: dates, MemberID: c.QueryParam("member"), Before: c.QueryParam("before"), Size: size})
	if err != nil {
		return err
	}
	page := sessionPage{Sessions: each(sessions, func(one service.Session) sessionView { return viewSession(c, one) })}
	if more {
		page.Before = &sessions[len(sessions)-1].ID
	}
	return respond(c, http.StatusOK, page)
}

// @Summary	Read a session and its standings
// @Tags		history
// @Success	200	{object}	sessionView	"The night"
// @x-role		"viewer"
// @x-query	["order"]
// @ID			getSession
// @Router		/api/v1/groups/{group}/sessions/{session} [get]
func (s *server) getSession(c echo.Context) error {
	session, err := s.service.Session(c.Request().Context(), caller(c), c.Param("session"))
	if err != nil {
		return err
	}
	if err := reorder(c, session.Standings); err != nil {
		return err
	}
	return respond(c, http.StatusOK, viewSession(c, session))
}

// @Summary		Name a night
// @Description	An empty name clears it.
// @Tags			history
// @Param			body	body		nameRequest	true	"The name"
// @Success		200		{object}	sessionView	"The night"
// @x-role			"scorer"
// @x-write		"plain"
// @x-example		{"name": "New Year"}
// @ID				nameSession
// @Router			/api/v1/groups/{group}/sessions/{session} [patch]
func (s *server) nameSession(c echo.Context) error {
	var body nameRequest
	request, err := decodeWrite(c, &body)
	if err != nil {
		return err
	}
	session, err := s.service.NameSession(c.Request().Context(), request, c.Param("session"), body.Name)
	if err != nil {
		return err
	}
	return respond(c, http.StatusOK, viewSession(c, session))
}

// gamePage is a page of a group's games.
type gamePage struct {
	// Newest first.
	Games []gameBriefView `json:"games"`
	// What to send as before for the next page; null on the last.
	Before *string `json:"before" extensions:"x-nullable"`
}

// @Summary	Page through a group's games
// @Tags		history
// @Param		status	query		string		false	"Keep the games of one status"	Enums(playing, finished)
// @Param		member	query		string		false	"Keep the games that this person played in: a roster id"
// @Param		team	query		string		false	"Keep the games that this team played in: its id"
// @Param		session	query		string		false	"Keep one session's games"
// @Param		before	query		string		false	"The `before` of the page before"
// @Param		limit	query		int			false	"Games a page"	minimum(1)	maximum(100)	default(20)
// @Success	200		{object}	gamePage	"The page"
// @x-role		"viewer"
// @ID			listGames
// @Router		/api/v1/groups/{group}/games [get]
func (s *server) listGames(c echo.Context) error {
	status, statusErr := choice(c, "status", "playing", "finished")
	size, err := pageSize(c)
	if err := cmp.Or(statusErr, err); err != nil {
		return err
	}
	found, err := s.service.GamePage(c.Request().Context(), caller(c), service.GameQuery{
		Unfinished: status == "playing", Finished: status == "finished",
		MemberID: c.QueryParam("member"), TeamID: c.QueryParam("team"), SessionID: c.QueryParam("session"),
		Before: c.QueryParam("before"), Size: size,
	})
	page := gamePage{Games: viewBriefs(found.Games, found.People)}
	if found.More {
		page.Before = &found.Games[size-1].ID
	}
	return respondOK(c, page, err)
}

// moveRequest says which night a game belongs to.
type moveRequest struct {
	// A session's id, or "new" for a night of its own, dated by when the game was last played.
	Session string `json:"session" example:"new"`
}

// @Summary		Move a game to another night
// @Description	The standings of both nights follow. The game's version stays, since its log does not change.
// @Tags			history
// @Param			body	body		moveRequest	true	"The night"
// @Success		200		{object}	table.GameView	"The game"
// @x-role			"scorer"
// @x-write		"versioned"
// @x-example		{"session": "new"}
// @ID				moveGame
// @Router			/api/v1/games/{game}/move [post]
func (s *server) moveGame(c echo.Context) error {
	var body moveRequest
	request, err := decodeWrite(c, &body)
	if err != nil {
		return err
	}
	g, err := s.service.MoveGame(c.Request().Context(), request, c.Param("game"), body.Session)
	if err != nil {
		return err
	}
	return s.respondGame(c, http.StatusOK, g)
}
