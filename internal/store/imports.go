package store

import "tractor/models"

// Import finds one of a group's imports, or returns nil.
func (tx Tx) Import(groupID, id string) (*models.Import, error) {
	return one[models.Import](tx.db.Where("id = ? AND group_id = ?", id, groupID))
}

// Imports is a group's imports, newest first.
func (tx Tx) Imports(groupID string) ([]models.Import, error) {
	return all[models.Import](tx.db.Omit("members").Where("group_id = ?", groupID).Order("rowid DESC"))
}

// ImportedGames is the ids of an import's games, in the order of its file.
func (tx Tx) ImportedGames(importID string) (ids []string, err error) {
	err = tx.db.Model(&models.ImportedGame{}).Where("import_id = ?", importID).Order("rowid").Pluck("game_id", &ids).Error
	return ids, err
}

const ofImport = "(SELECT game_id FROM imported_games WHERE import_id = @import)"

// TouchedGame is the id of one of an import's games that has been written to or played on from, or empty. Deleted games do not count.
func (tx Tx) TouchedGame(importID string) (id string, err error) {
	err = tx.db.Raw(`SELECT games.id FROM imported_games JOIN games ON games.id = game_id
		WHERE import_id = @import AND deleted_at IS NULL AND (games.version != imported_games.version
			OR EXISTS (SELECT 1 FROM progress WHERE progress.game_id = games.id)
			OR EXISTS (SELECT 1 FROM games sequel WHERE sequel.follows_id = games.id AND sequel.deleted_at IS NULL
				AND NOT EXISTS (SELECT 1 FROM imported_games own WHERE own.game_id = sequel.id AND own.import_id = @import)))
		LIMIT 1`, map[string]any{"import": importID}).Scan(&id).Error
	return id, err
}

// Withdraw passes an import's games to a pending group, with the nights that had no
// others and the newcomers who played in no others. It returns the nights that are left.
func (tx Tx) Withdraw(record *models.Import, pendingID string) (nights []string, err error) {
	args := map[string]any{"import": record.ID, "group": record.GroupID, "pending": pendingID, "members": record.Members}
	const itsNights = "(SELECT session_id FROM games WHERE group_id = @pending)"
	for _, statement := range []string{
		"UPDATE games SET group_id = @pending WHERE id IN " + ofImport,
		"UPDATE games SET follows_id = '' WHERE follows_id IN " + ofImport + " AND +group_id = @group",
		"UPDATE sessions SET group_id = @pending WHERE id IN " + itsNights +
			" AND NOT EXISTS (SELECT 1 FROM games WHERE session_id = sessions.id AND +games.group_id = @group)",
		`UPDATE members SET group_id = @pending WHERE id IN @members AND NOT added AND NOT EXISTS
			(SELECT 1 FROM players JOIN games ON games.id = game_id WHERE member_id = members.id AND +games.group_id = @group)`,
		"DELETE FROM imports WHERE id = @import",
	} {
		if err := tx.db.Exec(statement, args).Error; err != nil {
			return nil, err
		}
	}
	err = tx.db.Raw("SELECT id FROM sessions WHERE +group_id = @group AND id IN "+itsNights, args).Scan(&nights).Error
	return nights, err
}
