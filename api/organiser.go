package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"tractor/internal/group"
)

// organise decodes one of the organiser's acts into body, which may be nil, and answers with the board after it.
func (s *server) organise(c echo.Context, status int, body any, act group.Act) error {
	request, err := decodeWrite(c, body)
	if err == nil {
		err = s.service.Organise(c.Request().Context(), request, c.Param("tournament"), act)
	}
	if err != nil {
		return err
	}
	return s.respondBoard(c, status, c.Param("tournament"))
}

// @Summary	Start a stage
// @Description	Starts all of its games on one clock. Every earlier match needs a result, and none may be in dispute.
// @Tags			tournaments
// @Param			body	body	group.StageRequest	true	"The stage"
// @Success		201	{object}	group.BoardView	"The board"
// @x-role		"scorer"
// @x-write	"plain"
// @x-example	{"stage": 1}
// @ID			startStage
// @Router		/api/v1/groups/{group}/tournaments/{tournament}/stages [post]
func (s *server) startStage(c echo.Context) error {
	var body group.StageRequest
	return s.organise(c, http.StatusCreated, &body, body.Start)
}

// @Summary	Rule on a match
// @Description	A walkover or a double forfeit holds only for the two teams that are in the match when it is given.
// @Tags			tournaments
// @Param			body	body	group.DecisionRequest	true	"The ruling"
// @Success		200	{object}	group.BoardView	"The board"
// @x-role		"scorer"
// @x-write	"plain"
// @x-example	{"kind": "keep"}
// @ID			decideMatch
// @Router		/api/v1/groups/{group}/tournaments/{tournament}/matches/{n}/decision [post]
func (s *server) decideMatch(c echo.Context) error {
	match, err := pathNumber(c)
	if err != nil {
		return err
	}
	var body group.DecisionRequest
	return s.organise(c, http.StatusOK, &body, body.On(match))
}

// @Summary	Withdraw a team
// @Description	If it has played under half of its pool's matches, they are all struck out. Otherwise its results stand,
// @Description	and it loses every other match by a walkover. It does not go through from a pool.
// @Tags			tournaments
// @Param			body	body	group.WithdrawalRequest	true	"The team"
// @Success		200	{object}	group.BoardView	"The board"
// @x-role		"scorer"
// @x-write	"plain"
// @ID			withdraw
// @Router		/api/v1/groups/{group}/tournaments/{tournament}/withdrawals [post]
func (s *server) withdraw(c echo.Context) error {
	var body group.WithdrawalRequest
	return s.organise(c, http.StatusOK, &body, body.Withdraw)
}

// @Summary	Take a withdrawal back
// @Description	The team plays again from the stage that is on. It has lost the matches that it missed by walkovers.
// @Tags			tournaments
// @Success		200	{object}	group.BoardView	"The board"
// @x-role		"scorer"
// @x-write	"plain"
// @ID			takeBackWithdrawal
// @Router		/api/v1/groups/{group}/tournaments/{tournament}/withdrawals/{team} [delete]
func (s *server) takeBackWithdrawal(c echo.Context) error {
	withdrawal := group.WithdrawalRequest{Team: c.Param("team")}
	return s.organise(c, http.StatusOK, nil, withdrawal.TakeBack)
}

// @Summary	Add a team before the first stage
// @Description	It comes last in the draw. The tables' keys stay good, and a further table needs one of its own.
// @Tags			tournaments
// @Param			body	body	group.EntryRequest	true	"The team"
// @Success		200	{object}	group.BoardView	"The board"
// @x-role		"scorer"
// @x-write	"plain"
// @ID			enterTeam
// @Router		/api/v1/groups/{group}/tournaments/{tournament}/teams [post]
func (s *server) enterTeam(c echo.Context) error {
	var body group.EntryRequest
	return s.organise(c, http.StatusOK, &body, body.Enter)
}

// @Summary	End a tournament with the places so far
// @Description	Matches in play are stopped, and count as they stand.
// @Tags			tournaments
// @Success		200	{object}	group.BoardView	"The board"
// @x-role		"scorer"
// @x-write	"plain"
// @ID			endTournament
// @Router		/api/v1/groups/{group}/tournaments/{tournament}/end [post]
func (s *server) endTournament(c echo.Context) error {
	return s.organise(c, http.StatusOK, nil, (*group.Tournament).End)
}

// @Summary	Take an early end back
// @Description	The matches that it stopped keep their results.
// @Tags			tournaments
// @Success		200	{object}	group.BoardView	"The board"
// @x-role		"scorer"
// @x-write	"plain"
// @ID			takeBackEnd
// @Router		/api/v1/groups/{group}/tournaments/{tournament}/end [delete]
func (s *server) takeBackEnd(c echo.Context) error {
	return s.organise(c, http.StatusOK, nil, (*group.Tournament).GoOn)
}
