package api

import (
	"cmp"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"tractor/engine/game"
	"tractor/internal/service"
	"tractor/internal/table"
)

const writesOfAPage = 500

// logView is the latest writes on a game, those undone or replaced included.
type logView struct {
	// Oldest first.
	Entries []logEntryView `json:"entries"`
	// What to send as before for the earlier writes; null if there are none.
	Before *int `json:"before" extensions:"x-nullable" example:"101"`
}

// logEntryView is one write.
type logEntryView struct {
	table.WriteView
	// When it was accepted.
	At time.Time `json:"at" format:"date-time"`
	// The key that sent it; null for an imported one.
	By *keyView `json:"by" extensions:"x-nullable"`
}

// keyView is a key, without its secret.
type keyView struct {
	// The key's id, which is no secret.
	ID string `json:"id" example:"key_b3j7mz2xa6q4hn5t"`
	// What it may do.
	Role service.Role `json:"role"`
	// Whose it is, if that was noted.
	Label string `json:"label" example:"Ana's phone"`
	// When it was minted.
	CreatedAt time.Time `json:"created_at" format:"date-time"`
	// When it was revoked.
	RevokedAt *time.Time `json:"revoked_at" extensions:"x-nullable" format:"date-time"`
	// The id of the key that minted it. Null for a group's first owner key, a key from the command line, and one minted by a release that kept no record.
	MintedBy *string `json:"minted_by" extensions:"x-nullable" example:"key_r6d2wq5nx7c3hk4m"`
	// For a table's key: the table whose match it scores.
	Table *keyTableView `json:"table" extensions:"x-nullable"`
	// In the list of keys: how many other keys the caller would revoke with descendants=true. Absent for none.
	Descendants int `json:"descendants,omitempty,omitzero" example:"2"`
}

func viewKey(key *service.Key) *keyView {
	if key == nil {
		return nil
	}
	view := &keyView{ID: key.ID, Role: key.Role, Label: key.Label, CreatedAt: key.CreatedAt, RevokedAt: key.RevokedAt, Descendants: key.Descendants}
	if key.Table > 0 {
		view.Table = &keyTableView{key.TournamentID, key.TournamentName, key.Table}
	}
	if key.MintedBy != "" {
		view.MintedBy = &key.MintedBy
	}
	return view
}

// @Summary	Read a game's log of changes
// @Tags		games
// @Param		before	query	int	false	"Keep the writes that made a version below this"	minimum(2)	maximum(5101)
// @Param		limit	query	int	false	"Writes a page"	minimum(1)	maximum(500)	default(500)
// @Success	200	{object}	logView	"The log"
// @x-role		"viewer"
// @ID			getLog
// @Router		/api/v1/games/{game}/log [get]
func (s *server) getLog(c echo.Context) error {
	const pastTheLast = game.MaxLog + 1
	before, beforeErr := number(c, "before", pastTheLast, 2, pastTheLast)
	size, err := number(c, "limit", writesOfAPage, 1, writesOfAPage)
	if err := cmp.Or(beforeErr, err); err != nil {
		return err
	}
	log, err := s.service.Log(c.Request().Context(), caller(c), c.Param("game"), before, size)
	if err != nil {
		return err
	}
	var view logView
	if log.Before.Version() > 0 {
		view.Before = new(log.Before.Version() + 1)
	}
	for i, write := range table.Writes(log.Before, log.Events, log.Names, language(c)) {
		view.Entries = append(view.Entries, logEntryView{write, log.Sent[i].At, viewKey(log.Sent[i].By)})
	}
	return respond(c, http.StatusOK, view)
}
