// Package grid reads and writes rows of cells, as CSV or as an Excel workbook. It knows nothing of the game.
package grid

import (
	"bytes"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"tractor/engine/refusal"
)

const (
	// MaxRows is the most filled rows in a file.
	MaxRows = 250_000
	// TopRows is how many filled rows may hold the header.
	TopRows    = 51
	maxColumns = 256
	// maxRowBytes bounds what a parser holds at once.
	maxRowBytes = 128 << 10
)

// Row is a row that is not blank.
type Row struct {
	// Number is the row's as a spreadsheet shows it: blank rows count, and breaks within a cell do not.
	Number int
	Cells  []string
}

// Filled is the row's cells that are not blank.
func (r Row) Filled() []string {
	return slices.DeleteFunc(slices.Clone(r.Cells), func(cell string) bool { return cell == "" })
}

// Grid is a CSV, or one worksheet of a workbook.
type Grid struct {
	Rows []Row
	// Encoding is what a CSV was read as.
	Encoding string
	// Worksheet is the one that was read, and Worksheets all that are visible and not empty.
	Worksheet  string
	Worksheets []string
	// Hidden is the number of the first hidden row, or 0.
	Hidden int
}

// Wanted describes the table to look for. It settles the separator and the worksheet.
type Wanted struct {
	// Known counts the column names among a row's cells.
	Known func(cells []string) int
	// Encoding, if given, is a CSV's. Otherwise one that is not in Unicode is in the code page of Locale.
	Encoding, Locale string
	// Worksheet, if given, is the one to read.
	Worksheet string
}

// fit is the most column names in any one of some rows.
func (w Wanted) fit(rows []Row) (most int) {
	for _, row := range rows {
		most = max(most, w.Known(row.Cells))
	}
	return most
}

// Read reads a CSV or a workbook.
func Read(data []byte, wanted Wanted) (*Grid, error) {
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return readWorkbook(data, wanted)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, errCompoundFile(data)
	}
	return readCSV(data, wanted)
}

// add keeps a row, unless it is blank.
func (g *Grid) add(number int, cells []string) error {
	last := -1
	for i, cell := range cells {
		if cells[i] = strings.Trim(strings.TrimSpace(cell), "\u200b"); cells[i] != "" {
			last = i
		}
	}
	switch {
	case last < 0:
		return nil
	case last >= maxColumns:
		return errLongRow(number)
	case len(g.Rows) == MaxRows:
		return refusal.Invalid("", "sheet.many_rows", refusal.Args{"high": MaxRows})
	case len(cells) > maxColumns:
		cells = slices.Clone(cells[:maxColumns])
	}
	g.Rows = append(g.Rows, Row{number, cells})
	return nil
}

func errLongRow(number int) error {
	return refusal.Invalid("", "sheet.long_row", refusal.Args{"row": number, "columns": maxColumns, "kib": maxRowBytes >> 10})
}

// ColumnName is the letters that a spreadsheet shows above a column. The first is 0.
func ColumnName(place int) string {
	name, _ := excelize.ColumnNumberToName(place + 1) // it fails only beyond XFD
	return name
}
