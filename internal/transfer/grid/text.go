package grid

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tractor/engine/refusal"
)

const bom = "\ufeff"

// A few Chinese names in GBK are also valid UTF-8: 小梅 reads as С÷.
var (
	perhapsGBK = regexp.MustCompile(`[\x{80}-\x{7ff}]{2}`)
	surelyUTF8 = regexp.MustCompile(`[^\x00-\x{7ff}]|[A-Za-z][\x{80}-\x{7ff}]|[\x{80}-\x{7ff}][A-Za-z]`)
)

// couldBeGBK tries the cheap test first, since the patterns take seconds over a large file that is all ASCII.
func couldBeGBK(data []byte) bool {
	return utf8.RuneCount(data) < len(data) && !surelyUTF8.Match(data) && perhapsGBK.Match(data)
}

// Text turns a file into text. A file with no mark that is not UTF-8 is read in the encoding
// that shows the most of some words. If that settles nothing, guess names the encoding that was taken.
func Text(data []byte, words []string) (text []byte, guess string, err error) {
	candidates := []encoding.Encoding{simplifiedchinese.GB18030, charmap.Windows1252, traditionalchinese.Big5}
	switch marked := bytes.HasPrefix(data, []byte(bom)); {
	case bytes.IndexByte(data, 0) >= 0 && !marked:
		candidates = []encoding.Encoding{unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)}
	case utf8.Valid(data) && !marked && couldBeGBK(data):
		candidates = []encoding.Encoding{unicode.UTF8, simplifiedchinese.GB18030}
	case utf8.Valid(data) && bytes.IndexByte(data, 0) < 0:
		return bytes.TrimPrefix(data, []byte(bom)), "", nil
	case marked:
		candidates = nil
	case mostlyLoneHighBytes(data):
		candidates[0], candidates[1] = candidates[1], candidates[0]
	}
	most, taken := -1, ""
	for _, candidate := range candidates {
		// These decoders never fail: they write U+FFFD for what they cannot read.
		read, _, _ := transform.Bytes(unicode.BOMOverride(candidate.NewDecoder()), data)
		switch found := shown(read, words); {
		case found > most:
			text, most, taken, guess = read, found, fmt.Sprint(candidate), ""
		case found == most && !bytes.Equal(read, text):
			guess = taken
		}
	}
	if most < 0 {
		return nil, "", refusal.Invalid("", "sheet.encoding", nil)
	}
	return text, guess, nil
}

// shown counts the words in a text, or is -1 for what is not text. A line break counts, to tell the two UTF-16s apart.
func shown(text []byte, words []string) (found int) {
	if bytes.IndexByte(text, 0) >= 0 || bytes.ContainsRune(text, utf8.RuneError) || !bytes.ContainsAny(text, "\r\n{") {
		return -1
	}
	for _, word := range words {
		if bytes.Contains(text, []byte(word)) {
			found++
		}
	}
	return found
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

// Files that were joined have a mark at each seam, and DOS ends one with ^Z.
var plainLines = strings.NewReplacer(bom, "", "\x1a", "", "\r\r\n", "\n", "\r\n", "\n", "\r", "\n")
