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

// FiledGame is a game's id, with its session and when that began.
type FiledGame struct {
	ID, SessionID string
	SessionStart  time.Time
}

// GamesAround is a group's games that were under way within some time of a
// moment. Those begun by then come first, and of those the one last played in.
func (tx Tx) GamesAround(groupID string, at time.Time, within time.Duration) ([]FiledGame, error) {
	return all[FiledGame](tx.db.Table("games").Select("games.id, session_id, started_at AS session_start").
		Joins("JOIN sessions ON sessions.id = session_id").
		Where("games.group_id = ? AND active_at >= ? AND created_at <= ? AND deleted_at IS NULL AND NOT apart", groupID, at.Add(-within), at.Add(within)).
		Order(clause.OrderBy{Expression: clause.Expr{SQL: "created_at > ?, active_at DESC, games.rowid DESC", Vars: []any{at}}}))
}

// MoveGame files a game under a session.
func (tx Tx) MoveGame(gameID, sessionID string) error {
	if err := tx.db.Exec("UPDATE games SET session_id = ? WHERE id = ?", sessionID, gameID).Error; err != nil {
		return err
	}
	return tx.db.Exec("UPDATE players SET session_id = ? WHERE game_id = ?", sessionID, gameID).Error
}

// hasAGame counts deleted games, which may be restored, and those of an import that is not yet whole.
const hasAGame = "EXISTS (SELECT 1 FROM games WHERE session_id = sessions.id)"

// DropEmptySession removes a session unless it has a game.
func (tx Tx) DropEmptySession(id string) error {
	return tx.db.Exec("DELETE FROM sessions WHERE id = ? AND NOT "+hasAGame, id).Error
}

// SetSessionStart changes when a session began.
func (tx Tx) SetSessionStart(id string, at time.Time) error {
	return tx.db.Exec("UPDATE sessions SET started_at = ? WHERE id = ?", at, id).Error
}
