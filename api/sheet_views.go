package api

import (
	"tractor/engine/explain"
	"tractor/internal/service"
	"tractor/internal/sheets"
	"tractor/internal/table"
)

// importedGamesView is how a spreadsheet was understood.
type importedGamesView struct {
	// The games that are imported. After a dry run, their ids are empty.
	Games []*table.GameView `json:"games"`
	// What undoes the import; null if nothing was stored.
	ImportID *string `json:"import_id" extensions:"x-nullable" example:"imp_b3x6kq2wd5m7hc4r"`
	// Each guess that was made and each thing that was ignored. It is empty for a file that was read whole and without a guess.
	Warnings []string `json:"warnings"`
	// The warnings again, each with what would settle it.
	Questions []sheetQuestionView `json:"questions"`
	// Why the file cannot be imported as it is: up to 50 faults, from the top down. Only a preview has any, and then lists the games before them.
	Refusals []sheetQuestionView `json:"refusals"`
	// The first of the refusals.
	Refusal *sheetQuestionView `json:"refusal" extensions:"x-nullable"`
	// Whether every game has a day, from the file or from the request.
	DayKnown bool `json:"day_known" example:"true"`
	// The worksheet that was read; empty for a CSV.
	Worksheet string `json:"worksheet" example:"December"`
	// A workbook's worksheets.
	Worksheets []string `json:"worksheets"`
	// The encoding that a CSV was read in; empty for a workbook.
	Encoding string `json:"encoding" example:"utf-8"`
	// How each column was read.
	Columns []sheetColumnView `json:"columns"`
	// The first different names in the initiator's and partners' columns.
	Names []string `json:"names" example:"Mei,Jun"`
	// Every game in the file, with those that are left out.
	Found []foundGameView `json:"found"`
}

// sheetQuestionView is a doubt about a spreadsheet.
type sheetQuestionView struct {
	// The query parameter that settles it. For `day` that is `date`, and for `known` it is `skip_known`. Only the file settles a `check`.
	Kind string `json:"kind" enums:"column,day,date_order,each_night,worksheet,players,lead,rules,encoding,spelling,known,check"`
	// The number of the row that it is about.
	Row *int `json:"row" extensions:"x-nullable" example:"4"`
	// The number of the column that it is about.
	Column *int `json:"column" extensions:"x-nullable" example:"3"`
	// The doubt, in sentences.
	Text string `json:"text"`
	// The name that it is about, if that is no player's or is new to the group. The `spelling` parameter can say whom it means.
	Name *string `json:"name" extensions:"x-nullable" example:"Anna"`
	// The players whom that name could mean.
	Players []string `json:"players"`
	// For a question about the rules: the table's usual ones, and those that were used.
	Rules []sheetRulesView `json:"rules"`
}

// sheetRulesView is the house rules that a spreadsheet is scored under.
type sheetRulesView struct {
	// As the `rules` parameter and a rules column take them.
	Value string `json:"value" example:"classic decks=3"`
	// In words.
	Text string `json:"text" example:"Classic, 3 decks"`
}

func viewRuleset(r sheets.Ruleset) sheetRulesView { return sheetRulesView{r.Written, r.Said} }

// sheetColumnView is one column of a spreadsheet.
type sheetColumnView struct {
	// From 1.
	Number int `json:"number" example:"2"`
	// As the file has it.
	Header string `json:"header" example:"Pts"`
	// The name of the column that it was read as, or `ignore`.
	Meaning string `json:"meaning" example:"defense_points"`
	// Its first few different values.
	Values []string `json:"values" example:"55,120"`
}

// foundGameView is one game of a spreadsheet.
type foundGameView struct {
	// The row where it begins.
	FirstRow int `json:"first_row" example:"2"`
	// The row where it ends.
	LastRow int `json:"last_row" example:"9"`
	// How many rounds it has.
	Rounds int `json:"rounds" example:"8"`
	// The day that it began on.
	Day string `json:"day" example:"2026-12-18"`
	// The rules of its first round.
	Rules sheetRulesView `json:"rules"`
	// Its players, with the levels that they end on.
	Players []table.PlayerView `json:"players"`
	// The night that it goes to.
	Night foundNightView `json:"night"`
	// The first_row of the game whose levels it starts from.
	Continues *int `json:"continues" extensions:"x-nullable" example:"2"`
	// The same game, if the group already has it.
	KnownAs *string `json:"known_as" extensions:"x-nullable" example:"game_5kq2w7hxr3m4ab6c"`
	// Whether skip_known leaves it out.
	LeftOut bool `json:"left_out" example:"false"`
}

// foundNightView is the night of an imported game.
type foundNightView struct {
	// Its id; null for one that the import would open.
	ID *string `json:"id" extensions:"x-nullable" example:"ses_t6y3hb5nq2r7cd4f"`
	// Its name, or empty.
	Name string `json:"name"`
	// The day that it begins on.
	Day string `json:"day" example:"2026-12-18"`
	// Counts the file's different nights, from 1.
	Number int `json:"number" example:"1"`
}

func viewReport(report *service.SheetReport, l explain.Language) importedGamesView {
	question := func(doubt *sheets.Doubt) sheetQuestionView {
		name, players := doubt.Stranger()
		return sheetQuestionView{string(doubt.Topic), table.OrNull(doubt.Row()), table.OrNull(doubt.Column), doubt.Say(l), table.OrNull(name), players, table.Each(doubt.Choices, viewRuleset)}
	}
	view := importedGamesView{
		ImportID: table.OrNull(report.ImportID), DayKnown: true, Worksheet: report.Worksheet, Worksheets: report.Worksheets, Names: report.Names,
		Games:     table.Each(report.Imported(), func(found *service.FoundGame) *table.GameView { return found.GameView }),
		Questions: table.Each(report.Doubts, question), Refusals: table.Each(report.Refusals, question), Encoding: report.Encoding,
		Columns: table.Each(report.Columns, func(c sheets.Column) sheetColumnView {
			return sheetColumnView{c.Number, c.Header, c.Meaning, c.Values}
		}),
	}
	view.Warnings = table.Each(view.Questions, func(q sheetQuestionView) string { return q.Text })
	if len(view.Refusals) > 0 {
		view.Refusal = &view.Refusals[0]
	}
	for _, found := range report.Found {
		night := foundNightView{table.OrNull(found.Night.ID), found.Night.Name, found.Night.Day, found.Night.Number}
		view.DayKnown = view.DayKnown && !found.Undated
		view.Found = append(view.Found, foundGameView{
			found.FirstRow, found.LastRow, found.Rounds, found.Day, viewRuleset(found.Rules), found.Players, night, table.OrNull(found.Continues), table.OrNull(found.KnownAs), found.LeftOut,
		})
	}
	return view
}
