package ops

import "tractor/internal/table"

// RecordRound scores the next round.
//
// @Summary	Record the next round
// @Tags		rounds
// @Param		body	body		table.RoundRequest	true	"The round"
// @Success	201		{object}	table.GameView		"The game"
// @x-role		"scorer"
// @x-write	"versioned"
// @x-example	{"round": 1, "initiator": "Mei", "defense_points": 55, "last_trick": {"won_by": "defense", "stack_points": 10, "lead": "single"}}
// @ID			recordRound
// @Router		/api/v1/games/{game}/rounds [post]
var RecordRound = move("POST /rounds", AtTable, created, func(r *table.RoundRequest, _ int) table.Move { return r.Record() }).scoring()

// CorrectRound replaces a round.
//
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
var CorrectRound = move("PUT /rounds/:n", AtTable, ok, (*table.RoundRequest).Correct).scoring()

var rounds = []*Op{
	RecordRound, CorrectRound,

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
	preview("POST /rounds/preview", func(r *table.RoundRequest, _ int) table.Move { return r.RecordOrCorrect() }, showGame),

	// @Summary	Preview a correction, with the round itself
	// @Tags		rounds
	// @Param		body	body		table.RoundRequest		true	"The whole round, as it should have been entered"
	// @Success	200		{object}	table.CorrectionPreview	"The round and the game as they would be"
	// @Failure	409,412	{object}	problem.Details
	// @x-role		"viewer"
	// @x-example	{"round": 1, "defense_points": 45}
	// @ID			previewCorrection
	// @Router		/api/v1/games/{game}/rounds/{n}/preview [post]
	preview("POST /rounds/:n/preview", (*table.RoundRequest).Correct, func(c *Call) (any, error) { return c.Game.Corrected(c.Number, c.Language), nil }),

	// @Summary		Undo the last round
	// @Description	Reopens a finished game. Refused for any other round, or while a later change to the table stands.
	// @Tags			rounds
	// @Success		200	{object}	table.GameView	"The game"
	// @x-role			"scorer"
	// @x-write		"guarded"
	// @ID				undoRound
	// @Router			/api/v1/games/{game}/rounds/{n} [delete]
	move("DELETE /rounds/:n", AtTable, ok, func(_ *none, n int) table.Move { return table.UndoRound(n) }).scoring(),

	// @Summary	List the rounds
	// @Tags		rounds
	// @Success	200	{object}	table.RoundList	"The rounds"
	// @x-role		"viewer"
	// @ID			listRounds
	// @Router		/api/v1/games/{game}/rounds [get]
	read("GET /rounds", OnGame, func(c *Call) (any, error) { return c.Game.Rounds(c.Language), nil }),

	// @Summary	Read one round
	// @Tags		rounds
	// @Success	200	{object}	table.RoundDetail	"The round"
	// @x-role		"viewer"
	// @ID			getRound
	// @Router		/api/v1/games/{game}/rounds/{n} [get]
	read("GET /rounds/:n", OnGame, func(c *Call) (any, error) { return c.Game.Round(c.Number, c.Language) }),
}
