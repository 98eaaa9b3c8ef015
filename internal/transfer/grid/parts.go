package grid

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"golang.org/x/net/html/charset"

	"tractor/engine/refusal"
)

const (
	// MaxUnpacked is the most that a workbook's parts may come to.
	MaxUnpacked = 16 << 20
	// maxElements is for all but the rows, which are read one at a time.
	maxElements = 200_000
	maxDepth    = 100
)

func errLargeWorkbook() error {
	return refusal.Invalid("", "sheet.large_workbook", refusal.Args{"mib": MaxUnpacked >> 20})
}

// checkParts covers two gaps in excelize. It ends a damaged worksheet early
// without saying so, and a few kilobytes of XML can cost it gigabytes of memory.
func checkParts(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return errNoWorkbook()
	}
	var size uint64
	elements := 0
	for _, part := range archive.File {
		if size += min(part.UncompressedSize64, MaxUnpacked+1); size > MaxUnpacked {
			return errLargeWorkbook()
		}
		content, err := part.Open()
		if err != nil {
			return errNoWorkbook()
		}
		switch err := scan(content, &elements); {
		case errors.Is(err, errCostly):
			return errLargeWorkbook()
		case err != nil && strings.HasSuffix(part.Name, ".xml"):
			return errNoWorkbook()
		}
	}
	return nil
}

var errCostly = errors.New("too costly to parse")

// scan reads through one part, and adds to a count of the elements outside its rows.
func scan(content io.Reader, elements *int) error {
	source := &io.LimitedReader{R: content}
	decoder := xml.NewDecoder(source)
	decoder.CharsetReader = charset.NewReaderLabel
	// whole is the depth of the open element that excelize holds all of: a cell or a shared text.
	depth, whole, inRows, values := 0, 0, false, 0
	for {
		if whole == 0 {
			source.N = maxRowBytes
		}
		token, err := decoder.Token()
		switch element := token.(type) {
		case xml.StartElement:
			depth++
			switch name := element.Name.Local; {
			case name == "sheetData" && depth == 2:
				inRows = true
			case name == "row" && whole == 0:
				values = 0
			case name == "v" || name == "is":
				values++
			case (name == "c" || name == "si") && whole == 0:
				whole = depth
			}
			if !inRows {
				*elements++
			}
		case xml.EndElement:
			if depth == whole {
				whole = 0
			}
			depth--
			inRows = inRows && depth > 1
		}
		switch {
		case source.N == 0 || depth > maxDepth || *elements > maxElements || inRows && values > maxColumns:
			return errCostly
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
	}
}
