package store

import (
	"context"
	"database/sql"

	"github.com/pressly/goose/v3"

	"tractor/migrations"
)

func migrate(ctx context.Context, db *sql.DB) error {
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, migrations.Files)
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}
