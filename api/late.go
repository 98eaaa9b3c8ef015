package api

import (
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"tractor/engine/refusal"
	"tractor/internal/reconcile"
	"tractor/internal/service"
	"tractor/internal/table"
)

// @Summary		Hand late entries to the organiser
// @Description	For a table's key whose write got `match_closed`. They change nothing until the organiser accepts them.
// @Description	A match can have 3 lots waiting, and a tournament 100.
// @Tags			tournaments
// @Param			body	body	reconcile.LateRequest	true	"The queue"
// @Success		204		"The organiser has them"
// @x-role			"scorer"
// @x-write		"plain"
// @x-example		{"requests": [{"id": "a1", "method": "POST", "path": "/rounds", "body": {"round": 1, "initiator": "Mei", "defense_points": 40}, "at": "2027-01-01T21:40:00Z", "seen": {"version": 1, "round": 1}}]}
// @ID				handIn
// @Router			/api/v1/games/{game}/late-entries [post]
func (s *server) handIn(c echo.Context) error {
	var body reconcile.LateRequest
	request, err := decodeWrite(c, &body)
	if err == nil {
		err = s.service.HandIn(c.Request().Context(), request, c.Param("game"), &body)
	}
	if err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

// lateEntryList is what waits for a tournament's organiser.
type lateEntryList struct {
	// Oldest first.
	LateEntries []lateEntriesView `json:"late_entries"`
}

// lateEntriesView is what one table handed in at one time.
type lateEntriesView struct {
	// Their id.
	ID string `json:"id" example:"late_k3v6q2xd7m4nb5ch"`
	// The number of their match.
	Match int `json:"match" example:"4"`
	// When they were handed in.
	At time.Time `json:"at" format:"date-time"`
	// Each entry in words, with the reason if the match cannot take it.
	Entries []string `json:"entries"`
	// Whether the match can take them all. If not, they can only be refused.
	Acceptable bool `json:"acceptable" example:"true"`
	// What accepting them would do to the tournament.
	Effect *table.TournamentEffectView `json:"effect" extensions:"x-nullable"`
}

// @Summary	List the late entries that wait for the organiser
// @Tags		tournaments
// @Success	200	{object}	lateEntryList	"The entries"
// @x-role		"viewer"
// @ID			listLateEntries
// @Router		/api/v1/groups/{group}/tournaments/{tournament}/late-entries [get]
func (s *server) listLateEntries(c echo.Context) error {
	t, waiting, err := s.service.LateEntries(c.Request().Context(), caller(c), c.Param("tournament"))
	return respondOK(c, lateEntryList{table.Each(waiting, func(late service.Late) lateEntriesView {
		view := lateEntriesView{ID: late.ID, Match: late.Match, At: late.At, Entries: []string{language(c).Say("late.deleted", nil)}}
		if late.Run != nil {
			view.Entries, view.Acceptable = late.Run.Tell(language(c)), late.Run.Err == nil
		}
		if view.Acceptable {
			view.Effect = t.Effect(late.Match, late.Run.Game().State.MatchScore(), language(c))
		}
		return view
	})}, err)
}

// lateDecisionRequest is the organiser's answer to late entries.
type lateDecisionRequest struct {
	// Whether to enter them in their match. A ruling on the match stands either way.
	Accept *bool `json:"accept" example:"true"`
}

// @Summary	Accept or refuse late entries
// @Tags		tournaments
// @Param		body	body		lateDecisionRequest	true	"The answer"
// @Success	200		{object}	group.BoardView			"The board"
// @x-role		"scorer"
// @x-write	"plain"
// @x-example	{"accept": true}
// @ID			judgeLateEntries
// @Router		/api/v1/groups/{group}/tournaments/{tournament}/late-entries/{late}/decision [post]
func (s *server) judgeLateEntries(c echo.Context) error {
	var body lateDecisionRequest
	request, err := decodeWrite(c, &body)
	if err != nil {
		return err
	}
	if body.Accept == nil {
		return refusal.Missing("accept", "value.missing_one_of", refusal.Args{"choices": []string{"true", "false"}})
	}
	if err := s.service.JudgeLate(c.Request().Context(), request, c.Param("tournament"), c.Param("late"), *body.Accept); err != nil {
		return err
	}
	return s.respondBoard(c, http.StatusOK, c.Param("tournament"))
}
