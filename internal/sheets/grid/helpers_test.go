package grid

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"tractor/engine/refusal"
)

var scores = Wanted{
	Known: func(cells []string) int {
		return len(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool {
			return !slices.Contains([]string{"initiator", "points", "庄家", "得分"}, cell)
		}))
	},
}

// outcome is a file's rows as "1:a|b 2:c|d", or the message that refuses it.
func outcome(data []byte) string {
	g, err := Read(data, scores)
	if refused, ok := errors.AsType[*refusal.Error](err); ok {
		for _, detail := range []string{"row", "cell", "value"} {
			if value, ok := refused.Args[detail]; ok {
				return fmt.Sprint(refused.Message, " ", value)
			}
		}
		return refused.Message
	} else if err != nil {
		return err.Error()
	}
	var rows []string
	for _, row := range g.Rows {
		rows = append(rows, fmt.Sprint(row.Number, ":", strings.Join(row.Cells, "|")))
	}
	return strings.Join(rows, " ")
}

func expect(t *testing.T, name string, data []byte, want string) {
	t.Helper()
	if got := outcome(data); got != want {
		t.Errorf("%s: got %.200q, want %.200q", name, got, want)
	}
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

type files = map[string]string

func zipped(t *testing.T, parts files) []byte {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		part, err := archive.Create(name)
		must(t, err)
		_, err = part.Write([]byte(parts[name]))
		must(t, err)
	}
	must(t, archive.Close())
	return data.Bytes()
}

const (
	sheetPart, bookPart, linksPart = "xl/worksheets/sheet1.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
	textsPart, stylesPart          = "xl/sharedStrings.xml", "xl/styles.xml"
	firstTab                       = `<sheet name="Scores" sheetId="1" r:id="a"/>`
	firstLink                      = `<Relationship Id="a" Target="worksheets/sheet1.xml"/>`
)

func root(name, content string) string {
	return `<` + name + ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"` +
		` xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">` + content + `</` + name + `>`
}

func tabs(sheets string) string { return root("workbook", "<sheets>"+sheets+"</sheets>") }

func links(content string) string {
	return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` + content + `</Relationships>`
}

// rawWorkbook is a workbook that owes nothing to excelize: one worksheet's rows, and any parts to add or replace.
func rawWorkbook(t *testing.T, rows string, others files) []byte {
	t.Helper()
	parts := files{
		"_rels/.rels": links(`<Relationship Id="a" Target="xl/workbook.xml"` +
			` Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/>`),
		bookPart: tabs(firstTab), linksPart: links(firstLink), sheetPart: root("worksheet", "<sheetData>"+rows+"</sheetData>"),
	}
	maps.Copy(parts, others)
	return zipped(t, parts)
}
