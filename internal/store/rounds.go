package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"tractor/models"
)

// Every table waits on the one writer, so the statements that each round costs
// are compiled once and run past GORM. They are for write transactions only.
type statement int

const (
	addEvent statement = iota
	saveSummary
	findReceipt
	keepReceipt
)

var statementSQL = [...]string{
	addEvent:    "INSERT INTO events (game_id, version, format, data, key_id, at) VALUES (?, ?, ?, ?, ?, ?)",
	saveSummary: "UPDATE games SET version = ?, finished = ?, active_at = ?, summary_version = ?, summary = ? WHERE id = ?",
	findReceipt: "SELECT request_hash, result_id, created_at FROM receipts WHERE key_hash = ?",
	keepReceipt: "INSERT OR REPLACE INTO receipts (key_hash, request_hash, result_id, created_at) VALUES (?, ?, ?, ?)",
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
	return tx.db.Statement.ConnPool.(*sql.Tx).Stmt(tx.statements[which])
}

func (tx Tx) exec(which statement, args ...any) error {
	_, err := tx.compiled(which).Exec(args...)
	return err
}

// Append adds an event to a log, and stores what follows from it in the game's record.
func (tx Tx) Append(game *models.Game, event *models.Event) error {
	if err := tx.exec(addEvent, event.GameID, event.Version, event.Format, event.Data, event.KeyID, event.At); err != nil {
		return err
	}
	return tx.SaveSummary(game)
}

// SaveSummary stores the fields of a game's record that follow from its log.
func (tx Tx) SaveSummary(game *models.Game) error {
	return tx.exec(saveSummary, game.Version, game.Finished, game.ActiveAt, game.SummaryVersion, game.Summary, game.ID)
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
