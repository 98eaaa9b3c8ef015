package store

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tractor/models"
)

// Teams is a group's teams, oldest first.
func (tx Tx) Teams(groupID string) ([]models.Team, error) {
	return all[models.Team](tx.db.Where("group_id = ?", groupID).Order("rowid"))
}

// Tournament finds a group's tournament, or returns nil.
func (tx Tx) Tournament(groupID, id string) (*models.Tournament, error) {
	return one[models.Tournament](tx.db.Where("id = ? AND group_id = ?", id, groupID))
}

// Tournaments is a group's tournaments, oldest first.
func (tx Tx) Tournaments(groupID string) ([]models.Tournament, error) {
	return all[models.Tournament](tx.db.Where("group_id = ?", groupID).Order("rowid"))
}

// HasTournament reports whether a group has ever held one.
func (tx Tx) HasTournament(groupID string) (found bool, err error) {
	err = tx.db.Raw("SELECT EXISTS (SELECT 1 FROM tournaments WHERE group_id = ?)", groupID).Scan(&found).Error
	return found, err
}

// MatchGame is a version of the game of a tournament's match.
type MatchGame struct {
	ID              string
	Number, Version int
	Deleted         bool
}

// MatchGames is the games of a tournament's matches. A board reads thousands, and
// each row from the driver costs more than finding it, so they come as one text.
func (tx Tx) MatchGames(tournamentID string) ([]MatchGame, error) {
	var text string
	err := tx.db.Raw(`SELECT coalesce(group_concat(concat_ws(' ', id, match_number, version, deleted_at IS NOT NULL), ' '), '')
		FROM games WHERE tournament_id = ? AND match_number > 0`, tournamentID).Row().Scan(&text)
	fields := strings.Fields(text)
	games := make([]MatchGame, 0, len(fields)/4)
	for row := range slices.Chunk(fields, 4) {
		number, numberErr := strconv.Atoi(row[1])
		version, versionErr := strconv.Atoi(row[2])
		games, err = append(games, MatchGame{row[0], number, version, row[3] == "1"}), cmp.Or(err, numberErr, versionErr)
	}
	return games, err
}

// SetAside makes a game no longer count for its match.
func (tx Tx) SetAside(gameID string) error {
	return tx.db.Exec("UPDATE games SET match_number = 0 WHERE id = ?", gameID).Error
}

// SetAsideGames is the ids of a tournament's games that count for no match, unless they are deleted.
func (tx Tx) SetAsideGames(groupID, tournamentID string) (ids []string, err error) {
	err = tx.db.Table("games").Where("group_id = ? AND tournament_id = ? AND match_number = 0 AND deleted_at IS NULL", groupID, tournamentID).Pluck("id", &ids).Error
	return ids, err
}

// ReleaseGames makes a tournament's games the group's own.
func (tx Tx) ReleaseGames(groupID, tournamentID string) error {
	return tx.db.Exec("UPDATE games SET tournament_id = '', match_number = 0 WHERE group_id = ? AND tournament_id = ?", groupID, tournamentID).Error
}

// Delete removes a record.
func (tx Tx) Delete(record any) error { return tx.db.Delete(record).Error }
