package grid

import (
	"fmt"
	"html"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func saved(t *testing.T, file *excelize.File, options ...excelize.Options) []byte {
	t.Helper()
	var data strings.Builder
	must(t, file.Write(&data, options...), file.Close())
	return []byte(data.String())
}

// formatted is a workbook of one column in one format: a built-in one's number, or a code.
func formatted(t *testing.T, format any, settings string, values ...string) []byte {
	t.Helper()
	custom, rows := "", ""
	if code, ok := format.(string); ok {
		custom, format = `<numFmts><numFmt numFmtId="170" formatCode="`+html.EscapeString(code)+`"/></numFmts>`, 170
	}
	for _, value := range values {
		rows += `<row><c s="1"><v>` + value + `</v></c></row>`
	}
	return rawWorkbook(t, rows, files{
		stylesPart: root("styleSheet", fmt.Sprintf(`%s<cellXfs><xf/><xf numFmtId="%d"/></cellXfs>`, custom, format)),
		bookPart:   root("workbook", settings+"<sheets>"+firstTab+"</sheets>"),
	})
}

func TestDatesAndTimes(t *testing.T) {
	for _, format := range []any{14, 16, 17, 18, 20, 22, 31, 32, 46, 55, 58, "yyyymmdd", "dddd", "d", "dd.mm", `m"月"d"日"`,
		`[$-F800]dddd\,\ mmmm\ dd\,\ yyyy`, `[DBNum1][$-804]m"月"d"日";@`, "YYYY-MM-DD HH:MM"} {
		expect(t, fmt.Sprint(format), formatted(t, format, "", "46374", "46374.895833333336", "0.89583333333333337", "1.03125", "0"),
			"1:2026-12-18 2:2026-12-18 21:30:00 3:21:30:00 4:00:45:00 5:00:00:00")
	}
	expect(t, "1904", formatted(t, 22, `<workbookPr date1904="1"/>`, "44912", "44912.5", "0.5"), "1:2026-12-18 2:2026-12-18 12:00:00 3:12:00:00")
	expect(t, "midnight", formatted(t, 22, "", "46374.96875", "46375", "46376"), "1:2026-12-18 23:15:00 2:2026-12-19 00:00:00 3:2026-12-20")
	expect(t, "no date", formatted(t, 14, "", "-5", "3000000"), "1:-5.00000000 2:3000000.00000000")
}

func TestNumbersAreReadAsStored(t *testing.T) {
	for _, format := range []any{0, 1, 9, 11, 12, 44, 49, "General", `0" pts"`, `0"/200"`, `[Red]0\d`, `0"点"`, ";;;"} {
		expect(t, fmt.Sprint(format), formatted(t, format, "", "45", "44.5", "0.45", "-10", "45.000000000000007", "4.5E1"),
			"1:45 2:44.5 3:0.45 4:-10 5:45 6:45")
	}
}

func TestANumberShownToTwoPlacesKeepsItsZero(t *testing.T) {
	for _, format := range []any{2, 4, "0.00", "0.00_ ", `0.00_);[Red]\(0.00\)`} {
		expect(t, fmt.Sprint(format), formatted(t, format, "", "11.3", "12.18", "40", "-10", "44.125"), "1:11.30 2:12.18 3:40 4:-10 5:44.125")
	}
}

func TestPartsAreFoundByTheirLinks(t *testing.T) {
	link := func(id, kind, target string) string {
		return `<Relationship Id="` + id + `" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/` + kind + `" Target="` + target + `"/>`
	}
	expect(t, "another folder", zipped(t, files{
		"_rels/.rels":   links(link("a", "officeDocument", "/Book/main.xml")),
		"Book/main.xml": tabs(firstTab),
		"Book/_rels/main.xml.rels": links(link("a", "worksheet", "/tabs/one.xml") + link("b", "sharedStrings", "words.xml") +
			link("c", "styles", "../looks.xml")),
		"tabs/one.xml":   root("worksheet", `<sheetData><row><c t="s"><v>0</v></c><c s="1"><v>46374</v></c></row></sheetData>`),
		"Book/words.xml": root("sst", "<si><t>Mei</t></si>"),
		"looks.xml":      root("styleSheet", `<cellXfs><xf/><xf numFmtId="14"/></cellXfs>`),
	}), "1:Mei|2026-12-18")
}

func TestCells(t *testing.T) {
	texts := files{textsPart: root("sst", `<si><t>007</t></si><si><r><t>小</t></r><r><rPr><b/></rPr><t>梅</t></r><rPh><t>mei</t></rPh></si>`)}
	for cells, want := range map[string]string{
		`<c t="s"><v>0</v></c><c t="s"><v>1</v></c>`:                   "1:007|小梅",
		`<c t="inlineStr"><is><t>'=1+1</t></is></c>`:                   "1:=1+1",
		`<c t="b"><v>1</v></c><c r="C1" t="b"><v>0</v></c>`:            "1:TRUE||FALSE",
		`<c s=""><v>10</v></c><c r="B1" s='' t="str"><v> s=""</v></c>`: `1:10|s=""`,
		`<c s=" 1"><v>10</v></c>`:                                      "sheet.workbook",
		`<c t="d"><v>2026-12-18T21:30:00</v></c>`:                      "1:2026-12-18T21:30:00",
		`<c><f>40+5</f><v>45</v></c><c><f>5-5</f><v>0</v></c>`:         "1:45|0",
		`<c t="str"><f>""</f><v></v></c><c t="e"><f/><v>#REF!</v></c>`: "1:|#REF!",
		`<c><v>1</v></c><c><f>40+5</f></c>`:                            "sheet.formula B1",
		`<c><f>40+5</f><v/></c>`:                                       "sheet.formula A1",
		`<c t="str"><f>40+5</f></c>`:                                   "sheet.formula A1",
	} {
		expect(t, cells, rawWorkbook(t, "<row>"+cells+"</row>", texts), want)
	}
}

func TestZerosThatStandInForResults(t *testing.T) {
	book := files{bookPart: root("workbook", "<sheets>"+firstTab+`</sheets><calcPr fullCalcOnLoad="1"/>`)}
	expect(t, "all zero", rawWorkbook(t, `<row><c><f>40+5</f><v>0</v></c></row>`, book), "sheet.formula A1")
	expect(t, "calculated", rawWorkbook(t, `<row><c><f>5-5</f><v>0</v></c><c><f>40+5</f><v>45</v></c></row>`, book), "1:0|45")
}

func TestMergedCells(t *testing.T) {
	file := excelize.NewFile()
	for i, row := range [][]any{{"Friday"}, {45, "Mei"}, {20}, {}, {80, "Jun", "close"}, {nil, nil, "very"}} {
		must(t, file.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	must(t, file.MergeCell("Sheet1", "A1", "C1"), file.MergeCell("Sheet1", "B2", "B4"), file.MergeCell("Sheet1", "A5", "A6"))
	expect(t, "merged", saved(t, file), "1:Friday 2:45|Mei 3:20|Mei 5:80|Jun|close 6:||very")
}

func TestWorksheets(t *testing.T) {
	file := excelize.NewFile()
	for _, sheet := range [][]string{{"Notes", "points"}, {"Old", "initiator", "points"}, {"Friday", "initiator", "points"}, {"Sunday", "庄家", "得分"}} {
		_, err := file.NewSheet(sheet[0])
		must(t, err, file.SetSheetRow(sheet[0], "A1", &sheet), file.SetCellValue(sheet[0], "A4", 45))
	}
	must(t, file.SetSheetVisible("Old", false), file.SetRowVisible("Friday", 2, false), file.SetRowVisible("Friday", 4, false),
		file.SetCellFormula("Notes", "A2", "1+1"), file.SetCellValue("Notes", "ZZ3", "far"),
		file.AddChartSheet("Chart", &excelize.Chart{Type: excelize.Line, Series: []excelize.ChartSeries{{Values: "Friday!$A$4"}}}))
	data, wanted := saved(t, file), scores
	g, err := Read(data, wanted)
	must(t, err)
	if g.Worksheet != "Friday" || !slices.Equal(g.Worksheets, []string{"Notes", "Friday", "Sunday"}) || g.Hidden != 4 || len(g.Rows) != 2 {
		t.Errorf("got %+v", g)
	}
	wanted.Worksheet = "Sunday"
	if g, err = Read(data, wanted); err != nil || g.Rows[0].Cells[1] != "庄家" || g.Hidden != 0 {
		t.Errorf("Sunday: got %+v, %v", g, err)
	}
	wanted.Worksheet = "Old"
	if _, err = Read(data, wanted); err == nil {
		t.Error("a hidden worksheet was read")
	}
}

func TestOtherFormats(t *testing.T) {
	expect(t, "password", saved(t, excelize.NewFile(), excelize.Options{Password: "secret"}), "sheet.password")
	expect(t, "xls", []byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), "sheet.other_format .xls")
	for part, want := range map[string]string{
		"content.xml": "sheet.other_format .ods", "Index/Document.iwa": "sheet.other_format .numbers",
		"xl/workbook.bin": "sheet.other_format .xlsb", "word/document.xml": "sheet.workbook",
	} {
		expect(t, part, zipped(t, files{part: "<a/>"}), want)
	}
}
