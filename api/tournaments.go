package api

import (
	"net/http"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"tractor/engine/rules"
	"tractor/engine/tournament"
	"tractor/internal/service"
)

// tournamentBriefView is a tournament in a list.
type tournamentBriefView struct {
	// The tournament's id.
	ID string `json:"id" example:"trn_c5v2nq7xk4m3hb6d"`
	// Its name.
	Name string `json:"name" example:"Spring cup"`
	// When it was drawn.
	CreatedAt time.Time `json:"created_at" format:"date-time"`
}

func viewTournamentBrief(t service.Tournament) tournamentBriefView {
	return tournamentBriefView{t.ID, t.Name, t.CreatedAt}
}

// tournamentList is a group's tournaments.
type tournamentList struct {
	// Newest first.
	Tournaments []tournamentBriefView `json:"tournaments"`
}

// @Summary	List a group's tournaments
// @Tags		tournaments
// @Success	200	{object}	tournamentList	"The tournaments"
// @x-role		"viewer"
// @ID			listTournaments
// @Router		/api/v1/groups/{group}/tournaments [get]
func (s *server) listTournaments(c echo.Context) error {
	held, err := s.service.Tournaments(c.Request().Context(), caller(c))
	slices.Reverse(held)
	return respondOK(c, tournamentList{each(held, viewTournamentBrief)}, err)
}

// tournamentRequest is a new tournament.
type tournamentRequest struct {
	// Up to 64 characters.
	Name string `json:"name" example:"Spring cup"`
	// The ids of 3 to 64 teams of one size, with no player in two of them.
	Teams []string `json:"teams"`
	// A round robin unless set.
	Format tournament.Format `json:"format,omitempty"`
	// How many pools a round robin is split into, each of three teams or more.
	Pools int `json:"pools,omitempty" example:"1"`
	// How many of each pool go on to a knockout; 0 for no knockout.
	Advance int `json:"advance,omitempty" example:"0"`
	// Each stage's clock; 60 unless set.
	Minutes int `json:"minutes,omitempty" maximum:"1440" example:"60"`
	// The lead in levels that wins a match at once; 0 for none.
	Lead int `json:"lead,omitempty" maximum:"13" example:"5"`
	// The same seed, with the same teams in the same order, gives the same draw. Left out, the server picks one.
	Seed *int `json:"seed,omitempty" minimum:"0" maximum:"2147483647" example:"2027"`
	// The house rules of its matches; the group's unless set. The group does not remember them.
	Rules *rules.Choice `json:"rules,omitempty"`
}

// @Summary	Draw a tournament
// @Tags		tournaments
// @Param		body	body		tournamentRequest	true	"The teams and the format"
// @Success	201		{object}	boardView			"The draw"
// @x-role		"scorer"
// @x-write	"plain"
// @ID			drawTournament
// @Router		/api/v1/groups/{group}/tournaments [post]
func (s *server) drawTournament(c echo.Context) error {
	var body tournamentRequest
	request, err := decodeWrite(c, &body)
	if err != nil {
		return err
	}
	t, err := s.service.DrawTournament(c.Request().Context(), request, service.Entry{
		Name: body.Name, Teams: body.Teams, Seed: body.Seed, Rules: body.Rules,
		Plan: tournament.Plan{Format: body.Format, Pools: body.Pools, Advance: body.Advance, Minutes: body.Minutes, Lead: body.Lead},
	})
	return respondBoard(c, http.StatusCreated, t, err)
}

func respondBoard(c echo.Context, status int, t *service.Tournament, err error) error {
	if err != nil {
		return err
	}
	return respond(c, status, viewBoard(t))
}

// @Summary	Read a tournament's board
// @Tags		tournaments
// @Success	200	{object}	boardView	"The board"
// @x-role		"viewer"
// @ID			getTournament
// @Router		/api/v1/groups/{group}/tournaments/{tournament} [get]
func (s *server) getTournament(c echo.Context) error {
	t, err := s.service.Tournament(c.Request().Context(), caller(c), c.Param("tournament"))
	return respondBoard(c, http.StatusOK, t, err)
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
