package main

import (
	"context"
	"fmt"
	"time"

	"tractor/internal/service"
)

type backupCommand struct {
	File string `arg:"" optional:"" type:"path" help:"The copy, which must not exist yet (default: tractor-DATE-TIME.db here)."`
	database
}

func (cmd *backupCommand) Run(ctx context.Context, term terminal) error {
	if err := cmd.exists(); err != nil {
		return err
	}
	if cmd.File == "" {
		cmd.File = time.Now().Format("tractor-20060102-150405.db")
	}
	if err := service.Backup(ctx, cmd.DB, cmd.File); err != nil {
		return err
	}
	fmt.Fprintln(term.out, "Copied to", cmd.File)
	return nil
}
