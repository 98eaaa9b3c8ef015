package grid

import (
	"archive/zip"
	"bytes"
	"cmp"
	"io"
	"path"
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

// otherFormats is the spreadsheets that are also zip files, by a part that gives each away.
var otherFormats = map[string]string{"content.xml": ".ods", "index/document.iwa": ".numbers", "index.zip": ".numbers", "xl/workbook.bin": ".xlsb"}

// packer surveys the parts of a workbook that hold its cells, and packs them again without the pictures, charts and the like.
// So excelize is given nothing that was not checked.
type packer struct {
	*survey
	files map[string]*zip.File
	kept  *zip.Writer
	size  uint64
	err   error
}

func partKey(name string) string { return strings.ToLower(strings.ReplaceAll(name, `\`, "/")) }

// checkParts follows a workbook's links to its parts. It also returns the worksheets, by the ids of their links.
func checkParts(data []byte) (packed *bytes.Buffer, parts map[string]*part, err error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, nil, errNoWorkbook()
	}
	packed = &bytes.Buffer{}
	p := &packer{survey: newSurvey(), files: map[string]*zip.File{}, kept: zip.NewWriter(packed)}
	for _, file := range archive.File {
		if extension, ok := otherFormats[partKey(file.Name)]; ok {
			return nil, nil, errOtherFormat(extension)
		}
		p.files[partKey(file.Name)] = file
	}
	p.keep("[content_types].xml", "")
	p.keep("docprops/core.xml", "")
	book := p.keep("_rels/.rels", "").target("officeDocument", "", "")
	folder := path.Dir(book)
	p.keep(book, "")
	links := p.keep(path.Join(folder, "_rels", path.Base(book)+".rels"), "")
	// excelize follows no link to these two, and looks only where Excel puts them.
	p.keep(links.target("styles", folder, "styles.xml"), "xl/styles.xml")
	p.keep(links.target("sharedStrings", folder, "sharedstrings.xml"), "xl/sharedStrings.xml")
	parts = map[string]*part{}
	for _, link := range links.links {
		if parts[link.id] = nil; link.kind == "worksheet" {
			parts[link.id] = p.keep(link.from(folder), "")
		}
	}
	if err := cmp.Or(p.err, p.checkSharedTexts()); err != nil {
		return nil, nil, err
	}
	return packed, parts, p.kept.Close()
}

var blankStyle = regexp.MustCompile(`(<(?:\w+:)?c\s(?:[^>]*?\s)?)s\s*=\s*(?:"\s*"|'\s*')`)

// keep surveys a part and packs it, under another name if one is given. A part is kept once, and is missing after that.
func (p *packer) keep(name, as string) *part {
	file, found := p.files[name], &part{}
	if found.missing = file == nil || p.err != nil; found.missing {
		return found
	}
	delete(p.files, name)
	// archive/zip fails a part that is longer than it claims. Parts may overlap, so their packed sizes count too.
	if p.size += min(max(file.UncompressedSize64, file.CompressedSize64), MaxUnpacked+1); p.size > MaxUnpacked {
		p.err = errLargeWorkbook()
		return found
	}
	content, err := unpack(file)
	if err != nil {
		p.err = errNoWorkbook()
		return found
	}
	if p.err = p.scan(found, bytes.NewReader(content)); p.err != nil {
		return found
	}
	if found.blankStyles {
		content = blankStyle.ReplaceAll(content, []byte("$1"))
	}
	to, err := p.kept.CreateHeader(&zip.FileHeader{Name: cmp.Or(as, file.Name), Method: zip.Store})
	if err == nil {
		_, err = to.Write(content)
	}
	p.err = err
	return found
}

func unpack(file *zip.File) ([]byte, error) {
	content, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close() //nolint:errcheck // it was only read
	return io.ReadAll(content)
}
