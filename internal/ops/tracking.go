package ops

import "tractor/internal/table"

// StartTracking begins to check a round's plays.
//
// @Summary		Start tracking the next round
// @Description	On all the tracking routes, If-Match is the version of the round in progress.
// @Tags			tracking
// @Param			body	body		table.TrackRequest	true	"The bids or the trump, and the call"
// @Success		201		{object}	table.TrackingView	"The tracked round"
// @x-role			"scorer"
// @x-write		"versioned"
// @x-example		{"round": 1, "bids": [{"by": "Mei", "cards": "2S"}]}
// @ID				startTracking
// @Router			/api/v1/games/{game}/tracking [post]
var StartTracking = note("POST /tracking", created, func(r *table.TrackRequest, _ int) table.Note { return r.Note }, showTracking).tracking()

// DropTracking goes back to counting by hand.
//
// @Summary		Drop the tracking
// @Description	The points, fines and partners so far pass to the running count, unless a count by hand had got further.
// @Description	A round that was played out or forfeited keeps its `result`.
// @Tags			tracking
// @Success		200	{object}	table.ProgressView	"The round in progress"
// @x-role			"scorer"
// @x-write		"versioned"
// @ID				dropTracking
// @Router			/api/v1/games/{game}/tracking [delete]
var DropTracking = note("DELETE /tracking", ok, func(_ *none, _ int) table.Note { return table.StopTracking }, showProgress).tracking()

// AddPlay enters a play.
//
// @Summary		Enter the next play
// @Description	Only what cannot be is refused; a play against the rules becomes a finding. A follow that shows a telescope
// @Description	to be split restarts the trick from its higher rank. The trick's `taken_back` then has the plays that it undid.
// @Tags			tracking
// @Param			body	body		table.PlayRequest		true	"The play"
// @Success		201		{object}	table.TrackingView	"The tracked round"
// @x-role			"scorer"
// @x-write		"versioned"
// @x-example		{"cards": "AH"}
// @ID				addPlay
// @Router			/api/v1/games/{game}/tracking/plays [post]
var AddPlay = note("POST /tracking/plays", created, func(r *table.PlayRequest, _ int) table.Note { return r.Note }, showTracking).tracking()

var tracking = []*Op{
	StartTracking, DropTracking, AddPlay,

	// @Summary	Read the tracked round
	// @Tags		tracking
	// @Success	200	{object}	table.TrackingView	"The tracked round"
	// @Failure	409	{object}	problem.Details
	// @x-role		"viewer"
	// @ID			getTracking
	// @Router		/api/v1/games/{game}/tracking [get]
	read("GET /tracking", OnProgress, showTracking),

	// @Summary		Correct a play
	// @Description	If the trick's winner changes, `keep` must say what becomes of the later plays. The preview shows both ways.
	// @Description	Changing the size of the latest lead takes back the plays that followed it.
	// @Tags			tracking
	// @Param			body	body		table.PlayCorrectionRequest		true	"The play"
	// @Success		200		{object}	table.TrackingView	"The tracked round"
	// @x-role			"scorer"
	// @x-write		"versioned"
	// @x-example		{"cards": "KH"}
	// @ID				correctPlay
	// @Router			/api/v1/games/{game}/tracking/plays/{n} [put]
	note("PUT /tracking/plays/:n", ok, (*table.PlayCorrectionRequest).On, showTracking).tracking(),

	// @Summary	Take back a play, and all after it
	// @Tags		tracking
	// @Success	200	{object}	table.TrackingView	"The tracked round"
	// @x-role		"scorer"
	// @x-write	"versioned"
	// @ID			takeBackPlay
	// @Router		/api/v1/games/{game}/tracking/plays/{n} [delete]
	note("DELETE /tracking/plays/:n", ok, func(_ *none, n int) table.Note { return table.TakeBackPlay(n) }, showTracking).tracking(),

	// @Summary		Undo the split of a lead
	// @Description	For a lead whose trick has `taken_back`. The round is again as it was before the play that showed the split.
	// @Tags			tracking
	// @Success		200	{object}	table.TrackingView	"The tracked round"
	// @x-role			"scorer"
	// @x-write		"versioned"
	// @ID				undoSplit
	// @Router			/api/v1/games/{game}/tracking/plays/{n}/split [delete]
	note("DELETE /tracking/plays/:n/split", ok, func(_ *none, n int) table.Note { return table.UndoSplit(n) }, showTracking).tracking(),

	// @Summary	Settle the finding on a play
	// @Tags		tracking
	// @Param		body	body		table.DecisionRequest	true	"The table's choice"
	// @Success	200		{object}	table.TrackingView	"The tracked round"
	// @x-role		"scorer"
	// @x-write	"versioned"
	// @x-example	{"choice": "fine", "points": 10}
	// @ID			decideFinding
	// @Router		/api/v1/games/{game}/tracking/plays/{n}/decision [put]
	note("PUT /tracking/plays/:n/decision", ok, (*table.DecisionRequest).On, showTracking).tracking(),

	// @Summary		Preview the correction of a play
	// @Description	Says who would get which cards for each value of `keep`, and stores nothing.
	// @Tags			tracking
	// @Param			body	body		table.PlayCorrectionRequest	true	"The play"
	// @Success		200		{object}	table.PlayCorrectionPreview	"The ways to make the correction"
	// @Failure		409,412	{object}	problem.Details
	// @x-role			"viewer"
	// @x-example		{"cards": "KH"}
	// @ID				previewPlay
	// @Router			/api/v1/games/{game}/tracking/plays/{n}/preview [post]
	trial("POST /tracking/plays/:n/preview", func(r *table.PlayCorrectionRequest, c *Call) (any, error) {
		return r.Preview(c.Progress, c.Number, c.Language)
	}),

	// @Summary		Preview a change of trump, call or initiator in a tracked round
	// @Description	Takes the body of `PATCH /progress`. Says who would get which cards for each value of `keep`, and stores nothing.
	// @Tags			tracking
	// @Param			body	body		table.ProgressRequest	true	"The notes"
	// @Success		200		{object}	table.PlayCorrectionPreview		"The ways to make the change"
	// @Failure		409,412	{object}	problem.Details
	// @x-role			"viewer"
	// @x-example		{"round": 1, "trump": "H"}
	// @ID				previewTrackedNotes
	// @Router			/api/v1/games/{game}/tracking/preview [post]
	trial("POST /tracking/preview", func(r *table.ProgressRequest, c *Call) (any, error) { return r.Preview(c.Progress, c.Language) }),

	// @Summary	Replay a round that was tracked
	// @Tags		tracking
	// @Success	200	{object}	table.TrackingView	"The round, with every hand if it was played out"
	// @Failure	409	{object}	problem.Details
	// @x-role		"viewer"
	// @ID			replayRound
	// @Router		/api/v1/games/{game}/rounds/{n}/replay [get]
	read("GET /rounds/:n/replay", OnGame, func(c *Call) (any, error) { return c.Game.Replay(c.Number, c.Language) }),
}

func showTracking(c *Call) (any, error) { return c.Progress.Tracking(c.Language) }
