package transfer

import (
	"time"

	"tractor/engine/explain"
	"tractor/engine/game"
)

// Played is a game to export.
type Played struct {
	Game      *game.Game
	Names     game.Names
	StartedAt time.Time
}

// Rounds is a CSV of one row a round, which ReadSheet reads back.
func Rounds(games []Played, l explain.Language, zone *time.Location) []byte {
	if zone == nil {
		zone = time.UTC
	}
	header := make([]string, exportedColumns)
	for c := range exportedColumns {
		header[c] = headers[c].in(l)
	}
	var rows [][]any
	for i, played := range games {
		last := played.Game.LastRound()
		for _, entry := range played.Game.History() {
			if entry.Round == nil {
				continue
			}
			cells := roundCells(entry, played.Names, l)
			cells[colGame] = i + 1
			cells[colEnded] = writeTime(entry.Round.EndedAt, zone)
			cells[colStarted] = writeTime(played.StartedAt, zone)
			cells[colStatus] = overWords[played.Game.Ending() != ""].in(l)
			// A change after the last round has no later row to show in.
			if table := played.Game.Table(); entry == last && table != entry.After {
				afterRound.write(cells, table, played.Names, l)
			}
			rows = append(rows, cells)
		}
	}
	return Table(header, rows)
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
