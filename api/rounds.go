package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"tractor/internal/table"
)

// @Summary	Record the next round
// @Tags		rounds
// @Param		body	body		table.RoundRequest	true	"The round"
// @Success	201		{object}	table.GameView		"The game"
// @x-role		"scorer"
// @x-write	"versioned"
// @x-example	{"round": 1, "initiator": "Mei", "defense_points": 55, "last_trick": {"won_by": "defense", "stack_points": 10, "lead": "single"}}
// @ID			recordRound
// @Router		/api/v1/games/{game}/rounds [post]
func (s *server) recordRound(c echo.Context) error {
	var body table.RoundRequest
	return s.saveMove(c, http.StatusCreated, &body, body.Record)
}

// @Summary		Preview a round
// @Description	Gives the answer that recording would, and stores nothing. With an earlier round's number it previews that correction.
// @Tags			rounds
// @Param			body	body		table.RoundRequest	true	"The round"
// @Success		200		{object}	table.GameView		"The game as it would be"
// @Failure		409,412	{object}	problem.Details
// @x-role			"viewer"
// @x-example		{"round": 1, "initiator": "Mei", "defense_points": 80}
// @ID				previewRound
// @Router			/api/v1/games/{game}/rounds/preview [post]
func (s *server) previewRound(c echo.Context) error {
	var body table.RoundRequest
	return s.previewMove(c, &body, body.RecordOrCorrect)
}

// @Summary		Correct a round
// @Description	The round keeps its seats and rules and, unless others are given, its initiator and time. Every other round
// @Description	keeps its sides and level; the players' levels are worked out anew, and a round that no longer fits gets `warnings`.
// @Description	With `later_rounds`, those rounds are confirmed or worked out again instead. The preview's `later` shows both ways.
// @Tags			rounds
// @Param			body	body		table.RoundRequest	true	"The whole round, as it should have been entered"
// @Success		200		{object}	table.GameView		"The game"
// @x-role			"scorer"
// @x-write		"guarded"
// @x-example		{"round": 1, "defense_points": 45}
// @ID				correctRound
// @Router			/api/v1/games/{game}/rounds/{n} [put]
func (s *server) correctRound(c echo.Context) error {
	number, err := pathNumber(c)
	if err != nil {
		return err
	}
	var body table.RoundRequest
	return s.saveMove(c, http.StatusOK, &body, func() table.Move { return body.Correct(number) })
}

// @Summary	Preview a correction, with the round itself
// @Tags		rounds
// @Param		body	body		table.RoundRequest		true	"The whole round, as it should have been entered"
// @Success	200		{object}	table.CorrectionPreview	"The round and the game as they would be"
// @Failure	409,412	{object}	problem.Details
// @x-role		"viewer"
// @x-example	{"round": 1, "defense_points": 45}
// @ID			previewCorrection
// @Router		/api/v1/games/{game}/rounds/{n}/preview [post]
func (s *server) previewCorrection(c echo.Context) error {
	number, err := pathNumber(c)
	if err != nil {
		return err
	}
	var body table.RoundRequest
	g, err := s.tryMove(c, &body, func() table.Move { return body.Correct(number) })
	if err != nil {
		return err
	}
	return respond(c, http.StatusOK, g.Corrected(number, language(c)))
}

// @Summary		Undo the last round
// @Description	Reopens a finished game. Refused for any other round, or while a later change to the table stands.
// @Tags			rounds
// @Success		200	{object}	table.GameView	"The game"
// @x-role			"scorer"
// @x-write		"guarded"
// @ID				undoRound
// @Router			/api/v1/games/{game}/rounds/{n} [delete]
func (s *server) undoRound(c echo.Context) error {
	number, err := pathNumber(c)
	if err != nil {
		return err
	}
	return s.saveMove(c, http.StatusOK, nil, func() table.Move { return table.UndoRound(number) })
}

// @Summary	List the rounds
// @Tags		rounds
// @Success	200	{object}	table.RoundList	"The rounds"
// @x-role		"viewer"
// @ID			listRounds
// @Router		/api/v1/games/{game}/rounds [get]
func (s *server) listRounds(c echo.Context) error {
	return readGame(s, c, (*table.Game).Rounds)
}

// @Summary	Read one round
// @Tags		rounds
// @Success	200	{object}	table.RoundDetail	"The round"
// @x-role		"viewer"
// @ID			getRound
// @Router		/api/v1/games/{game}/rounds/{n} [get]
func (s *server) getRound(c echo.Context) error {
	return readNumbered(s, c, (*table.Game).Round)
}
