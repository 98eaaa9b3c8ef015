package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"tractor/internal/service"
	"tractor/internal/table"
)

func (s *server) trackingRoutes() []route {
	return []route{
		{http.MethodPost, "/games/:game/tracking", atTable, s.startTracking},
		{http.MethodGet, "/games/:game/tracking", service.Viewer, s.getTracking},
		{http.MethodDelete, "/games/:game/tracking", atTable, s.dropTracking},
		{http.MethodPost, "/games/:game/tracking/plays", atTable, s.addPlay},
		{http.MethodPut, "/games/:game/tracking/plays/:n", atTable, s.correctPlay},
		{http.MethodDelete, "/games/:game/tracking/plays/:n", atTable, s.takeBackPlay},
		{http.MethodDelete, "/games/:game/tracking/plays/:n/split", atTable, s.undoSplit},
		{http.MethodPost, "/games/:game/tracking/plays/:n/preview", service.Viewer, s.previewPlay},
		{http.MethodPost, "/games/:game/tracking/preview", service.Viewer, s.previewTrackedNotes},
		{http.MethodPut, "/games/:game/tracking/plays/:n/decision", atTable, s.decideFinding},
		{http.MethodGet, "/games/:game/rounds/:n/replay", service.Viewer, s.replayRound},
	}
}

func respondTracking(c echo.Context, status int, p *table.Progress, err error) error {
	if err != nil {
		return err
	}
	view, err := p.Tracking(language(c))
	if err != nil {
		return err
	}
	setVersion(c, p.Version)
	return respond(c, status, view)
}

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
func (s *server) startTracking(c echo.Context) error {
	var body table.TrackRequest
	p, err := s.note(c, &body, body.Note)
	return respondTracking(c, http.StatusCreated, p, err)
}

// @Summary	Read the tracked round
// @Tags		tracking
// @Success	200	{object}	table.TrackingView	"The tracked round"
// @Failure	409	{object}	problem.Details
// @x-role		"viewer"
// @ID			getTracking
// @Router		/api/v1/games/{game}/tracking [get]
func (s *server) getTracking(c echo.Context) error {
	p, err := s.progress(c)
	return respondTracking(c, http.StatusOK, p, err)
}

// @Summary		Drop the tracking
// @Description	The points, fines and partners so far pass to the running count, unless a count by hand had got further.
// @Description	A round that was played out or forfeited keeps its `result`.
// @Tags			tracking
// @Success		200	{object}	table.ProgressView	"The round in progress"
// @x-role			"scorer"
// @x-write		"versioned"
// @ID				dropTracking
// @Router			/api/v1/games/{game}/tracking [delete]
func (s *server) dropTracking(c echo.Context) error {
	p, err := s.note(c, nil, table.StopTracking)
	return respondProgress(c, http.StatusOK, p, err)
}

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
func (s *server) addPlay(c echo.Context) error {
	var body table.PlayRequest
	p, err := s.note(c, &body, body.Note)
	return respondTracking(c, http.StatusCreated, p, err)
}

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
func (s *server) correctPlay(c echo.Context) error {
	var body table.PlayCorrectionRequest
	return s.noteOnPlay(c, &body, body.On)
}

// @Summary	Take back a play, and all after it
// @Tags		tracking
// @Success	200	{object}	table.TrackingView	"The tracked round"
// @x-role		"scorer"
// @x-write	"versioned"
// @ID			takeBackPlay
// @Router		/api/v1/games/{game}/tracking/plays/{n} [delete]
func (s *server) takeBackPlay(c echo.Context) error {
	return s.noteOnPlay(c, nil, table.TakeBackPlay)
}

// @Summary		Undo the split of a lead
// @Description	For a lead whose trick has `taken_back`. The round is again as it was before the play that showed the split.
// @Tags			tracking
// @Success		200	{object}	table.TrackingView	"The tracked round"
// @x-role			"scorer"
// @x-write		"versioned"
// @ID				undoSplit
// @Router			/api/v1/games/{game}/tracking/plays/{n}/split [delete]
func (s *server) undoSplit(c echo.Context) error { return s.noteOnPlay(c, nil, table.UndoSplit) }

// @Summary	Settle the finding on a play
// @Tags		tracking
// @Param		body	body		table.DecisionRequest	true	"The table's choice"
// @Success	200		{object}	table.TrackingView	"The tracked round"
// @x-role		"scorer"
// @x-write	"versioned"
// @x-example	{"choice": "fine", "points": 10}
// @ID			decideFinding
// @Router		/api/v1/games/{game}/tracking/plays/{n}/decision [put]
func (s *server) decideFinding(c echo.Context) error {
	var body table.DecisionRequest
	return s.noteOnPlay(c, &body, body.On)
}

// @Summary	Replay a round that was tracked
// @Tags		tracking
// @Success	200	{object}	table.TrackingView	"The round, with every hand if it was played out"
// @Failure	409	{object}	problem.Details
// @x-role		"viewer"
// @ID			replayRound
// @Router		/api/v1/games/{game}/rounds/{n}/replay [get]
func (s *server) replayRound(c echo.Context) error {
	return readNumbered(s, c, (*table.Game).Replay)
}

// noteOnPlay is note for the play that the path names.
func (s *server) noteOnPlay(c echo.Context, body any, note func(number int) table.Note) error {
	number, err := pathNumber(c)
	if err != nil {
		return err
	}
	p, err := s.note(c, body, note(number))
	return respondTracking(c, http.StatusOK, p, err)
}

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
func (s *server) previewPlay(c echo.Context) error {
	number, err := pathNumber(c)
	if err != nil {
		return err
	}
	var body table.PlayCorrectionRequest
	p, err := s.progressToPreview(c, &body)
	if err != nil {
		return err
	}
	view, err := body.Preview(p, number, language(c))
	return respondOK(c, view, err)
}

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
func (s *server) previewTrackedNotes(c echo.Context) error {
	var body table.ProgressRequest
	p, err := s.progressToPreview(c, &body)
	if err != nil {
		return err
	}
	view, err := body.Preview(p, language(c))
	return respondOK(c, view, err)
}

func (s *server) progressToPreview(c echo.Context, body any) (*table.Progress, error) {
	if err := decode(c, body); err != nil {
		return nil, err
	}
	p, err := s.progress(c)
	if err != nil {
		return nil, err
	}
	return p, conditions(c).CheckVersion(p.Version, false)
}
