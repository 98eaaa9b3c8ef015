package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"

	"tractor/internal/tools/notices"
)

// install runs none of the packages' scripts: they are only read, and one of them would report the install.
func install(folder string, packages ...string) error {
	arguments := []string{"install", "--prefix", folder, "--before", dayAfter, "--ignore-scripts", "--legacy-peer-deps",
		"--omit=optional", "--no-audit", "--no-fund", "--loglevel=error"}
	npm := exec.Command("npm", append(arguments, packages...)...) //nolint:gosec // our own arguments
	npm.Stderr = os.Stderr
	if err := npm.Run(); err != nil {
		return fmt.Errorf("npm install: %w", err)
	}
	return nil
}

// installed returns every package that npm installed, with Swagger UI first.
func installed(files fs.FS) (libraries []notices.Library, err error) {
	var lock struct{ Packages map[string]struct{} }
	if err := readJSON(files, "node_modules/.package-lock.json", &lock); err != nil {
		return nil, err
	}
	for _, folder := range append([]string{dist}, slices.Sorted(maps.Keys(lock.Packages))...) {
		library, err := readPackage(files, folder)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", folder, err)
		}
		if !slices.ContainsFunc(libraries, func(l notices.Library) bool { return l.Name == library.Name }) {
			libraries = append(libraries, library)
		}
	}
	return libraries, nil
}

func readPackage(all fs.FS, folder string) (library notices.Library, err error) {
	files, err := fs.Sub(all, folder)
	if err != nil {
		return library, err
	}
	var manifest struct {
		Name, Version string
		terms
	}
	if err := readJSON(files, "package.json", &manifest); err != nil {
		return library, err
	}
	library.Name = manifest.Name + " " + manifest.Version
	if err := library.Add(files, "."); err != nil {
		return library, err
	}
	if folder == dist {
		err = library.AddFile(files, bundle+".LICENSE.txt")
	} else if !library.HasLicence() {
		var declared string
		declared, err = manifest.text()
		library.Files = append(library.Files, notices.File{Name: "package.json", Text: declared})
	}
	return library, err
}

// terms is what a package declares about itself. Each field may be text, an object or a list.
type terms struct {
	License  any `json:"license,omitempty"`
	Licenses any `json:"licenses,omitempty"`
	Author   any `json:"author,omitempty"`
}

func (t terms) text() (string, error) {
	if t.License == nil && t.Licenses == nil {
		return "", errors.New("the package neither has a licence file nor declares a licence")
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(t)
	return "The package has no licence file. It declares: " + strings.TrimSpace(text.String()), err
}

func readJSON(files fs.FS, name string, into any) error {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}
