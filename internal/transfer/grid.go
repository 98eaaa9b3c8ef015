package transfer

import (
	"encoding/csv"
	"math"
	"regexp"
	"slices"
	"strings"

	"tractor/engine/refusal"
)

// maxTitleRows is how many filled rows may stand above the header.
const maxTitleRows = 50

// record is a row that is not blank.
type record struct {
	// number is the row's as a spreadsheet shows it: blank rows count, and breaks within a cell do not.
	number int
	cells  []string
}

// header is where a file keeps each column, and how it spells it.
type header struct {
	record
	places map[column]int
}

var separatorLine = regexp.MustCompile(`^"?sep=."?\n`)

// readGrid finds the separator and the header, and returns the rows below it.
func readGrid(text string) (*header, []record, error) {
	text = separatorLine.ReplaceAllString(text, "")
	var separator rune
	at, most := 0, 0
	for _, candidate := range ",;\t|，；" {
		// A fault is reported below, once the separator is known.
		top, _ := readRecords(text, candidate, maxTitleRows+1)
		for i, r := range top {
			if known := knownColumns(r.cells); known > most {
				separator, at, most = candidate, i, known
			}
		}
	}
	if most == 0 {
		return nil, nil, refusal.Invalid("", "sheet.no_header", nil)
	}
	records, err := readRecords(text, separator, math.MaxInt)
	if err != nil {
		return nil, nil, err
	}
	h, err := readHeader(records[at])
	return h, records[at+1:], err
}

func knownColumns(cells []string) int {
	known := map[column]bool{}
	for _, cell := range cells {
		if c, ok := headerColumn(cell); ok {
			known[c] = true
		}
	}
	return len(known)
}

func readHeader(r record) (*header, error) {
	h := &header{record: r, places: map[column]int{}}
	for i, title := range r.cells {
		c, ok := headerColumn(title)
		if !ok {
			continue
		}
		if first, twice := h.places[c]; twice {
			return nil, refusal.Invalid("", "sheet.column_twice", refusal.Args{"row": r.number, "first": r.cells[first], "second": title})
		}
		h.places[c] = i
	}
	// With nothing to add to them, the score and the points are one thing.
	if !h.has(colPoints) && h.has(colScore) && !h.has(colStack) && !h.has(colFine) {
		h.places[colPoints] = h.places[colScore]
		delete(h.places, colScore)
	}
	if !h.has(colPoints) {
		return nil, refusal.Invalid("", "sheet.no_points_column", refusal.Args{"row": r.number})
	}
	return h, nil
}

func (h *header) has(c column) bool {
	_, ok := h.places[c]
	return ok
}

func csvReader(text string, separator rune, lazy bool) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, lazy
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

func readRecords(text string, separator rune, limit int) (records []record, err error) {
	reader := csvReader(text, separator, true)
	var offset int64
	for number := 0; len(records) < limit; {
		// With lazy quotes, only the end of the text stops the reader.
		cells, _ := reader.Read()
		if cells == nil {
			break
		}
		raw := text[offset:reader.InputOffset()]
		offset = reader.InputOffset()
		body := strings.TrimLeft(raw, "\n")
		number += 1 + len(raw) - len(body)
		// A stray quote is harmless, unless it swallows the rows below.
		if strings.Contains(strings.TrimRight(body, "\n"), "\n") {
			if _, err := csvReader(body, separator, false).Read(); err != nil {
				return records, refusal.Invalid("", "sheet.quote", refusal.Args{"row": number})
			}
		}
		for i, cell := range cells {
			cells[i] = unguard(strings.Trim(strings.TrimSpace(cell), "\u200b"))
		}
		if slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }) {
			records = append(records, record{number, cells})
		}
	}
	return records, nil
}
