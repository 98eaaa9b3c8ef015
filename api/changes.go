package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"tractor/internal/table"
)

// @Summary		Change the table
// @Description	Seats, levels, the next initiator, the rules or the agreed end. Past rounds never change.
// @Tags			changes
// @Param			body	body		table.ChangeRequest	true	"The change"
// @Success		201		{object}	table.GameView		"The game"
// @x-role			"scorer"
// @x-write		"versioned"
// @x-example		{"join": ["Kit"], "reason": "Kit arrived"}
// @ID				changeTable
// @Router			/api/v1/games/{game}/changes [post]
func (s *server) changeTable(c echo.Context) error {
	var body table.ChangeRequest
	return s.saveMove(c, http.StatusCreated, &body, body.Change)
}

// @Summary	Preview a change
// @Tags		changes
// @Param		body	body		table.ChangeRequest	true	"The change"
// @Success	200		{object}	table.GameView		"The game as it would be"
// @Failure	409,412	{object}	problem.Details
// @x-role		"viewer"
// @x-example	{"join": ["Kit"]}
// @ID			previewChange
// @Router		/api/v1/games/{game}/changes/preview [post]
func (s *server) previewChange(c echo.Context) error {
	var body table.ChangeRequest
	return s.previewMove(c, &body, body.Change)
}

// @Summary		Insert a forgotten round
// @Description	Later rounds move up a number and keep their sides and levels, as after a correction.
// @Tags			changes
// @Param			body	body		table.InsertionRequest	true	"The round"
// @Success		201		{object}	table.GameView			"The game"
// @x-role			"scorer"
// @x-write		"guarded"
// @x-example		{"round": 2, "defense_points": 60}
// @ID				insertRound
// @Router			/api/v1/games/{game}/insertions [post]
func (s *server) insertRound(c echo.Context) error {
	var body table.InsertionRequest
	return s.saveMove(c, http.StatusCreated, &body, body.Insert)
}

// @Summary	Preview an insertion
// @Tags		changes
// @Param		body	body		table.InsertionRequest	true	"The round"
// @Success	200		{object}	table.GameView			"The game as it would be"
// @Failure	409,412	{object}	problem.Details
// @x-role		"viewer"
// @x-example	{"round": 2, "defense_points": 60}
// @ID			previewInsertion
// @Router		/api/v1/games/{game}/insertions/preview [post]
func (s *server) previewInsertion(c echo.Context) error {
	var body table.InsertionRequest
	return s.previewMove(c, &body, body.Insert)
}

// @Summary		Remove any round
// @Description	Later rounds move down a number and keep their sides and levels, as after a correction. Redo puts the round back.
// @Tags			changes
// @Param			body	body		table.RemovalRequest	true	"The round"
// @Success		201		{object}	table.GameView			"The game"
// @x-role			"scorer"
// @x-write		"guarded"
// @x-example		{"round": 2, "later_rounds": "rework"}
// @ID				removeRound
// @Router			/api/v1/games/{game}/removals [post]
func (s *server) removeRound(c echo.Context) error {
	var body table.RemovalRequest
	return s.saveMove(c, http.StatusCreated, &body, body.Remove)
}

// @Summary	Preview a removal
// @Tags		changes
// @Param		body	body		table.RemovalRequest	true	"The round"
// @Success	200		{object}	table.GameView			"The game as it would be"
// @Failure	409,412	{object}	problem.Details
// @x-role		"viewer"
// @x-example	{"round": 2}
// @ID			previewRemoval
// @Router		/api/v1/games/{game}/removals/preview [post]
func (s *server) previewRemoval(c echo.Context) error {
	var body table.RemovalRequest
	return s.previewMove(c, &body, body.Remove)
}

// @Summary		Undo the newest round or change
// @Description	Takes back rounds, changes and insertions alike, last first, and reopens a finished game. `newest` in the game says which is next.
// @Tags			changes
// @Success		200	{object}	table.GameView	"The game"
// @x-role			"scorer"
// @x-write		"guarded"
// @ID				undo
// @Router			/api/v1/games/{game}/undo [post]
func (s *server) undo(c echo.Context) error {
	return s.saveMove(c, http.StatusOK, nil, table.Undo)
}

// @Summary		Redo what was undone or removed last
// @Description	Puts a round, change or insertion back as it was, with its time and its tracked plays. `redo` in the game says which is next. Any other write leaves nothing to redo.
// @Tags			changes
// @Success		200	{object}	table.GameView	"The game"
// @x-role			"scorer"
// @x-write		"guarded"
// @ID				redo
// @Router			/api/v1/games/{game}/redo [post]
func (s *server) redo(c echo.Context) error {
	return s.saveMove(c, http.StatusOK, nil, table.Redo)
}

// @Summary	List the rounds and changes that stand
// @Tags		changes
// @Success	200	{object}	table.EntryList	"The history"
// @x-role		"viewer"
// @ID			listEntries
// @Router		/api/v1/games/{game}/history [get]
func (s *server) listEntries(c echo.Context) error {
	return readGame(s, c, (*table.Game).History)
}

// @Summary	Read one entry of the history, by its id
// @Tags		changes
// @Success	200	{object}	table.EntryDetail	"The entry"
// @x-role		"viewer"
// @ID			getEntry
// @Router		/api/v1/games/{game}/history/{n} [get]
func (s *server) getEntry(c echo.Context) error {
	return readNumbered(s, c, (*table.Game).Entry)
}
