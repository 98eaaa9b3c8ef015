package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"tractor/models"
)

// Every table waits on the one writer, so the statements that each round or imported game costs
// are compiled once and run past GORM. They are for write transactions only.
type statement int

const (
	addEvent statement = iota
	saveSummary
	findLiveKey
	findReceipt
	keepReceipt
	addSession
	addGame
	addPlayer
	addImportedGame
	mark
	keepMarked
	dropMarked
)

var statementSQL = [...]string{
	addEvent:    "INSERT INTO events (game_id, version, format, data, key_id, at) VALUES (?, ?, ?, ?, ?, ?)",
	saveSummary: "UPDATE games SET version = ?, finished = ?, active_at = ?, summary_version = ?, summary = ? WHERE id = ?",
	findLiveKey: "SELECT EXISTS (SELECT 1 FROM keys WHERE id = ? AND revoked_at IS NULL)",
	findReceipt: "SELECT request_hash, result_id, created_at FROM receipts WHERE key_hash = ?",
	keepReceipt: "INSERT OR REPLACE INTO receipts (key_hash, request_hash, result_id, created_at) VALUES (?, ?, ?, ?)",
	addSession:  "INSERT INTO sessions (id, group_id, started_at, name, apart) VALUES (?, ?, ?, ?, ?)",
	addGame: `INSERT INTO games (id, group_id, session_id, follows_id, version, finished, created_at, active_at, deleted_at,
		summary_version, summary, tournament_id, match_number) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
	addPlayer:       "INSERT INTO players (game_id, number, member_id, session_id, played) VALUES (?, ?, ?, ?, ?)",
	addImportedGame: "INSERT INTO imported_games (game_id, import_id, version) VALUES (?, ?, ?)",
	mark:            "SAVEPOINT write",
	keepMarked:      "RELEASE write",
	dropMarked:      "ROLLBACK TO write",
}

type statements [len(statementSQL)]*sql.Stmt

func (s *statements) prepare(ctx context.Context, pool *sql.DB) (err error) {
	for i, query := range statementSQL {
		if s[i], err = pool.PrepareContext(ctx, query); err != nil {
			return err
		}
	}
	return nil
}

func (tx Tx) compiled(which statement) *sql.Stmt {
	if tx.bound[which] == nil {
		tx.bound[which] = tx.db.Statement.ConnPool.(*sql.Tx).Stmt(tx.statements[which])
	}
	return tx.bound[which]
}

func (tx Tx) exec(which statement, args ...any) error {
	_, err := tx.compiled(which).Exec(args...)
	return err
}

// insert adds the one record that it is given a pointer to.
func (tx Tx) insert(record any) error {
	switch r := record.(type) {
	case *models.Event:
		return tx.exec(addEvent, r.GameID, r.Version, r.Format, r.Data, r.KeyID, r.At)
	case *models.Session:
		return tx.exec(addSession, r.ID, r.GroupID, r.StartedAt, r.Name, r.Apart)
	case *models.Game:
		return tx.exec(addGame, r.ID, r.GroupID, r.SessionID, r.FollowsID, r.Version, r.Finished, r.CreatedAt, r.ActiveAt, r.DeletedAt,
			r.SummaryVersion, r.Summary, r.TournamentID, r.MatchNumber)
	case *models.Player:
		return tx.exec(addPlayer, r.GameID, r.Number, r.MemberID, r.SessionID, r.Played)
	case *models.ImportedGame:
		return tx.exec(addImportedGame, r.GameID, r.ImportID, r.Version)
	}
	return tx.Add(record)
}

// Append adds an event to a log, and stores what follows from it in the game's record.
func (tx Tx) Append(game *models.Game, event *models.Event) error {
	if err := tx.insert(event); err != nil {
		return err
	}
	return tx.SaveSummary(game)
}

// SaveSummary stores the fields of a game's record that follow from its log.
func (tx Tx) SaveSummary(game *models.Game) error {
	return tx.exec(saveSummary, game.Version, game.Finished, game.ActiveAt, game.SummaryVersion, game.Summary, game.ID)
}

// KeyIsLive reports whether a key exists and is not revoked.
func (tx Tx) KeyIsLive(id string) (live bool, err error) {
	err = tx.compiled(findLiveKey).QueryRow(id).Scan(&live)
	return live, err
}

// Receipt finds the receipt for an idempotency key, or returns nil.
func (tx Tx) Receipt(keyHash []byte) (*models.Receipt, error) {
	receipt := &models.Receipt{KeyHash: keyHash}
	err := tx.compiled(findReceipt).QueryRow(keyHash).Scan(&receipt.RequestHash, &receipt.ResultID, &receipt.CreatedAt)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return receipt, err
}

// KeepReceipt stores a receipt, in place of any expired one for its key.
func (tx Tx) KeepReceipt(receipt *models.Receipt) error {
	return tx.exec(keepReceipt, receipt.KeyHash, receipt.RequestHash, receipt.ResultID, receipt.CreatedAt)
}

// DropReceipts forgets the receipts made before a time.
func (tx Tx) DropReceipts(before time.Time) error {
	return tx.db.Where("created_at < ?", before).Delete(&models.Receipt{}).Error
}
