package api

import (
	"cmp"
	"net/http"

	"github.com/labstack/echo/v4"

	"tractor/internal/group"
	"tractor/internal/service"
)

// @Summary	Read a group's standings
// @Tags		history
// @Param		offset	query	int	false	"How many teams and pairs to skip"	minimum(0)	maximum(1000000)	default(0)
// @Success	200	{object}	table.StandingsView	"The standings"
// @x-role		"viewer"
// @x-query	["from", "to", "tz", "session", "game", "order"]
// @ID			getStandings
// @Router		/api/v1/groups/{group}/standings [get]
func (s *server) getStandings(c echo.Context) error {
	offset, err := rowOffset(c)
	if err != nil {
		return err
	}
	added, err := s.standings(c)
	if err != nil {
		return err
	}
	return respond(c, http.StatusOK, added.View(offset, language(c)))
}

// standings adds up the games that the query picks, in the order that it asks for. Answers and files are both made of this.
func (s *server) standings(c echo.Context) (group.Standings, error) {
	games, _, scopeErr := scope(c)
	won, err := byGames(c)
	if err := cmp.Or(scopeErr, err); err != nil {
		return group.Standings{}, err
	}
	added, err := service.ReadHistory(c.Request().Context(), s.service, caller(c), func(g *group.Group) (group.Standings, error) { return g.Standings(games) })
	if err == nil && won {
		added.OrderByGames()
	}
	return added, err
}
