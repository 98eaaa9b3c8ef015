package service

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json"

	"tractor/engine/explain"
	"tractor/engine/refusal"
	"tractor/internal/live"
	"tractor/internal/sheets"
	"tractor/internal/store"
	"tractor/internal/table"
	"tractor/models"
)

const (
	maxImportName = 100
	// announcedImports is how many of an import's last games its group is told of. A stream is cut off if it is told too much at once.
	announcedImports = 5
)

// SheetRequest is a spreadsheet, and what its sender says about it.
type SheetRequest struct {
	Data    []byte
	Options sheets.SheetOptions
	// Name is what the list of imports calls it.
	Name string
	// SkipKnown leaves out the games that the group already has.
	SkipKnown bool
	// AcceptWarnings stores a file that was not read whole and without a guess.
	AcceptWarnings bool
	Language       explain.Language
}

// SheetReport is how a spreadsheet was understood.
type SheetReport struct {
	// ImportID is empty unless games were stored.
	ImportID   string
	Worksheet  string
	Worksheets []string
	Encoding   string
	Columns    []sheets.Column
	Names      []string
	Found      []*FoundGame
	Doubts     []*sheets.Doubt
	// Refusals is why the file cannot be imported as it is. Found then ends before the first.
	Refusals []*sheets.Doubt
}

// Refused is the refusal that names all of a file's faults, or nil. It adds any doubt of the rules, which may have caused them.
func (r *SheetReport) Refused() error {
	if r.Refusals == nil {
		return nil
	}
	aboutRules := slices.DeleteFunc(slices.Clone(r.Doubts), func(d *sheets.Doubt) bool { return d.Topic != sheets.TopicRules })
	return sheets.Together(slices.Concat(r.Refusals, aboutRules))
}

// FoundGame is one of a spreadsheet's games.
type FoundGame struct {
	*table.GameView
	FirstRow, LastRow, Rounds int
	Day                       string
	Undated                   bool
	// Rules is those of its first round.
	Rules sheets.Ruleset
	Night *Night
	// Continues is the FirstRow of the game whose levels it starts from, or 0.
	Continues int
	// KnownAs is the id of the same game in the group, or empty.
	KnownAs string
	LeftOut bool
}

// PreviewSheet reports how a spreadsheet would be imported, and stores nothing. It fails only for a file that holds no table.
func (s *Service) PreviewSheet(ctx context.Context, caller Caller, wanted SheetRequest) (*SheetReport, error) {
	in, err := s.openSheet(ctx, caller, wanted, nil)
	if err != nil {
		return nil, err
	}
	return in.report, in.readGames(ctx)
}

// ImportSheet adds the games in a spreadsheet to the caller's group, all of them or none.
func (s *Service) ImportSheet(ctx context.Context, request Request, wanted SheetRequest) (*SheetReport, error) {
	leave, err := s.importLocks.Enter(ctx, request.GroupID)
	if err != nil {
		return nil, err
	}
	defer leave()
	// A retry is looked for first, since the file may read differently now that the group has its games.
	receipt, err := s.earlier(ctx, request)
	if err != nil {
		return nil, err
	}
	if receipt != nil {
		return s.reportAgain(ctx, request.Caller, wanted, receipt.ResultID)
	}
	in, err := s.openSheet(ctx, request.Caller, wanted, nil)
	if err != nil {
		return nil, err
	}
	in.staging = s.stage()
	in.record = models.Import{ID: newID("imp"), GroupID: request.GroupID, KeyID: request.KeyID, Name: importName(wanted.Name), CreatedAt: s.now()}
	err = cmp.Or(in.readGames(ctx), in.report.Refused())
	if err == nil && len(in.report.Doubts) > 0 && !wanted.AcceptWarnings {
		err = refusal.Invalid("", "sheet.warnings", refusal.Args{"said": sheets.Together(in.report.Doubts)})
	}
	if err == nil {
		err = in.staging.flush(ctx)
	}
	if err == nil {
		err = s.write(ctx, request, in.commit, func(*write, *models.Receipt) error { return errImportChanged() })
	} else {
		// A person who was merged away meanwhile shows up as a broken reference.
		_, changed := read(ctx, s, func(tx store.Tx) (any, error) { return nil, in.people.check(tx) })
		err = cmp.Or(changed, err)
	}
	if err != nil {
		s.sweep(ctx, in.staging.groupID)
		return nil, err
	}
	return in.report, nil
}

// importName never refuses, since the name is only a label and is often a file's.
func importName(given string) string {
	name := []rune(strings.Join(strings.FieldsFunc(given, func(r rune) bool { return !unicode.IsPrint(r) || r == ' ' }), " "))
	return string(name[:min(len(name), maxImportName)])
}

func errImportChanged() error { return refusal.New(refusal.Conflict, "", "import.changed", nil) }

// commit makes the staged games the group's own.
func (in *sheetImport) commit(w *write) error {
	if err := in.people.check(w.Tx); err != nil {
		return err
	}
	if games, err := w.Adopt(w.GroupID, in.staging.groupID); err != nil || games != in.record.Games {
		return cmp.Or(err, errImportChanged())
	}
	if in.record.Games == 0 {
		return nil
	}
	if err := in.nights.settle(w); err != nil {
		return err
	}
	in.forgetGames(w)
	in.tell(w, live.News{})
	for _, news := range in.news[max(0, len(in.news)-announcedImports):] {
		in.tell(w, news)
	}
	in.record.Members = in.people.newcomers()
	w.resultID, in.report.ImportID = in.record.ID, in.record.ID
	return w.Add(&in.record)
}

// reportAgain answers a retry: the file as it would be read without the games that it made, and those games as they now are.
func (s *Service) reportAgain(ctx context.Context, caller Caller, wanted SheetRequest, importID string) (*SheetReport, error) {
	var ids []string
	err := s.store.Read(ctx, func(tx store.Tx) error {
		// The receipts of earlier releases list the games instead.
		if list := importID; strings.HasPrefix(list, "[") {
			importID = ""
			return json.Unmarshal([]byte(list), &ids)
		}
		record, err := tx.Import(caller.GroupID, importID)
		if err == nil && record == nil && importID != "" {
			return refusal.New(refusal.Conflict, "Idempotency-Key", "import.undone", nil)
		} else if err == nil {
			ids, err = tx.ImportedGames(importID)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	report := &SheetReport{}
	if in, err := s.openSheet(ctx, caller, wanted, ids); err == nil && in.readGames(ctx) == nil && in.report.Refusals == nil && len(in.report.Imported()) == len(ids) {
		report = in.report
	} else {
		for range ids {
			report.Found = append(report.Found, &FoundGame{Night: &Night{}})
		}
	}
	report.ImportID = importID
	for i, found := range report.Imported() {
		g, err := readInTurn(ctx, s, func(tx store.Tx) (*table.Game, error) { return readGame(tx, caller.GroupID, ids[i]) })
		if err != nil {
			return nil, err
		}
		found.GameView, found.Night.ID = g.View(wanted.Language), g.SessionID
	}
	return report, nil
}

// Imported is the games that are not left out.
func (r *SheetReport) Imported() (games []*FoundGame) {
	for _, found := range r.Found {
		if !found.LeftOut {
			games = append(games, found)
		}
	}
	return games
}
