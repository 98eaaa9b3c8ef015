package grid

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/net/html/charset"
)

const (
	maxWorksheets = 200
	// maxElements is for all but the rows, which excelize reads one at a time.
	maxElements = 200_000
	maxLinks    = 1000
	maxDepth    = 100
	// maxSharedBytes counts a shared text once for each cell that shows it, as excelize copies it for each.
	maxSharedBytes = 32 << 20
)

// survey is one pass over a workbook's XML, for three gaps in excelize. It reads a damaged
// worksheet short without saying so, a few kilobytes can cost it gigabytes of memory,
// and it tells of merged cells and formulas only by loading a whole worksheet.
type survey struct {
	elements, sheets, linkCount int
	// textBytes and textUses are by the index of a shared text.
	textBytes, textUses map[int]int
}

// part is what a worksheet has that its rows do not show, or the links that a part of links holds.
type part struct {
	missing bool
	links   []link
	// blankStyles is set if a cell has s="", for which excelize would drop it.
	blankStyles bool
	merged      []string
	// unsaved is the first cell whose formula has no result, and zero the first whose result is 0.
	unsaved, zero string
	// calculated is set if any formula has another result.
	calculated  bool
	row, column int
}

// link is a relationship. Its kind is the last word of its type.
type link struct{ id, kind, target string }

func (l link) from(folder string) string {
	if absolute, ok := strings.CutPrefix(l.target, "/"); ok {
		return absolute
	}
	return path.Join(folder, l.target)
}

// target is the part that the first link of a kind leads to, or else the usual one.
func (p *part) target(kind, folder, usual string) string {
	for _, l := range p.links {
		if l.kind == kind {
			return l.from(folder)
		}
	}
	return path.Join(folder, usual)
}

func newSurvey() *survey {
	return &survey{textBytes: map[int]int{}, textUses: map[int]int{}}
}

func (s *survey) scan(p *part, content io.Reader) error {
	source := &io.LimitedReader{R: content}
	decoder := xml.NewDecoder(source)
	decoder.CharsetReader = charset.NewReaderLabel
	var open []string
	var textStart int64
	for texts := 0; ; {
		// The limit is for one tag, or for all of a cell or a shared text.
		if len(open) < 2 || open[1] != "si" {
			source.N, textStart = maxRowBytes, decoder.InputOffset()
		}
		token, err := decoder.Token()
		switch element := token.(type) {
		case xml.StartElement:
			if len(open) < 2 || open[1] != "sheetData" {
				s.elements++
			}
			if element.Name.Local == "c" {
				err = s.cell(p, decoder, element)
			} else {
				open, err = append(open, element.Name.Local), s.element(p, element)
			}
		case xml.EndElement:
			if open = open[:len(open)-1]; len(open) == 1 && element.Name.Local == "si" {
				s.textBytes[texts] = max(s.textBytes[texts], int(decoder.InputOffset()-textStart))
				texts++
			}
		}
		switch {
		case source.N == 0 || len(open) > maxDepth || s.elements > maxElements || s.sheets > maxWorksheets || s.linkCount > maxLinks ||
			len(p.merged) > maxElements || len(s.textUses) > maxElements:
			return errLargeWorkbook()
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return errNoWorkbook()
		}
	}
}

// errOrder is for a row or a cell that excelize would put in another's place.
var errOrder = errors.New("out of order")

func (s *survey) element(p *part, element xml.StartElement) error {
	switch element.Name.Local {
	case "row":
		number, err := strconv.Atoi(cmp.Or(attribute(element, "r"), strconv.Itoa(p.row+1)))
		if err != nil || number <= p.row {
			return errOrder
		}
		p.row, p.column = number, 0
	case "mergeCell":
		p.merged = append(p.merged, attribute(element, "ref"))
	case "sheet":
		s.sheets++
	case "Relationship":
		s.linkCount++
		kind := path.Base(cmp.Or(attribute(element, "Type"), "worksheet"))
		p.links = append(p.links, link{attribute(element, "Id"), kind, partKey(attribute(element, "Target"))})
	}
	return nil
}

func attribute(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

func (s *survey) cell(p *part, decoder *xml.Decoder, element xml.StartElement) (err error) {
	var cell struct {
		Name    string    `xml:"r,attr"`
		Type    string    `xml:"t,attr"`
		Style   *string   `xml:"s,attr"`
		Formula *struct{} `xml:"f"`
		Value   *string   `xml:"v"`
	}
	if err := decoder.DecodeElement(&cell, &element); err != nil {
		return err
	}
	column := p.column + 1
	if cell.Name != "" {
		column, _, err = excelize.CellNameToCoordinates(cell.Name)
	}
	if err != nil || column <= p.column || column > excelize.MaxColumns {
		return errOrder
	}
	p.column = column
	// excelize drops a cell whose style is not a number.
	if cell.Style != nil && strings.TrimSpace(*cell.Style) == "" {
		p.blankStyles = true
	} else if cell.Style != nil {
		if _, err := strconv.Atoi(*cell.Style); err != nil {
			return err
		}
	}
	switch {
	case cell.Type == "s" && cell.Value != nil && *cell.Value != "":
		index, err := strconv.Atoi(strings.TrimSpace(*cell.Value))
		s.textUses[index]++
		return err
	case cell.Formula == nil || cell.Type == "inlineStr":
	case cell.Value == nil || *cell.Value == "" && cell.Type != "str":
		p.unsaved = cmp.Or(p.unsaved, ColumnName(column-1)+strconv.Itoa(p.row))
	case *cell.Value == "0":
		p.zero = cmp.Or(p.zero, ColumnName(column-1)+strconv.Itoa(p.row))
	default:
		p.calculated = true
	}
	return nil
}

func (s *survey) checkSharedTexts() error {
	var total int64
	for index, uses := range s.textUses {
		if s.textBytes[index] == 0 {
			return errNoWorkbook()
		}
		if total += int64(uses) * int64(s.textBytes[index]); total > maxSharedBytes {
			return errLargeWorkbook()
		}
	}
	return nil
}
