package store

import (
	"context"
	"time"

	"tractor/models"
)

// turn is how long a large job may keep the one writer at a stretch.
const turn = 15 * time.Millisecond

// trickle repeats step until it is done, in short transactions. After each it rests as
// long as it worked, since a writer in another process has no queue to wait in and only tries again.
func (s *Store) trickle(ctx context.Context, step func(Tx) (done bool, err error)) error {
	for {
		var began time.Time
		var done bool
		err := s.Write(ctx, func(tx Tx) (err error) {
			for began = time.Now(); !done && err == nil && time.Since(began) < turn; {
				done, err = step(tx)
			}
			return err
		})
		if done || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Since(began)):
		}
	}
}

// AddGradually inserts records, each given by a pointer, while other writes go
// on between them. It can fail part of the way, so they must belong to a pending group.
func (s *Store) AddGradually(ctx context.Context, records []any) error {
	if len(records) == 0 {
		return nil
	}
	return s.trickle(ctx, func(tx Tx) (bool, error) {
		err := tx.insert(records[0])
		records = records[1:]
		return len(records) == 0, err
	})
}

// Sweep removes a group and all that it holds, a piece at a time, if it is pending.
func (s *Store) Sweep(ctx context.Context, groupID string) error {
	tables := []string{"games", "sessions", "tournaments", "members"}
	return s.trickle(ctx, func(tx Tx) (bool, error) {
		if len(tables) == 0 {
			return true, tx.db.Exec("DELETE FROM groups WHERE id = ? AND pending", groupID).Error
		}
		result := tx.db.Exec("DELETE FROM "+tables[0]+" WHERE rowid = (SELECT rowid FROM "+tables[0]+
			" WHERE group_id = (SELECT id FROM groups WHERE id = ? AND pending) LIMIT 1)", groupID)
		if result.RowsAffected == 0 {
			tables = tables[1:]
		}
		return false, result.Error
	})
}

// Abandon takes a group's keys away and makes it pending, for Sweep to remove.
func (tx Tx) Abandon(groupID string) error {
	if err := tx.db.Exec("DELETE FROM keys WHERE group_id = ?", groupID).Error; err != nil {
		return err
	}
	return tx.db.Exec("UPDATE groups SET pending = TRUE WHERE id = ?", groupID).Error
}

// PendingGroups is those that were opened before a time.
func (tx Tx) PendingGroups(before time.Time) ([]models.Group, error) {
	return all[models.Group](tx.db.Where("pending AND created_at < ?", before))
}

// Adopt gives a group the members, sessions and games of a pending one, which it removes. It returns how many games there were.
func (tx Tx) Adopt(groupID, pendingID string) (games int, err error) {
	for _, table := range []string{"members", "sessions", "games"} {
		result := tx.db.Exec("UPDATE "+table+" SET group_id = ? WHERE group_id = ?", groupID, pendingID)
		if games = int(result.RowsAffected); result.Error != nil {
			return 0, result.Error
		}
	}
	return games, tx.db.Delete(&models.Group{ID: pendingID}).Error
}
