package api

import (
	"math/rand/v2"
	"net/http"

	"github.com/labstack/echo/v4"

	"tractor/internal/group"
)

// @Summary	List a group's tournaments
// @Tags		tournaments
// @Success	200	{object}	group.TournamentList	"The tournaments"
// @x-role		"viewer"
// @ID			listTournaments
// @Router		/api/v1/groups/{group}/tournaments [get]
func (s *server) listTournaments(c echo.Context) error {
	return readGroup(s, c, http.StatusOK, (*group.Group).Tournaments)
}

// @Summary	Draw a tournament
// @Tags		tournaments
// @Param		body	body		group.TournamentRequest	true	"The teams and the format"
// @Success	201		{object}	group.BoardView			"The draw"
// @x-role		"scorer"
// @x-write	"plain"
// @ID			drawTournament
// @Router		/api/v1/groups/{group}/tournaments [post]
func (s *server) drawTournament(c echo.Context) error {
	seed := rand.IntN(pickedSeeds) //nolint:gosec // the board shows the seed to everyone
	id, err := changeGroup(s, c, func(g *group.Group, wanted group.TournamentRequest) error { return g.Draw(wanted, seed) })
	if err != nil {
		return err
	}
	return s.respondBoard(c, http.StatusCreated, id)
}

// A seed that the server picks is short enough to read out.
const pickedSeeds = 1_000_000

func (s *server) respondBoard(c echo.Context, status int, id string) error {
	t, err := s.service.Tournament(c.Request().Context(), caller(c), id)
	if err != nil {
		return err
	}
	return respond(c, status, t.View())
}

// @Summary	Read a tournament's board
// @Tags		tournaments
// @Success	200	{object}	group.BoardView	"The board"
// @x-role		"viewer"
// @ID			getTournament
// @Router		/api/v1/groups/{group}/tournaments/{tournament} [get]
func (s *server) getTournament(c echo.Context) error {
	return s.respondBoard(c, http.StatusOK, c.Param("tournament"))
}

// @Summary		Delete a tournament
// @Description	Its tables' keys are revoked. Its games are stopped, and stay in the group's history with their rulings.
// @Tags			tournaments
// @Param			confirm	query	string	false	"The tournament's id again. Required once it has begun"
// @Success		204	"It is gone"
// @x-role			"scorer"
// @x-write		"plain"
// @ID				deleteTournament
// @Router			/api/v1/groups/{group}/tournaments/{tournament} [delete]
func (s *server) deleteTournament(c echo.Context) error {
	request, err := decodeWrite(c, nil)
	if err == nil {
		err = s.service.DeleteTournament(c.Request().Context(), request, c.Param("tournament"), c.QueryParam("confirm") == c.Param("tournament"))
	}
	if err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}
