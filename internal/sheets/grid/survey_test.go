package grid

import (
	"bytes"
	"encoding/binary"
	"strings"
	"testing"
)

const oneRow = `<row><c><v>45</v></c></row>`

func TestDamagedWorkbooks(t *testing.T) {
	whole := rawWorkbook(t, oneRow, nil)
	expect(t, "whole", whole, "1:45")
	// The last entry in the zip's directory is the worksheet, and its unpacked size is 24 bytes in.
	lying := bytes.Clone(whole)
	binary.LittleEndian.PutUint32(lying[bytes.LastIndex(lying, []byte("PK\x01\x02"))+24:], 10)
	for name, data := range map[string][]byte{
		"cut short":           whole[:len(whole)/2],
		"a false size":        lying,
		"broken XML":          rawWorkbook(t, oneRow+"<row><c></row>"+oneRow, nil),
		"a row twice":         rawWorkbook(t, `<row r="1"/><row r="1"/>`, nil),
		"a row too far":       rawWorkbook(t, oneRow+`<row r="1048577"/>`, nil),
		"cells out of order":  rawWorkbook(t, `<row><c r="B1"/><c r="A1"/></row>`, nil),
		"a missing text":      rawWorkbook(t, `<row><c t="s"><v>3</v></c></row>`, nil),
		"a missing worksheet": rawWorkbook(t, oneRow, files{linksPart: links(`<Relationship Id="a" Target="worksheets/sheet2.xml"/>`)}),
		"one part, two tabs":  rawWorkbook(t, oneRow, files{bookPart: tabs(firstTab + `<sheet name="Again" r:id="a"/>`)}),
		"one name, two tabs":  rawWorkbook(t, oneRow, files{bookPart: tabs(firstTab + `<sheet name="SCORES" r:id="b"/>`)}),
	} {
		expect(t, name, data, "sheet.workbook")
	}
}

func TestCostlyWorkbooks(t *testing.T) {
	repeat := strings.Repeat
	merging := func(ranges string) files {
		rows := repeat(`<row><c t="str"><v>`+repeat("x", 1000)+`</v></c></row>`, 100)
		return files{sheetPart: root("worksheet", "<sheetData>"+rows+"</sheetData><mergeCells>"+ranges+"</mergeCells>")}
	}
	for name, data := range map[string][]byte{
		"unpacked size":    rawWorkbook(t, repeat(" ", MaxUnpacked), nil),
		"deep XML":         rawWorkbook(t, repeat("<a>", maxDepth)+repeat("</a>", maxDepth), nil),
		"a huge cell":      rawWorkbook(t, `<row><c><is>`+repeat("<r/>", maxRowBytes/2)+`</is></c></row>`, nil),
		"a huge text":      rawWorkbook(t, oneRow, files{textsPart: root("sst", "<si>"+repeat("<r/>", maxRowBytes/2)+"</si>")}),
		"many styles":      rawWorkbook(t, oneRow, files{stylesPart: root("styleSheet", repeat("<xf/>", maxElements))}),
		"many worksheets":  rawWorkbook(t, oneRow, files{bookPart: tabs(repeat(firstTab, maxWorksheets+1))}),
		"many links":       rawWorkbook(t, oneRow, files{linksPart: links(repeat(firstLink, maxLinks))}),
		"far blanks":       rawWorkbook(t, repeat(`<row><c r="XFD1" t="str"><f/><v/></c></row>`, 200), nil),
		"merged many ways": rawWorkbook(t, "", merging(repeat(`<mergeCell ref="A1:A100"/>`, 100))),
		"one text in many cells": rawWorkbook(t, repeat(`<row><c t="s"><v>0</v></c></row>`, 2000),
			files{textsPart: root("sst", "<si><t>"+repeat("x", 30_000)+"</t></si>")}),
	} {
		expect(t, name, data, "sheet.large_workbook")
	}
	expect(t, "the last cell", rawWorkbook(t, `<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>`, nil), "sheet.long_row 1048576")
	expect(t, "a large picture", rawWorkbook(t, oneRow, files{"xl/media/image1.bmp": repeat("x", MaxUnpacked)}), "1:45")
	expect(t, "everything merged", rawWorkbook(t, "", files{
		sheetPart: root("worksheet", "<sheetData>"+oneRow+`</sheetData><mergeCells><mergeCell ref="A1:XFD1048576"/></mergeCells>`),
	}), "1:45")
}
