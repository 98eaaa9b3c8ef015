package grid

import (
	"archive/zip"
	"bytes"
	"regexp"
	"strings"

	"tractor/engine/refusal"
)

// MaxUnpacked is the most that the parts with a workbook's cells may come to.
const MaxUnpacked = 16 << 20

func errNoWorkbook() error { return refusal.Invalid("", "sheet.workbook", nil) }

func errLargeWorkbook() error {
	return refusal.Invalid("", "sheet.large_workbook", refusal.Args{"mib": MaxUnpacked >> 20, "worksheets": maxWorksheets})
}

func errOtherFormat(extension string) error {
	return refusal.Invalid("", "sheet.other_format", refusal.Args{"value": extension})
}

// errCompoundFile tells apart the two things that Excel saves in Microsoft's older container.
func errCompoundFile(data []byte) error {
	if bytes.Contains(data, []byte(strings.Join(strings.Split("EncryptedPackage", ""), "\x00"))) {
		return refusal.Invalid("", "sheet.password", nil)
	}
	return errOtherFormat(".xls")
}

var (
	// otherFormats is the spreadsheets that are also zip files, by a part that gives each away.
	otherFormats = map[string]string{"content.xml": ".ods", "index/document.iwa": ".numbers", "index.zip": ".numbers", "xl/workbook.bin": ".xlsb"}
	neededPart   = regexp.MustCompile(`^(\[content_types]\.xml|_rels/\.rels|docprops/core\.xml|xl/_rels/workbook\.xml\.rels|xl/(worksheets/)?[^/]+\.xml)$`)
)

// checkParts surveys a workbook, and packs it again without its pictures, charts and the like.
// So excelize is given nothing that was not checked.
func checkParts(data []byte) (*bytes.Buffer, *survey, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, nil, errNoWorkbook()
	}
	var packed bytes.Buffer
	var size uint64
	kept, found := zip.NewWriter(&packed), newSurvey()
	for _, part := range archive.File {
		name := strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))
		if extension, ok := otherFormats[name]; ok {
			return nil, nil, errOtherFormat(extension)
		}
		if !neededPart.MatchString(name) || name == "xl/calcchain.xml" {
			continue
		}
		// archive/zip fails a part that is longer than it claims. Parts may overlap, so their packed sizes count too.
		if size += min(max(part.UncompressedSize64, part.CompressedSize64), MaxUnpacked+1); size > MaxUnpacked {
			return nil, nil, errLargeWorkbook()
		}
		content, err := part.Open()
		if err != nil || kept.Copy(part) != nil {
			return nil, nil, errNoWorkbook()
		}
		if err := found.scan(name, content); err != nil {
			return nil, nil, err
		}
	}
	if err := found.checkSharedTexts(); err != nil {
		return nil, nil, err
	}
	return &packed, found, kept.Close()
}
