package api

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"tractor/engine/refusal"
	"tractor/internal/group"
)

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

// byGames reports whether the query asks for standings in the order of games won.
func byGames(c echo.Context) (bool, error) {
	order, err := choice(c, "order", "levels", "games_won")
	return order == "games_won", err
}

// scope reads the query parameters that pick some games.
func scope(c echo.Context) (scope group.Scope, zone *time.Location, err error) {
	if zone, err = group.ParseZone("tz", c.QueryParam("tz")); err != nil {
		return scope, nil, err
	}
	from, fromErr := group.ParseDay("from", c.QueryParam("from"), zone)
	to, toErr := group.ParseDay("to", c.QueryParam("to"), zone)
	scope = group.Scope{From: from, SessionID: c.QueryParam("session"), GameID: c.QueryParam("game")}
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
// @Success	200		{object}	group.SessionPage	"The page"
// @x-role		"viewer"
// @x-query	["from", "to", "tz"]
// @ID			listSessions
// @Router		/api/v1/groups/{group}/sessions [get]
func (s *server) listSessions(c echo.Context) error {
	dates, _, datesErr := scope(c)
	size, err := pageSize(c)
	if err := cmp.Or(datesErr, err); err != nil {
		return err
	}
	wanted := group.NightScope{From: dates.From, Until: dates.Until, MemberID: c.QueryParam("member"), Size: size}
	return readHistory(s, c, func(g *group.Group) (group.SessionPage, error) {
		return g.Nights(wanted, c.QueryParam("before"), language(c))
	})
}

// @Summary	Read a session and its standings
// @Tags		history
// @Success	200	{object}	group.SessionView	"The night"
// @x-role		"viewer"
// @x-query	["order"]
// @ID			getSession
// @Router		/api/v1/groups/{group}/sessions/{session} [get]
func (s *server) getSession(c echo.Context) error {
	won, err := byGames(c)
	if err != nil {
		return err
	}
	return readHistory(s, c, func(g *group.Group) (group.SessionView, error) { return g.Night(c.Param("session"), won, language(c)) })
}

// @Summary		Name a night
// @Description	An empty name clears it.
// @Tags			history
// @Param			body	body		group.NameRequest	true	"The name"
// @Success		200		{object}	group.SessionView	"The night"
// @x-role			"scorer"
// @x-write		"plain"
// @x-example		{"name": "New Year"}
// @ID				nameSession
// @Router			/api/v1/groups/{group}/sessions/{session} [patch]
func (s *server) nameSession(c echo.Context) error {
	if err := changeOne(s, c, "session", (*group.Group).NameNight); err != nil {
		return err
	}
	return s.getSession(c)
}

// @Summary	Page through a group's games
// @Tags		history
// @Param		status	query		string		false	"Keep the games of one status"	Enums(playing, finished)
// @Param		member	query		string		false	"Keep the games that this person played in: a roster id"
// @Param		team	query		string		false	"Keep the games that this team played in: its id"
// @Param		session	query		string		false	"Keep one session's games"
// @Param		before	query		string		false	"The `before` of the page before"
// @Param		limit	query		int			false	"Games a page"	minimum(1)	maximum(100)	default(20)
// @Success	200		{object}	group.GamePage	"The page"
// @x-role		"viewer"
// @ID			listGames
// @Router		/api/v1/groups/{group}/games [get]
func (s *server) listGames(c echo.Context) error {
	status, statusErr := choice(c, "status", "playing", "finished")
	size, err := pageSize(c)
	if err := cmp.Or(statusErr, err); err != nil {
		return err
	}
	query := group.GameQuery{
		Unfinished: status == "playing", Finished: status == "finished",
		MemberID: c.QueryParam("member"), TeamID: c.QueryParam("team"), SessionID: c.QueryParam("session"),
		Before: c.QueryParam("before"), Size: size,
	}
	return readHistory(s, c, func(g *group.Group) (group.GamePage, error) { return g.Games(query) })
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
