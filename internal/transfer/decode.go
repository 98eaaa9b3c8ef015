package transfer

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"

	"tractor/engine/refusal"
)

// decode turns a file into text. The players' names help to tell code pages apart.
func decode(data []byte, players []string) (string, error) {
	starts := func(prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }
	// One zero is damage. UTF-16 has one for each comma, digit and line.
	even, odd := zeros(data, 0), zeros(data, 1)
	var text string
	switch {
	case starts("PK\x03\x04"), starts("\xd0\xcf\x11\xe0"):
		return "", refusal.Invalid("", "sheet.workbook", nil)
	case starts("\xff\xfe"), !starts("\xfe\xff") && odd > max(even, 2):
		text = decodeAs(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), data)
	case starts("\xfe\xff"), even > 2:
		text = decodeAs(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), data)
	case utf8.Valid(data):
		text = string(data)
	case starts(bom):
		return "", refusal.Invalid("", "sheet.encoding", nil)
	default:
		text = decodeCodePage(data, players)
	}
	if strings.Contains(text, "\x00") {
		return "", refusal.Invalid("", "sheet.encoding", nil)
	}
	// Files that were joined have a mark at each seam, and DOS ends one with ^Z.
	return strings.NewReplacer(bom, "", "\x1a", "", "\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text), nil
}

// zeros counts zero bytes at even or odd places: the mark of UTF-16.
func zeros(data []byte, from int) (count int) {
	for i := from; i < len(data); i += 2 {
		if data[i] == 0 {
			count++
		}
	}
	return count
}

func decodeAs(e encoding.Encoding, data []byte) string {
	// These decoders never fail: they write U+FFFD for what they cannot read.
	text, _ := e.NewDecoder().Bytes(data)
	return string(text)
}

// decodeCodePage picks the code page that shows the most headers and names.
func decodeCodePage(data []byte, players []string) (best string) {
	pages := []encoding.Encoding{simplifiedchinese.GB18030, charmap.Windows1252, traditionalchinese.Big5}
	if mostlyLoneHighBytes(data) {
		pages[0], pages[1] = pages[1], pages[0]
	}
	words := slices.Concat(players, headers[colInitiator], headers[colPoints])
	most := -2
	for _, page := range pages {
		text, found := decodeAs(page, data), 0
		for _, word := range words {
			if strings.Contains(text, word) {
				found++
			}
		}
		if strings.ContainsRune(text, utf8.RuneError) {
			found = -1
		}
		if found > most {
			best, most = text, found
		}
	}
	return best
}

// mostlyLoneHighBytes tells the ü of Jürgen from Chinese, whose high bytes come in runs.
func mostlyLoneHighBytes(data []byte) bool {
	balance := 0
	for run := range bytes.FieldsFuncSeq(data, func(r rune) bool { return r < utf8.RuneSelf }) {
		if len(run) == 1 {
			balance++
		} else {
			balance--
		}
	}
	return balance > 0
}
