package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"tractor/internal/service"
	"tractor/internal/transfer"
)

type importCommand struct {
	File    string   `arg:"" help:"A group's JSON export, which opens a new group, or a CSV of rounds for --group. - is standard input."`
	Players []string `placeholder:"NAME" help:"For a CSV with no seats column: the names in seat order, with commas."`
	Date    string   `placeholder:"YYYY-MM-DD" help:"For a CSV with no times: the day played."`
	DryRun  bool     `help:"Check the file and store nothing."`
	groupFlags
	linkFlags
}

func (cmd *importCommand) Run(ctx context.Context, term terminal) (err error) {
	var data []byte
	if cmd.File == "-" {
		data, err = io.ReadAll(term.in)
	} else {
		data, err = os.ReadFile(cmd.File)
	}
	switch {
	case err != nil:
		return err
	case transfer.IsArchive(data) || strings.HasSuffix(strings.ToLower(cmd.File), ".json"):
		return cmd.importGroup(ctx, term, data)
	}
	return cmd.withGroup(ctx, func(svc *service.Service, owner service.Request) error {
		options, err := service.SheetOptions(cmd.Players, cmd.Date, time.Local)
		if err != nil {
			return err
		}
		games, err := svc.ImportSheet(ctx, owner, data, options, cmd.DryRun)
		if err != nil {
			return err
		}
		for _, g := range games {
			table := g.State.Table()
			var levels []string
			for _, player := range table.Players {
				levels = append(levels, fmt.Sprint(g.Names.Of(player), " ", table.Level(player)))
			}
			fmt.Fprintf(term.out, "After round %d: %s\n", table.Rounds, strings.Join(levels, ", "))
		}
		if cmd.DryRun {
			fmt.Fprintln(term.out, "Nothing was stored.")
		}
		return nil
	})
}

func (cmd *importCommand) importGroup(ctx context.Context, term terminal, data []byte) error {
	if cmd.DryRun {
		archive, err := transfer.ReadArchive(data)
		if err == nil {
			fmt.Fprintf(term.out, "The export is sound, with %d games. Nothing was stored.\n", len(archive.Games))
		}
		return err
	}
	urls, err := cmd.addresses()
	if err != nil {
		return err
	}
	return cmd.creating(ctx, func(svc *service.Service) error {
		groupID, keys, err := svc.Import(ctx, service.Request{}, data)
		if err != nil {
			return err
		}
		fmt.Fprintf(term.out, "Imported as %s. This link is its owner's:\n", groupID)
		return printLinks(term.out, urls, joinPath+keys[service.Owner])
	})
}
