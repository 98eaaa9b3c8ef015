package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"tractor/engine/game"
	"tractor/internal/group"
	"tractor/internal/service"
	"tractor/internal/sheets"
)

// sheetFlags say what a spreadsheet leaves out or leaves in doubt.
type sheetFlags struct {
	Players        []string `placeholder:"NAME" help:"For a sheet with no seats column: the names in seat order, with commas."`
	Date           string   `placeholder:"YYYY-MM-DD" help:"For a sheet with no dates: the day played. Dates without a year take this one's."`
	Column         []string `placeholder:"HEADER=MEANING" sep:"none" help:"What a column means, by its header or number, such as 2=defense_points, 2=offense_points, 3=stack_points or Notes=ignore. Repeat it for each."`
	Spelling       []string `placeholder:"NAME=PLAYER" sep:"none" help:"Whom a misspelt name or a nickname means, such as Anne=Ann. Kit=Kit says that Kit is new to the group. Repeat it for each."`
	Worksheet      string   `placeholder:"NAME" help:"The worksheet to read."`
	DateOrder      string   `placeholder:"dmy|mdy|ymd" help:"The order in which the sheet writes its dates."`
	EachNight      string   `placeholder:"continue|restart" help:"Whether a new night carries on from the levels of the last."`
	Lead           string   `placeholder:"single|pair|tractor" help:"The last trick's lead, for rows that have stack points and no lead."`
	Rules          string   `placeholder:"RULES" help:"For a sheet with no rules column: a preset and options, such as 'classic decks=3' (default: the group's)."`
	Encoding       string   `placeholder:"NAME" help:"A CSV's encoding, such as gb18030 or windows-1250 (default: UTF-8, or else the locale's code page)."`
	SkipKnown      bool     `default:"true" negatable:"" help:"Leave out the games that the group already has. This is the default."`
	AcceptWarnings bool     `help:"Store the file although it has warnings."`
}

func (cmd *importCommand) importSheet(ctx context.Context, term terminal, data []byte) error {
	playedAt, err := group.ParseNoon("date", cmd.Date, time.Local)
	if err != nil {
		return err
	}
	wanted := service.SheetRequest{
		Data: data, Name: filepath.Base(cmd.File), SkipKnown: cmd.SkipKnown, AcceptWarnings: cmd.AcceptWarnings, Language: new(tableFlags).language(),
		Options: sheets.SheetOptions{
			Players: cmd.Players, Zone: time.Local, PlayedAt: playedAt, Columns: cmd.Column, Spellings: cmd.Spelling, Worksheet: cmd.Worksheet,
			DateOrder: cmd.DateOrder, EachNight: cmd.EachNight, Lead: game.Shape(cmd.Lead), Rules: cmd.Rules, Encoding: cmd.Encoding,
			Locale: cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")),
		},
	}
	return cmd.withGroup(ctx, func(svc *service.Service, owner service.Request) error {
		report, err := svc.PreviewSheet(ctx, owner.Caller, wanted)
		if err != nil {
			return err
		}
		unanswered := len(report.Doubts) > 0 && !cmd.AcceptWarnings && !cmd.DryRun
		if report.Refusals == nil && !unanswered && !cmd.DryRun {
			if report, err = svc.ImportSheet(ctx, owner, wanted); err != nil {
				return err
			}
		}
		printReport(term.out, report)
		switch {
		case report.Refusals != nil:
			var faults []error
			for _, fault := range report.Refusals {
				faults = append(faults, errors.New(withFlagHint(fault)))
			}
			return errors.Join(faults...)
		case unanswered:
			return errors.New("nothing was stored, because of the warnings; settle them, or add --accept-warnings")
		case report.ImportID == "":
			fmt.Fprintln(term.out, "Nothing was stored.")
		default:
			fmt.Fprintf(term.out, "Stored. To take it back: tractor undo-import %s\n", report.ImportID)
		}
		return nil
	})
}

