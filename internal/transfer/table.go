// Package transfer carries games out of the product and into it.
package transfer

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

const bom = "\ufeff"

// Table writes a CSV that Excel opens as it is meant. Cells are string, int,
// float64 or nil. No string is read as a formula, and numbers stay numbers.
func Table(header []string, rows [][]any) []byte {
	// Without the mark, Excel reads UTF-8 in the computer's code page.
	out := bytes.NewBufferString(bom)
	titles := make([]any, len(header))
	for i, title := range header {
		titles[i] = title
	}
	writeRow(out, titles)
	for _, cells := range rows {
		writeRow(out, cells)
	}
	return out.Bytes()
}

func writeRow(out *bytes.Buffer, cells []any) {
	for i, cell := range cells {
		if i > 0 {
			out.WriteByte(',')
		}
		switch value := cell.(type) {
		case nil:
		case int:
			out.WriteString(strconv.Itoa(value))
		case float64:
			out.WriteString(strconv.FormatFloat(value, 'f', -1, 64))
		default:
			text := guard(fmt.Sprint(value))
			// Unlike encoding/csv, this quotes semicolons and tabs, where some spreadsheets split.
			if strings.ContainsAny(text, ",;\t\"\r\n") {
				text = quote(text)
			}
			out.WriteString(text)
		}
	}
	out.WriteString("\r\n")
}

func quote(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }

var (
	formula = regexp.MustCompile(`^[\t\r\n]|^[\s\p{Zs}]*[=+\-@'＝＋－＠]`)
	// Excel rewrites 007, 1-2, 1e5, Mar 5 and true, but gives back 10 and leaves an ISO date its meaning.
	rewritten = regexp.MustCompile(`(?i)^([$(.]?\d[\d\s.,:/%e+)-]*|true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[ /-]?\d+)$`)
	survives  = regexp.MustCompile(`^(0|[1-9]\d{0,10}|\d{4}-\d\d-\d\d( \d\d:\d\d.*)?)$`)
)

func needsGuard(text string) bool {
	return formula.MatchString(text) || rewritten.MatchString(text) && !survives.MatchString(text)
}

// guard keeps text from being run or rewritten by a spreadsheet.
func guard(text string) string {
	if needsGuard(text) {
		return "'" + text
	}
	return text
}

// unguard undoes guard, and the ="007" that other programs write to the same end.
func unguard(text string) string {
	if rest, ok := strings.CutPrefix(text, "'"); ok && needsGuard(rest) {
		return rest
	}
	if rest, ok := strings.CutPrefix(text, `="`); ok && strings.HasSuffix(rest, `"`) {
		return rest[:len(rest)-1]
	}
	return text
}
