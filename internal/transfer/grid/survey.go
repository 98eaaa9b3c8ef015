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
	parts map[string]*part
	// links is the name of the part for each of the workbook's relationship IDs.
	links                       map[string]string
	elements, sheets, linkCount int
	// textBytes and textUses are by the index of a shared text.
	textBytes, textUses map[int]int
}

// part is what a worksheet has that its rows do not show.
type part struct {
	merged []string
	// unsaved is the first cell whose formula has no result, and zero the first whose result is 0.
	unsaved, zero string
	// calculated is set if any formula has another result.
	calculated  bool
	row, column int
}

func newSurvey() *survey {
	return &survey{parts: map[string]*part{}, links: map[string]string{}, textBytes: map[int]int{}, textUses: map[int]int{}}
}

func (s *survey) scan(name string, content io.Reader) error {
	p, source := &part{}, &io.LimitedReader{R: content}
	s.parts[name] = p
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
				open, err = append(open, element.Name.Local), s.element(name, p, element)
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

func (s *survey) element(name string, p *part, element xml.StartElement) error {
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
		if s.linkCount++; name == "xl/_rels/workbook.xml.rels" {
			target := strings.ToLower(strings.ReplaceAll(attribute(element, "Target"), `\`, "/"))
			s.links[attribute(element, "Id")] = path.Join("xl", strings.TrimPrefix(target, "/xl/"))
		}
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
		Style   int       `xml:"s,attr"` // excelize drops a cell whose style is not a number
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
