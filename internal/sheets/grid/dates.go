package grid

import (
	"cmp"
	"encoding/xml"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// XML forbids these characters, so no text in a workbook begins with them.
const dateMark, hundredthsMark = "\uffff", "\ufffe"

var (
	formatLiterals = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*]`)
	dateCodes      = regexp.MustCompile(`(?i)[ymdhs]`)
	twoPlaces      = regexp.MustCompile(`\.00($|[^0%])`)
)

// markDates replaces a workbook's number formats, which may round a number or hide a year.
// Every number then reads as it is stored, after a mark if it was shown as a date or a time, or to two places.
func markDates(file *excelize.File) error {
	const plain, date, hundredths = -1, 164, 165
	styles, kinds := file.Styles, map[int]int{2: hundredths, 4: hundredths}
	// The built-in formats from 27 to 36 and from 50 to 58 are the Chinese dates and times.
	for id := range 59 {
		if 14 <= id && id <= 22 || 27 <= id && id <= 36 || 45 <= id && id <= 47 || 50 <= id {
			kinds[id] = date
		}
	}
	if styles.NumFmts != nil {
		for _, format := range styles.NumFmts.NumFmt {
			switch codes := formatLiterals.ReplaceAllString(format.FormatCode, ""); {
			case dateCodes.MatchString(codes):
				kinds[format.NumFmtID] = date
			case twoPlaces.MatchString(codes):
				kinds[format.NumFmtID] = hundredths
			default:
				kinds[format.NumFmtID] = plain
			}
		}
	}
	// excelize does not export the type of this list, so it has to be decoded.
	styles.NumFmts = nil
	if err := xml.Unmarshal([]byte(`<numFmts><numFmt numFmtId="164"/><numFmt numFmtId="165"/></numFmts>`), &styles.NumFmts); err != nil || styles.CellXfs == nil {
		return err
	}
	for i, mark := range []string{dateMark, hundredthsMark} {
		styles.NumFmts.NumFmt[i].FormatCode = `"` + mark + `"0.00000000`
	}
	for i, style := range styles.CellXfs.Xf {
		styles.CellXfs.Xf[i].NumFmtID = new(plain)
		if style.NumFmtID != nil {
			styles.CellXfs.Xf[i].NumFmtID = new(cmp.Or(kinds[*style.NumFmtID], plain))
		}
	}
	return nil
}

// spellHundredths keeps the last zero of 11.30, which people type for a day or a time.
func spellHundredths(cell string) string {
	sign, number, marked := strings.Cut(cell, hundredthsMark)
	whole, fraction, _ := strings.Cut(number, ".")
	switch fraction = strings.TrimRight(fraction, "0"); {
	case !marked:
		return cell
	case fraction == "":
		return sign + whole
	case len(fraction) == 1:
		fraction += "0"
	}
	return sign + whole + "." + fraction
}

// spellDate writes out a cell that markDates marked. above is the last date in its column.
func spellDate(cell, above string, from1904 bool) (text string, isDate bool) {
	const lastDay = 2_958_465 // 9999-12-31
	before, number, isDate := strings.Cut(cell, dateMark)
	days, err := strconv.ParseFloat(before+number, 64)
	if !isDate || err != nil || days < 0 || days > lastDay {
		return before + number, false
	}
	text = SerialTime(days, from1904)
	// Midnight is stored just as a date alone is.
	if len(text) == len(time.DateOnly) && len(above) == len(time.DateTime) && above[11:] >= "18" && above[:10] == SerialTime(days-1, from1904) {
		text += " 00:00:00"
	}
	return text, true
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
