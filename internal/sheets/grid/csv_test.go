package grid

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"

	"tractor/engine/refusal"
)

func TestEncodings(t *testing.T) {
	for _, test := range []struct {
		written                   encoding.Encoding
		name, locale, given, want string
	}{
		{unicode.UTF8, "小梅", "en", "", "utf-8"},
		{unicode.UTF8, "Оля", "zh", "", "utf-8"},
		{unicode.UTF8BOM, "小梅", "en", "big5", "utf-8"},
		{unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "小梅", "zh", "", "utf-16le"},
		{unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "小梅", "", "", "utf-16be"},
		{unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "Mei", "", "UTF-16LE", "utf-16le"},
		{simplifiedchinese.GBK, "阿俊", "zh", "", "gb18030"},
		{simplifiedchinese.GBK, "阿俊", "zh_CN.UTF-8", "", "gb18030"},
		{simplifiedchinese.GBK, "小梅", "en", "GB2312", "gbk"},
		{traditionalchinese.Big5, "小梅", "zh-TW,zh;q=0.9,en;q=0.8", "", "big5"},
		{charmap.Windows1252, "Jürgen", "", "", "windows-1252"},
		{charmap.Windows1252, "Jürgen", "C.UTF-8", "", "windows-1252"},
		{charmap.Windows1250, "Łukasz", "pl;q=0.9", "", "windows-1250"},
		{charmap.Windows1250, "Łukasz", "en", "cp1250", "windows-1250"},
	} {
		data, err := test.written.NewEncoder().Bytes([]byte("initiator,points\r\n" + test.name + ",45\r\n"))
		must(t, err)
		g, err := Read(data, Wanted{Known: scores.Known, Locale: test.locale, Encoding: test.given})
		if err != nil || g.Encoding != test.want || g.Rows[0].Cells[0] != "initiator" || g.Rows[1].Cells[0] != test.name {
			t.Errorf("%v: got %+v, %v", test, g, err)
		}
	}
	for _, given := range []string{"utf-8", "klingon"} {
		_, err := Read([]byte("initiator\nJ\xfcrgen\n"), Wanted{Known: scores.Known, Encoding: given})
		if refused, _ := errors.AsType[*refusal.Error](err); refused == nil || refused.Field != "encoding" {
			t.Errorf("%s: got %v", given, err)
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
		"\ufeffa,\ufffd\n":                      "1:a|\ufffd",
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
