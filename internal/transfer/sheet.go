package transfer

import (
	"cmp"
	"regexp"
	"slices"
	"time"

	"tractor/engine/game"
	"tractor/engine/refusal"
	"tractor/engine/rules"
)

const maxSheetGames = 1000

// SheetOptions is what a file may leave out.
type SheetOptions struct {
	// Players is the seat order, for a game whose first row has no seats.
	Players []string
	// Rules is for a game whose first row has none.
	Rules rules.Choice
	// Zone is for times without an offset. Nil means UTC.
	Zone *time.Location
	// PlayedAt is for games without a time. Zero means Now.
	PlayedAt time.Time
	Now      time.Time
}

// Imported is a game read from a file.
type Imported struct {
	// Events is a whole log that game.Replay accepts.
	Events []game.Event
	Names  game.Names
}

// ReadSheet reads a CSV of one row a round: a game for each value of its game
// column, or else one. It returns every game, or a refusal of the first fault.
func ReadSheet(data []byte, options SheetOptions) ([]Imported, error) {
	text, err := decode(data, options.Players)
	if err != nil {
		return nil, err
	}
	h, records, err := readGrid(text)
	if err != nil {
		return nil, err
	}
	games, err := groupRows(h, records, options.Players)
	if err != nil {
		return nil, err
	}
	times := newCalendar(options, slices.Concat(games...))
	imported := make([]Imported, len(games))
	for i, rows := range games {
		if err := orderRows(rows); err != nil {
			return nil, err
		}
		if imported[i], err = readGame(rows, options, times); err != nil {
			return nil, err
		}
	}
	return imported, nil
}

// groupRows sorts the rows that are rounds into games. A game or a date holds
// for the rows below it, as a merged cell is saved.
func groupRows(h *header, records []record, players []string) (games [][]*row, err error) {
	places := map[string]int{}
	var label string
	var day *row
	names := map[string]bool{}
	note := func(all []string) {
		for _, name := range all {
			names[game.NameKey(name)] = true
		}
	}
	note(players)
	for _, rec := range records {
		r := &row{record: rec, header: h}
		if r.isRemark(names) {
			continue
		}
		note(seatList(r.text(colSeats)))
		if slices.ContainsFunc(r.cells[min(len(h.cells), len(r.cells)):], func(cell string) bool { return cell != "" }) {
			return nil, refusal.Invalid("", "sheet.wide", refusal.Args{"row": r.number, "cells": len(r.cells), "columns": len(h.cells)})
		}
		label = cmp.Or(game.NameKey(r.text(colGame)), label)
		if r.text(colDate) != "" {
			day = r
		}
		r.day = day
		if !r.holdsBesides(colGame, colDate, colRound) {
			continue
		}
		place, known := places[label]
		if _, unlabelled := places[""]; unlabelled && label != "" {
			return nil, games[0][0].refuse(colGame, "sheet.no_game", nil)
		}
		if !known {
			if place = len(games); place == maxSheetGames {
				return nil, r.refuse(colGame, "sheet.many_games", refusal.Args{"high": maxSheetGames})
			}
			places[label], games = place, append(games, nil)
		}
		games[place] = append(games[place], r)
	}
	if games == nil {
		return nil, refusal.Invalid("", "sheet.no_rounds", refusal.Args{"row": h.number})
	}
	return games, nil
}

func (r *row) holdsBesides(columns ...column) bool {
	for c := range r.header.places {
		// A dash for a partner means alone.
		if (r.text(c) != "" || c == colPartners && r.raw(c) != "") && !slices.Contains(columns, c) {
			return true
		}
	}
	return false
}

var (
	totalLabel = regexp.MustCompile(`^((grand |sub ?)?totals?|sum|average|avg|mean|合计|总计|小计|共计|总分|总和|平均分?|合計|總計)( ?:| .*)?$`)
	noteLabel  = regexp.MustCompile(`^(#\D|//|\x60{3}|\*|(notes?|source)\b|备注|注|说明)`)
	prose      = regexp.MustCompile(`\pL.*(: ?\S| \S+ \S)|\p{Han}{6}`)
)

// isRemark reports a total, a note or the header over again. It errs towards
// a round, since a wrong refusal is seen and a dropped round is not.
func (r *row) isRemark(names map[string]bool) bool {
	filled := slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })
	first := game.NameKey(filled[0])
	if r.raw(colPoints) == r.header.cells[r.header.places[colPoints]] {
		return true
	}
	_, scored := parseInt(r.text(colPoints))
	named := r.raw(colInitiator) != "" && r.raw(colInitiator) != filled[0]
	if scored && (named || r.text(colSeats) != "") || names[first] {
		return false
	}
	if totalLabel.MatchString(first) {
		return true
	}
	if scored || r.text(colForfeit) != "" {
		return false
	}
	heading := filled[0] == r.raw(colGame) && len(first) < 20 || filled[0] == r.raw(colDate) && isDate(filled[0])
	return noteLabel.MatchString(first) || len(filled) == 1 && !heading && prose.MatchString(first)
}

// orderRows puts a game's rows in the order of their round numbers, if all have one.
func orderRows(rows []*row) error {
	numbers := map[*row]int{}
	for _, r := range rows {
		if number, ok := parseInt(r.text(colRound)); ok {
			numbers[r] = number
		}
	}
	if len(numbers) == len(rows) {
		slices.SortStableFunc(rows, func(a, b *row) int { return numbers[a] - numbers[b] })
	}
	for i, r := range rows[1:] {
		number, ok := numbers[r]
		last, lastOK := numbers[rows[i]]
		switch {
		case !ok || !lastOK:
		case number == last:
			return r.refuse(colRound, "sheet.round_twice", refusal.Args{"value": number, "other": rows[i].number})
		case number != last+1 && r.text(colBefore) == "":
			return r.refuse(colRound, "sheet.round_gap", refusal.Args{"value": number, "last": last})
		}
	}
	return checkBareTotal(rows)
}

// checkBareTotal refuses a last row that could be a round or a sum with no label.
func checkBareTotal(rows []*row) error {
	last, sum := rows[len(rows)-1], 0
	if len(rows) < 3 || last.holdsBesides(colPoints) {
		return nil
	}
	for _, r := range rows[:len(rows)-1] {
		if !r.holdsBesides(colPoints) {
			return nil
		}
		points, _ := parseInt(r.text(colPoints))
		sum += points
	}
	if points, ok := parseInt(last.text(colPoints)); ok && points == sum {
		return last.refuse(colPoints, "sheet.bare_total", refusal.Args{"value": points})
	}
	return nil
}