// printReport quotes the file's own text, which may hold anything.
func printReport(out io.Writer, report *service.SheetReport) {
	if report.Worksheet != "" {
		fmt.Fprintf(out, "Worksheet %q\n", report.Worksheet)
	}
	if report.Encoding != "" {
		fmt.Fprintln(out, "Encoding:", report.Encoding)
	}
	for _, column := range report.Columns {
		fmt.Fprintf(out, "Column %d, %q: %s\n", column.Number, column.Header, column.Meaning)
	}
	for i, found := range report.Found {
		var levels []string
		for _, player := range found.Players {
			levels = append(levels, fmt.Sprint(player.Name, " ", player.Level))
		}
		where := fmt.Sprintf("night %d, begun on %s", found.Night.Number, found.Night.Day)
		if found.LeftOut {
			where = "left out, because the group already has it"
		}
		fmt.Fprintf(out, "Game %d of %d, rows %d to %d, played on %s, %s\n", i+1, len(report.Found), found.FirstRow, found.LastRow, found.Day, where)
		fmt.Fprintln(out, "Rules:", found.Rules.Said)
		fmt.Fprintf(out, "After round %d: %s\n", found.Rounds, strings.Join(levels, ", "))
	}
	for _, doubt := range report.Doubts {
		fmt.Fprintln(out, "Warning:", withFlagHint(doubt))
	}
}

// withFlagHint words a doubt and names the flag that settles it, which the sentence cannot: the page shows it too.
func withFlagHint(doubt *sheets.Doubt) string {
	// It quotes the file, whose escape codes must not reach the terminal.
	said := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, doubt.Say(new(tableFlags).language()))
	if name, _ := doubt.Stranger(); name != "" {
		if doubt.Topic == sheets.TopicSpelling {
			return said + " (--spelling NAME=PLAYER, or NAME=NAME for someone new)"
		}
		return said + " (--spelling NAME=PLAYER)"
	}
	switch doubt.Topic {
	case sheets.TopicCheck:
		return said
	case sheets.TopicColumn:
		if doubt.Column == 0 || doubt.Said.Message == "sheet.cell" {
			return said
		}
		return fmt.Sprintf("%s (--column %d=MEANING)", said, doubt.Column)
	case sheets.TopicDay:
		return said + " (--date)"
	case sheets.TopicKnown:
		return said + " (--skip-known or --no-skip-known)"
	case sheets.TopicRules:
		return fmt.Sprintf("%s (--rules %q or --rules %q)", said, doubt.Choices[0].Written, doubt.Choices[1].Written)
	}
	return fmt.Sprintf("%s (--%s)", said, strings.ReplaceAll(string(doubt.Topic), "_", "-"))
}

type undoImportCommand struct {
	ID string `arg:"" optional:"" help:"The import. Without it, the group's imports are listed."`
	groupFlags
}

func (cmd *undoImportCommand) Run(ctx context.Context, term terminal) error {
	if err := cmd.exists(); err != nil {
		return err
	}
	if cmd.ID == "" {
		return cmd.withGroup(ctx, func(svc *service.Service, owner service.Request) error {
			imports, err := svc.Imports(ctx, owner.Caller)
			for _, one := range imports {
				fmt.Fprintf(term.out, "%s  %s  games: %d  %s\n", one.ID, one.CreatedAt.Local().Format(time.DateTime), one.Games, one.Name)
			}
			if err == nil && len(imports) == 0 {
				fmt.Fprintln(term.out, "The group has no imports.")
			}
			return err
		})
	}
	// A server keeps games in memory, and would go on showing those that were removed behind its back.
	svc, err := service.OpenToServe(ctx, cmd.DB, time.Now)
	if err != nil {
		return fmt.Errorf("%w; while a server is running, undo the import on its page", err)
	}
	owner, err := cmd.owner(ctx, svc)
	if err == nil {
		err = svc.UndoImport(ctx, service.Request{Caller: owner}, cmd.ID)
	}
	if err == nil {
		fmt.Fprintln(term.out, "The import was undone.")
	}
	return errors.Join(err, svc.Close())
}
