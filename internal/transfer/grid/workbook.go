package grid

import (
	"bytes"
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/xuri/excelize/v2"

	"tractor/engine/refusal"
)

const (
	maxWorksheets = 200
	// A workbook can show one stored text in many cells, so the size of the file does not bound these.
	maxTextBytes = 8 << 20
	maxCells     = 2_000_000
)

func errNoWorkbook() error { return refusal.Invalid("", "sheet.workbook", nil) }

type workbook struct {
	*excelize.File
	from1904 bool
	// guarded is set unless Tractor wrote the file. Any other may have begun as one of its CSVs, apostrophes and all.
	guarded bool
}

// readWorkbook reads the wanted worksheet, or else the first of those with the most column names.
func readWorkbook(data []byte, wanted Wanted) (*Grid, error) {
	book, err := openWorkbook(data)
	if err != nil {
		return nil, err
	}
	defer book.Close() //nolint:errcheck // nothing was written
	var filled []string
	best, bestFit := "", -1
	for _, name := range book.GetSheetList() {
		// A worksheet that cannot be read here is refused below, if it is the one.
		top, _ := book.rows(name, TopRows)
		if visible, _ := book.GetSheetVisible(name); !visible || len(top.Rows) == 0 {
			continue
		}
		if filled = append(filled, name); wanted.fit(top.Rows) > bestFit {
			best, bestFit = name, wanted.fit(top.Rows)
		}
	}
	switch name := cmp.Or(wanted.Worksheet, best); {
	case filled == nil:
		return &Grid{}, nil
	case !slices.Contains(filled, name):
		return nil, refusal.Invalid("worksheet", "value.one_of", refusal.Args{"value": name, "choices": filled})
	default:
		g, err := book.rows(name, math.MaxInt)
		g.Worksheet, g.Worksheets = name, filled
		return g, err
	}
}

func openWorkbook(data []byte) (*workbook, error) {
	if err := checkParts(data); err != nil {
		return nil, err
	}
	// With both limits the same, nothing is unpacked to the disk.
	file, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: MaxUnpacked, UnzipXMLSizeLimit: MaxUnpacked})
	if err != nil || len(file.GetSheetList()) == 0 {
		return nil, errNoWorkbook()
	}
	if len(file.GetSheetList()) > maxWorksheets {
		return nil, errLargeWorkbook()
	}
	settings, err := file.GetWorkbookProps()
	if err != nil {
		return nil, errNoWorkbook()
	}
	about, err := file.GetDocProps()
	return &workbook{file, settings.Date1904 != nil && *settings.Date1904, err != nil || about.Creator != creator}, nil
}

// rows reads a worksheet twice over, as stored and as shown, because only the second tells a date from a number.
func (b *workbook) rows(name string, limit int) (*Grid, error) {
	g := &Grid{}
	stored, storedErr := b.Rows(name)
	shown, shownErr := b.Rows(name)
	if storedErr != nil || shownErr != nil {
		return g, errNoWorkbook()
	}
	size, count := 0, 0
	for number := 1; len(g.Rows) < limit && stored.Next() && shown.Next(); number++ {
		hidden := stored.GetRowOpts().Hidden
		cells, storedErr := stored.Columns(excelize.Options{RawCellValue: true})
		looks, shownErr := shown.Columns()
		if storedErr != nil || shownErr != nil {
			return g, errNoWorkbook()
		}
		for i := range min(len(cells), len(looks)) {
			cells[i] = b.value(cells[i], looks[i])
		}
		for _, cell := range cells {
			size += len(cell)
		}
		if count += len(cells); size > maxTextBytes || count > maxCells {
			return g, errLargeWorkbook()
		}
		if b.guarded {
			cells = unguardAll(cells)
		}
		before := len(g.Rows)
		if err := g.add(number, slices.Clone(cells)); err != nil {
			return g, err
		}
		if hidden && len(g.Rows) > before {
			g.Hidden = cmp.Or(g.Hidden, number)
		}
	}
	if stored.Error() != nil {
		return g, errNoWorkbook()
	}
	return g, nil
}

var looksLikeDate = regexp.MustCompile(`(?i)\d[/:年月时點点-]|\d\.\d+\.|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|[ap]m$`)

// value is a cell as it is stored, since a format may round a number or hide a year. A date is spelt out in full.
func (b *workbook) value(stored, shown string) string {
	number, err := strconv.ParseFloat(stored, 64)
	switch {
	case err != nil || stored == shown:
		return stored
	case number < 0 || !looksLikeDate.MatchString(shown):
		return strconv.FormatFloat(number, 'g', 15, 64)
	}
	return SerialTime(number, b.from1904)
}

// SerialTime spells out Excel's count of days as a date, a clock time or both.
func SerialTime(days float64, from1904 bool) string {
	// Adding to a clock time can take it past midnight, and so past 1.
	if days < 2 {
		return time.Time{}.Add(time.Duration(days * 24 * float64(time.Hour))).Round(time.Second).Format(time.TimeOnly)
	}
	at, _ := excelize.ExcelDateToTime(days, from1904) // it fails only below zero
	if days == math.Trunc(days) {
		return at.Format(time.DateOnly)
	}
	return at.Round(time.Second).Format(time.DateTime)
}
