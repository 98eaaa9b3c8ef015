package store

import (
	"time"

	"tractor/models"
)

// Group finds a group, or returns nil.
func (tx Tx) Group(id string) (*models.Group, error) {
	return one[models.Group](tx.db.Where("id = ?", id))
}

// LiveKey finds a key that is not revoked by its hash, or returns nil.
func (tx Tx) LiveKey(hash []byte) (*models.Key, error) {
	return one[models.Key](tx.db.Where("hash = ? AND revoked_at IS NULL", hash))
}

// Key finds a group's key, or returns nil.
func (tx Tx) Key(groupID, id string) (*models.Key, error) {
	return one[models.Key](tx.db.Where("id = ? AND group_id = ?", id, groupID))
}

// Keys is a group's keys, revoked ones too, oldest first.
func (tx Tx) Keys(groupID string) ([]models.Key, error) {
	return all[models.Key](tx.db.Where("group_id = ?", groupID).Order("rowid"))
}

// Roster is a group's members, in order of joining.
func (tx Tx) Roster(groupID string) ([]models.Member, error) {
	return all[models.Member](tx.db.Where("group_id = ?", groupID).Order("rowid"))
}

// Session finds a group's session, or returns nil.
func (tx Tx) Session(groupID, id string) (*models.Session, error) {
	return one[models.Session](tx.db.Where("id = ? AND group_id = ?", id, groupID))
}

// ActiveSession is the id of the session last played in between two times, or empty.
func (tx Tx) ActiveSession(groupID string, since, until time.Time) (id string, err error) {
	err = tx.db.Model(&models.Game{}).Select("session_id").
		Where("group_id = ? AND active_at >= ? AND created_at <= ? AND deleted_at IS NULL", groupID, since, until).
		Order("active_at DESC, rowid DESC").Limit(1).Scan(&id).Error
	return id, err
}
