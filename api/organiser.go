package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"tractor/engine/tournament"
	"tractor/internal/service"
)

// organise decodes one of the organiser's acts into body, which may be nil, and answers with the board after it.
func (s *server) organise(c echo.Context, status int, body any, act func(service.Request) (*service.Tournament, error)) error {
	request, err := decodeWrite(c, body)
	if err != nil {
		return err
	}
	t, err := act(request)
	return respondBoard(c, status, t, err)
}

// stageRequest names the stage to start, so that two taps cannot start two.
type stageRequest struct {
	// The board's next_stage.
	Stage int `json:"stage" example:"1"`
}

// @Summary	Start a stage
// @Description	Starts all of its games on one clock. Every earlier match needs a result, and none may be in dispute.
// @Tags			tournaments
// @Param			body	body	stageRequest	true	"The stage"
// @Success		201	{object}	boardView	"The board"
// @x-role		"scorer"
// @x-write	"plain"
// @x-example	{"stage": 1}
// @ID			startStage
// @Router		/api/v1/groups/{group}/tournaments/{tournament}/stages [post]
func (s *server) startStage(c echo.Context) error {
	var body stageRequest
	return s.organise(c, http.StatusCreated, &body, func(request service.Request) (*service.Tournament, error) {
		return s.service.StartStage(c.Request().Context(), request, c.Param("tournament"), body.Stage)
	})
}

// decisionRequest is the organiser's ruling on a match.
type decisionRequest struct {
	// One of the match's decisions. A walkover gives it to a team, and a double_forfeit to neither. played takes either back,
	// and restores what was played. stop ends it as it stands. keep and replay settle all of a stage's disputes.
	// replay also begins an undecided match again.
	Kind tournament.Decision `json:"kind"`
	// For a walkover, the id of the team that wins.
	Winner string `json:"winner,omitempty" example:"team_h4m7c2xq5kd3vb6n"`
}

// @Summary	Rule on a match
// @Description	A walkover or a double forfeit holds only for the two teams that are in the match when it is given.
// @Tags			tournaments
// @Param			body	body	decisionRequest	true	"The ruling"
// @Success		200	{object}	boardView	"The board"
// @x-role		"scorer"
// @x-write	"plain"
// @x-example	{"kind": "keep"}
// @ID			decideMatch
// @Router		/api/v1/groups/{group}/tournaments/{tournament}/matches/{n}/decision [post]
func (s *server) decideMatch(c echo.Context) error {
	var body decisionRequest
	return s.organise(c, http.StatusOK, &body, func(request service.Request) (*service.Tournament, error) {
		match, err := pathNumber(c)
		if err != nil {
			return nil, err
		}
		return s.service.Decide(c.Request().Context(), request, c.Param("tournament"), match, body.Kind, body.Winner)
	})
}

// withdrawalRequest names a team that is leaving.
type withdrawalRequest struct {
	// Its id.
	Team string `json:"team" example:"team_h4m7c2xq5kd3vb6n"`
}

// @Summary	Withdraw a team
// @Description	If it has played under half of its pool's matches, they are all struck out. Otherwise its results stand,
// @Description	and it loses every other match by a walkover. It does not go through from a pool.
// @Tags			tournaments
// @Param			body	body	withdrawalRequest	true	"The team"
// @Success		200	{object}	boardView	"The board"
// @x-role		"scorer"
// @x-write	"plain"
// @ID			withdraw
// @Router		/api/v1/groups/{group}/tournaments/{tournament}/withdrawals [post]
func (s *server) withdraw(c echo.Context) error {
	var body withdrawalRequest
	return s.organise(c, http.StatusOK, &body, func(request service.Request) (*service.Tournament, error) {
		return s.service.SetWithdrawn(c.Request().Context(), request, c.Param("tournament"), body.Team, true)
	})
}

// @Summary	Take a withdrawal back
// @Description	The team plays again from the stage that is on. It has lost the matches that it missed by walkovers.
// @Tags			tournaments
// @Success		200	{object}	boardView	"The board"
// @x-role		"scorer"
// @x-write	"plain"
// @ID			takeBackWithdrawal
// @Router		/api/v1/groups/{group}/tournaments/{tournament}/withdrawals/{team} [delete]
func (s *server) takeBackWithdrawal(c echo.Context) error {
	return s.organise(c, http.StatusOK, nil, func(request service.Request) (*service.Tournament, error) {
		return s.service.SetWithdrawn(c.Request().Context(), request, c.Param("tournament"), c.Param("team"), false)
	})
}

// entryRequest names a team that has come late.
type entryRequest struct {
	// Its id.
	Team string `json:"team" example:"team_h4m7c2xq5kd3vb6n"`
}

// @Summary	Add a team before the first stage
// @Description	It comes last in the draw. The tables' keys stay good, and a further table needs one of its own.
// @Tags			tournaments
// @Param			body	body	entryRequest	true	"The team"
// @Success		200	{object}	boardView	"The board"
// @x-role		"scorer"
// @x-write	"plain"
// @ID			enterTeam
// @Router		/api/v1/groups/{group}/tournaments/{tournament}/teams [post]
func (s *server) enterTeam(c echo.Context) error {
	var body entryRequest
	return s.organise(c, http.StatusOK, &body, func(request service.Request) (*service.Tournament, error) {
		return s.service.EnterTeam(c.Request().Context(), request, c.Param("tournament"), body.Team)
	})
}

// @Summary	End a tournament with the places so far
// @Description	Matches in play are stopped, and count as they stand.
// @Tags			tournaments
// @Success		200	{object}	boardView	"The board"
// @x-role		"scorer"
// @x-write	"plain"
// @ID			endTournament
// @Router		/api/v1/groups/{group}/tournaments/{tournament}/end [post]
func (s *server) endTournament(c echo.Context) error {
	return s.organise(c, http.StatusOK, nil, func(request service.Request) (*service.Tournament, error) {
		return s.service.SetEnded(c.Request().Context(), request, c.Param("tournament"), true)
	})
}

// @Summary	Take an early end back
// @Description	The matches that it stopped keep their results.
// @Tags			tournaments
// @Success		200	{object}	boardView	"The board"
// @x-role		"scorer"
// @x-write	"plain"
// @ID			takeBackEnd
// @Router		/api/v1/groups/{group}/tournaments/{tournament}/end [delete]
func (s *server) takeBackEnd(c echo.Context) error {
	return s.organise(c, http.StatusOK, nil, func(request service.Request) (*service.Tournament, error) {
		return s.service.SetEnded(c.Request().Context(), request, c.Param("tournament"), false)
	})
}
