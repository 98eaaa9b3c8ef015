// Package transfer carries games out of the product and into it.
package transfer

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"tractor/engine/game"
	"tractor/engine/refusal"
	"tractor/engine/rules"
	"tractor/internal/transfer/grid"
)

// SheetOptions is what a file may leave out, and the answers to doubts about it.
type SheetOptions struct {
	// Players is the seat order, for a game whose first row has no seats.
	Players []string
	// Rules is for a game whose first row has none.
	Rules rules.Choice
	// Zone is for times without an offset. Nil means UTC.
	Zone *time.Location
	// PlayedAt is for games without a day, and its year for dates without one. Zero means Now.
	PlayedAt time.Time
	Now      time.Time

	// Columns says what columns mean, each as NUMBER=MEANING or HEADER=MEANING.
	Columns []string
	// Spellings says whom the names that are no player's mean, each as NAME=PLAYER.
	Spellings []string
	Worksheet string
	// DateOrder is dmy, mdy or ymd.
	DateOrder string
	// EachNight is continue or restart: whether a new night carries on from the levels of the last.
	EachNight string
	// Lead is the last trick's, for a row with stack points and none of its own.
	Lead game.Shape
}

const carryOn, restart = "continue", "restart"

func (o SheetOptions) check() error {
	return cmp.Or(oneOf("date_order", o.DateOrder, "dmy", "mdy", "ymd"), oneOf("each_night", o.EachNight, carryOn, restart),
		oneOf("lead", o.Lead, game.Single, game.Pair, game.Tractor))
}

func oneOf[T ~string](field string, value T, choices ...T) error {
	if value == "" || slices.Contains(choices, value) {
		return nil
	}
	return refusal.Invalid(field, "value.one_of", refusal.Args{"value": string(value), "choices": choices})
}

// Sheet is a spreadsheet of one row a round.
type Sheet struct {
	// Worksheet is the one that is read, among those of a workbook.
	Worksheet  string
	Worksheets []string
	Columns    []Column
	// Names is the initiators and partners as the file writes them, in the order that they come.
	Names []string

	options SheetOptions
	// spellings has a player's name under the key of each name that means them.
	spellings map[string]string
	header    *header
	// titles is the rows above the header, and body those below it.
	titles, body []grid.Row
	doubts       doubts
}

// Imported is a game read from a file.
type Imported struct {
	// Events is a whole log that game.Replay accepts.
	Events []game.Event
	Names  game.Names
	// FirstRow and LastRow are where it is in the file.
	FirstRow, LastRow int
	// Continues is the FirstRow of the game whose levels it starts from, or 0.
	Continues int
	// Undated is set if neither the file nor the options give its day.
	Undated bool
}

// OpenSheet finds a file's table and what its columns mean. It refuses only a file that has no table, and bad options.
func OpenSheet(data []byte, options SheetOptions) (*Sheet, error) {
	told, err := readMeanings(options.Columns)
	spellings, spellingErr := readSpellings(options.Spellings)
	if err := cmp.Or(err, spellingErr, options.check()); err != nil {
		return nil, err
	}
	g, err := grid.Read(data, grid.Wanted{
		Known: told.known, Words: slices.Concat(options.Players, headers[colInitiator], headers[colPoints]), Worksheet: options.Worksheet,
	})
	if err != nil {
		return nil, err
	}
	if len(g.Rows) == 0 {
		return nil, refusal.Invalid("", "sheet.no_header", nil)
	}
	s := &Sheet{Worksheet: g.Worksheet, Worksheets: g.Worksheets, options: options, spellings: spellings}
	s.doubtFile(g)
	var titles grid.Row
	s.titles, titles, s.body = findHeader(g, told)
	if s.header, err = readHeader(titles, s.body, told); err != nil {
		return nil, err
	}
	s.describeColumns()
	return s, nil
}

func (s *Sheet) doubtFile(g *grid.Grid) {
	if g.CodePage != "" {
		s.doubts.once(TopicCheck, refusal.Invalid("", "doubt.encoding", refusal.Args{"encoding": g.CodePage}))
	}
	if g.Hidden > 0 {
		s.doubts.once(TopicCheck, refusal.Invalid("", "doubt.hidden", refusal.Args{"row": g.Hidden}))
	}
	if len(g.Worksheets) > 1 && s.options.Worksheet == "" {
		others := slices.DeleteFunc(slices.Clone(g.Worksheets), func(name string) bool { return name == g.Worksheet })
		s.doubts.once(TopicWorksheet, refusal.Invalid("", "doubt.worksheets", refusal.Args{"value": g.Worksheet, "values": others}))
	}
}

// Doubts is the warnings so far. They are complete once Games has ended.
func (s *Sheet) Doubts() []*Doubt { return s.doubts }

// Games reads the games one at a time, so that a long file is never in memory
// as games. It ends at the first fault, and can be run only once.
func (s *Sheet) Games() iter.Seq2[Imported, error] {
	return func(yield func(Imported, error) bool) {
		parts, err := s.divide()
		for i := 0; i < len(parts) && err == nil; i++ {
			var imported Imported
			if imported, err = s.readGame(parts[i], i+1); err == nil && !yield(imported, nil) {
				return
			}
		}
		if err != nil {
			yield(Imported{}, err)
		}
	}
}
