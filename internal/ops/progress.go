package ops

import "tractor/internal/table"

// NoteProgress notes something on the round in progress.
//
// @Summary		Note the trump, the call or points taken
// @Description	Notes from several phones add up. If-Match is the version of the round in progress, not the game's.
// @Tags			progress
// @Param			body	body		table.ProgressRequest	true	"The notes"
// @Success		200		{object}	table.ProgressView	"The round in progress"
// @x-role			"scorer"
// @x-write		"versioned"
// @x-example		{"round": 1, "trump": "S", "take": {"id": "a1", "points": 10}}
// @ID				noteProgress
// @Router			/api/v1/games/{game}/progress [patch]
var NoteProgress = note("PATCH /progress", ok, func(r *table.ProgressRequest, _ int) table.Note { return r.Note }, showProgress)

var progress = []*Op{
	NoteProgress,

	// @Summary	Read the round in progress
	// @Tags		progress
	// @Success	200	{object}	table.ProgressView	"The round in progress"
	// @x-role		"viewer"
	// @ID			getProgress
	// @Router		/api/v1/games/{game}/progress [get]
	read("GET /progress", OnProgress, showProgress),

	// @Summary		Preview notes
	// @Description	Gives the count and the result as they would be with other sides, for a form, and stores nothing.
	// @Tags			progress
	// @Param			body	body		table.ProgressRequest	true	"The notes"
	// @Success		200		{object}	table.ProgressView		"The round in progress as it would be"
	// @Failure		409,412	{object}	problem.Details
	// @x-role			"viewer"
	// @x-example		{"round": 1, "initiator": "Mei"}
	// @ID				previewProgress
	// @Router			/api/v1/games/{game}/progress/preview [post]
	trial("POST /progress/preview", func(r *table.ProgressRequest, c *Call) (any, error) { return r.Try(c.Progress, c.Language) }),
}

func showProgress(c *Call) (any, error) { return c.Progress.View(c.Language), nil }
