package main

import (
	"context"
	"database/sql"
	"errors"
	"path/filepath"
	"time"

	"tractor/internal/store"
)

func measureRecord(ctx context.Context, b bench, s *server) (_ []result, err error) {
	const atOnce = 64
	bare, err := sql.Open("sqlite", store.DataSource(filepath.Join(b.dir, "bare.db"), store.WriteSettings))
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, bare.Close()) }()
	bare.SetMaxOpenConns(1)
	if _, err := bare.ExecContext(ctx, "CREATE TABLE rounds (id INTEGER PRIMARY KEY, points INTEGER)"); err != nil {
		return nil, err
	}

	c := s.connect(atOnce)
	record := func(span time.Duration) (float64, error) {
		tables, err := openTables(ctx, c, atOnce, 0)
		if err != nil {
			return 0, err
		}
		return rate(ctx, span, atOnce, func(ctx context.Context, worker, _ int) error { return tables[worker].record(ctx, c) })
	}
	insert := func(span time.Duration) (float64, error) {
		return rate(ctx, span, 1, func(_ context.Context, _, turn int) error { return insertRow(bare, turn) })
	}
	return b.compare("recording at 64 tables against a bare INSERT", 0.7, record, insert)
}

// insertRow takes no context, like the store's writes: watching one would slow the baseline.
func insertRow(db *sql.DB, points int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	if _, err := tx.Exec("INSERT INTO rounds (points) VALUES (?)", points); err != nil {
		return errors.Join(err, tx.Rollback())
	}
	return tx.Commit()
}
