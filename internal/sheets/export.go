package sheets

import (
	"cmp"
	"iter"
	"time"

	"tractor/engine/explain"
	"tractor/engine/game"
	"tractor/internal/sheets/grid"
)

// Played is a game to export.
type Played struct {
	Game      *game.Game
	Names     game.Names
	StartedAt time.Time

	match any
}

// Rounds is a table of one row a round, which a Sheet reads back. It holds one game at a time.
func Rounds(games iter.Seq2[Played, error], l explain.Language, zone *time.Location) grid.Rows {
	return func(yield func([]any, error) bool) {
		header := make([]any, exportedColumns)
		for c := range exportedColumns {
			header[c] = headers[c].in(l)
		}
		if !yield(header, nil) {
			return
		}
		number := 0
		for played, err := range games {
			if number++; err != nil {
				yield(nil, err)
				return
			}
			played.match = writeMatch(played.Game, played.Names, l)
			for _, entry := range played.Game.History() {
				if entry.Round != nil && !yield(played.row(number, entry, l, cmp.Or(zone, time.UTC)), nil) {
					return
				}
			}
		}
	}
}

func (p Played) row(number int, entry *game.Entry, l explain.Language, zone *time.Location) []any {
	cells := roundCells(entry, p.Names, l)
	cells[colGame] = number
	cells[colEnded] = writeTime(entry.Round.EndedAt, zone)
	cells[colStarted] = writeTime(p.StartedAt, zone)
	cells[colStatus] = overWords[p.Game.Ending() != ""].in(l)
	cells[colMatch] = p.match
	// A change after the last round has no later row to show in.
	if table := p.Game.Table(); entry == p.Game.LastRound() && table != entry.After {
		afterRound.write(cells, table, p.Names, l)
	}
	return cells
}

func writeTime(at time.Time, zone *time.Location) any {
	if at.IsZero() {
		return nil
	}
	return at.In(zone).Format("2006-01-02 15:04:05-07:00")
}

func roundCells(entry *game.Entry, names game.Names, l explain.Language) []any {
	round := entry.Round
	cells := make([]any, exportedColumns)
	cells[colRound] = entry.Number()
	cells[colLevel] = round.Level.String()
	cells[colInitiator] = names.Of(round.Initiator)
	cells[colPartners] = aloneWords.in(l)
	if partners := entry.Partners(); len(partners) > 0 {
		cells[colPartners] = writeList(names.List(partners), l)
	}
	cells[colDefenders] = writeList(names.List(entry.Defense()), l)
	if round.Trump != 0 {
		cells[colTrump] = l.Trump(round.Trump)
	}
	cells[colPoints] = round.Count.Points
	if capture := round.Count.Capture; capture != nil {
		cells[colStack], cells[colLead] = capture.StackPoints, shapeWords[capture.Lead.Shape].in(l)
		cells[colCards], cells[colUnit] = capture.Lead.Cards, capture.Lead.LargestUnit
		if capture.WithJack {
			cells[colJack] = yesWords[true].in(l)
		}
	}
	if round.Count.Fine != 0 {
		cells[colFine] = round.Count.Fine
	}
	if forfeit := round.Count.Forfeit; forfeit != nil {
		cells[colForfeit], cells[colForfeitLevels] = sideWords[forfeit.By].in(l), forfeit.Levels
	} else {
		cells[colScore] = entry.Score.Total
	}
	cells[colWinner], cells[colRise] = sideWords[entry.Score.Winner].in(l), entry.Score.Levels
	cells[colAfter] = writeLevels(entry.After, names, l)
	beforeRound.write(cells, entry.Before, names, l)
	return cells
}

func (c tableColumns) write(cells []any, table *game.Table, names game.Names, l explain.Language) {
	cells[c.levels] = writeLevels(table, names, l)
	cells[c.seats] = writeList(names.List(table.Seats), l)
	cells[c.rules] = writeRules(table.Rules, len(table.Seats))
}
