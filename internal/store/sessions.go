package store

import (
	"time"

	"gorm.io/gorm/clause"

	"tractor/models"
)

// Session finds a group's session, or returns nil.
func (tx Tx) Session(groupID, id string) (*models.Session, error) {
	return one[models.Session](tx.db.Where("id = ? AND group_id = ?", id, groupID))
}

// FiledGame is a game's record with the start of its session.
type FiledGame struct {
	models.Game
	SessionStart time.Time
}

// GamesAround is a group's games that were under way within some time of a
// moment. Those begun by then come first, and of those the one last played in.
func (tx Tx) GamesAround(groupID string, at time.Time, within time.Duration) ([]FiledGame, error) {
	return all[FiledGame](tx.db.Table("games").Select("games.*, started_at AS session_start").
		Joins("JOIN sessions ON sessions.id = session_id").
		Where("games.group_id = ? AND active_at >= ? AND created_at <= ? AND deleted_at IS NULL AND NOT apart", groupID, at.Add(-within), at.Add(within)).
		Order(clause.OrderBy{Expression: clause.Expr{SQL: "created_at > ?, active_at DESC, games.rowid DESC", Vars: []any{at}}}))
}

// SessionGames is a session's games that are not deleted.
func (tx Tx) SessionGames(groupID, sessionID string) ([]models.Game, error) {
	return all[models.Game](tx.db.Where("session_id = ? AND +group_id = ? AND deleted_at IS NULL", sessionID, groupID))
}

// MoveGame files a game under a session.
func (tx Tx) MoveGame(gameID string, to *models.Session) error {
	if err := tx.db.Exec("UPDATE games SET session_id = ? WHERE id = ?", to.ID, gameID).Error; err != nil {
		return err
	}
	return tx.db.Exec("UPDATE players SET session_id = ?, session_start = ? WHERE game_id = ?", to.ID, to.StartedAt, gameID).Error
}

// SetSessionStart changes when a session began.
func (tx Tx) SetSessionStart(id string, at time.Time) error {
	if err := tx.db.Exec("UPDATE sessions SET started_at = ? WHERE id = ?", at, id).Error; err != nil {
		return err
	}
	return tx.db.Exec("UPDATE players SET session_start = ? WHERE game_id IN (SELECT id FROM games WHERE session_id = ?)", at, id).Error
}
