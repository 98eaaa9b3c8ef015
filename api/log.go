package api

import (
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"tractor/engine/game"
	"tractor/internal/service"
	"tractor/models"
)

// logView is every write on a game, those undone or replaced included.
type logView struct {
	// Oldest first.
	Entries []logEntryView `json:"entries"`
}

// logEntryView is one write.
type logEntryView struct {
	// The version that it gave the game.
	Version int `json:"version" example:"3"`
	// What it did.
	Kind game.Kind `json:"kind"`
	// When it was accepted.
	At time.Time `json:"at" format:"date-time"`
	// The key that sent it; null for an imported one.
	By *keyView `json:"by" extensions:"x-nullable"`
	// The write in words.
	Explanation string `json:"explanation" example:"Round 1 was corrected."`
	// The table's reason, if it gave one.
	Reason string `json:"reason"`
	// The round that it corrected or undid, as it was.
	Before *roundView `json:"before" extensions:"x-nullable"`
	// The round that it recorded, corrected or inserted, as it then was.
	After *roundView `json:"after" extensions:"x-nullable"`
	// The players' levels before the write.
	LevelsBefore []playerLevelView `json:"levels_before"`
	// The players' levels after it.
	LevelsAfter []playerLevelView `json:"levels_after"`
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
}

func viewKey(key *models.Key) *keyView {
	if key == nil {
		return nil
	}
	return &keyView{ID: key.ID, Role: service.Role(key.Role), Label: key.Label, CreatedAt: key.CreatedAt, RevokedAt: key.RevokedAt}
}

// @Summary	Read a game's log of changes
// @Tags		games
// @Success	200	{object}	logView	"The log"
// @x-role		"viewer"
// @ID			getLog
// @Router		/api/v1/games/{game}/log [get]
func (s *server) getLog(c echo.Context) error {
	log, names, err := s.service.Log(c.Request().Context(), caller(c), c.Param("game"))
	if err != nil {
		return err
	}
	l := language(c)
	return respond(c, http.StatusOK, logView{each(log, func(entry service.LogEntry) logEntryView {
		return logEntryView{
			Version: entry.Version, Kind: entry.Event.Kind, At: entry.At, By: viewKey(entry.Key), Reason: entry.Event.Reason,
			Explanation: l.Event(entry.Event.Kind, entry.Was, entry.Is, names),
			Before:      viewRound(entry.Was, names, l), After: viewRound(entry.Is, names, l),
			LevelsBefore: viewLevels(entry.Before), LevelsAfter: viewLevels(entry.After),
		}
	})})
}
