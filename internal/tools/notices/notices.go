// Package notices gathers the licences and notices of the libraries that Tractor ships.
package notices

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Explorer is where the explorer's notices are kept, from the root of the module.
const Explorer = "web/explorer/notices.txt"

// Library is one library, with the texts that must travel with it.
type Library struct {
	// Name includes the version.
	Name  string
	Files []File
}

// File is a licence or a notice, named by its path within its library.
type File struct{ Name, Text string }

var (
	licenceName = regexp.MustCompile(`(?i)^((un|mit-)?licen[cs]e|copying)`)
	// Some licences refer to a NOTICE, or to AUTHORS for their copyright holders.
	noticeName = regexp.MustCompile(`(?i)^(notice|copyright|patents|authors)`)
	sourceName = regexp.MustCompile(`\.(go|[cm]?js|ts|json)$`)
)

// Add reads the licences and notices in one folder of the library.
func (l *Library) Add(files fs.FS, folder string) error {
	entries, err := fs.ReadDir(files, folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		isKept := licenceName.MatchString(entry.Name()) || noticeName.MatchString(entry.Name()) || path.Base(folder) == "LICENSES"
		switch {
		case entry.IsDir() && entry.Name() == "LICENSES":
			err = l.Add(files, name)
		case !entry.IsDir() && isKept && !sourceName.MatchString(name):
			err = l.AddFile(files, name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// AddFile reads one file, unless the library has it already or it is empty.
func (l *Library) AddFile(files fs.FS, name string) error {
	if slices.ContainsFunc(l.Files, func(f File) bool { return f.Name == name }) {
		return nil
	}
	data, err := fs.ReadFile(files, name)
	if len(bytes.TrimSpace(data)) > 0 {
		l.Files = append(l.Files, File{name, strings.Trim(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n")})
	}
	return err
}

// HasLicence says whether the library has a licence of its own, and not just one for a part of it.
func (l *Library) HasLicence() bool {
	return slices.ContainsFunc(l.Files, func(f File) bool { return licenceName.MatchString(f.Name) })
}

// Text sets the libraries out under a preface. A text that several of them share is given once.
func Text(preface string, libraries []Library) []byte {
	text := []byte(preface + "\n")
	firstAt := map[string]string{}
	for _, library := range libraries {
		text = fmt.Appendf(text, "\n==== %s\n", library.Name)
		for _, file := range library.Files {
			if at, ok := firstAt[file.Text]; ok {
				text = fmt.Appendf(text, "\n---- %s is the same as %s, above.\n", file.Name, at)
				continue
			}
			firstAt[file.Text] = file.Name + " of " + library.Name
			text = fmt.Appendf(text, "\n---- %s\n\n%s\n", file.Name, file.Text)
		}
	}
	return text
}
