package grid

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
)

func TestEncodings(t *testing.T) {
	for name, test := range map[string]struct {
		encoding            encoding.Encoding
		header, name, guess string
	}{
		"UTF-8":               {unicode.UTF8, "庄家", "小梅", ""},
		"UTF-8, marked":       {unicode.UTF8BOM, "庄家", "小梅", ""},
		"UTF-16LE, marked":    {unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "庄家", "小梅", ""},
		"UTF-16BE, marked":    {unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "庄家", "小梅", ""},
		"UTF-16LE":            {unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "initiator", "Mei", ""},
		"UTF-16BE":            {unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "initiator", "Mei", ""},
		"GBK":                 {simplifiedchinese.GBK, "庄家", "小梅", ""},
		"Big5":                {traditionalchinese.Big5, "莊家", "小梅", ""},
		"GBK, English header": {simplifiedchinese.GBK, "initiator", "阿俊", "GB18030"},
		"GBK, valid as UTF-8": {simplifiedchinese.GBK, "initiator", "小梅", ""},
		"UTF-8, valid as GBK": {unicode.UTF8, "initiator", "Jürgen", ""},
		"UTF-8, perhaps GBK":  {unicode.UTF8, "initiator", "Оля", "UTF-8"},
		"Windows-1252":        {charmap.Windows1252, "initiator", "Jürgen", "Windows 1252"},
	} {
		data, err := test.encoding.NewEncoder().Bytes([]byte(test.header + ",points\r\n" + test.name + ",45\r\n"))
		must(t, err)
		expect(t, name, data, "1:"+test.header+"|points 2:"+test.name+"|45")
		if g, err := Read(data, scores); err == nil && g.CodePage != test.guess {
			t.Errorf("%s: guessed %q, want %q", name, g.CodePage, test.guess)
		}
	}
}

func TestSeparatorsAndLineEnds(t *testing.T) {
	for _, separator := range ",;\t|，；" {
		for _, end := range []string{"\n", "\r\n", "\r", "\r\r\n"} {
			text := strings.NewReplacer(",", string(separator), "\n", end).Replace("initiator,points\n\nMei,45\n")
			expect(t, text, []byte(text), "1:initiator|points 3:Mei|45")
		}
	}
}

func TestCSV(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "",
		"sep=;\ninitiator;points\n":             "1:initiator|points",
		"a, b, c, d\ninitiator;points\n":        "1:a, b, c, d 2:initiator|points",
		"\"a\nb\",c\n,\nd,e":                    "1:a\nb|c 3:d|e",
		" a\u200b , \"b,c\"\n":                  "1:a|b,c",
		"5\" tall,x\n":                          "1:5\" tall|x",
		"a,b\n\"c,d\ne,f\n":                     "sheet.quote 2",
		"'007,'=1+1,'Tis,=\"007\"\n":            "1:007|=1+1|'Tis|007",
		"\ufeffa,b\n\ufeffc,d\n\x1a":            "1:a|b 2:c|d",
		"\ufeffa,\xff\n":                        "sheet.encoding",
		"\x89PNG\r\n\x1a\n\x00\x00\x00\x00\x00": "sheet.encoding",
	} {
		expect(t, text, []byte(text), want)
	}
}

func TestCSVLimits(t *testing.T) {
	expect(t, "a huge cell", []byte("a\n"+strings.Repeat("x", 2*maxRowBytes)), "sheet.long_row 2")
	expect(t, "a far cell", []byte("points,initiator\n"+strings.Repeat(",", maxColumns)+"x"), "sheet.long_row 2")
	expect(t, "far blanks", []byte("points"+strings.Repeat(",", 16_383)), "1:points"+strings.Repeat("|", maxColumns-1))
	expect(t, "only line ends", []byte(strings.Repeat("\n", 2*maxRowBytes)), "")
	expect(t, "many rows", []byte(strings.Repeat("5\n", MaxRows+1)), "sheet.many_rows")
}
