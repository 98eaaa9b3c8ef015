// Command minify makes the page's files smaller, in the form that package web serves.
package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"tractor/internal/stamp"
)

func main() {
	out := flag.String("out", "minified", "the folder for the minified page")
	flag.Parse()
	archive, err := pack(os.DirFS("page"))
	if err == nil {
		err = os.WriteFile(filepath.Join(*out, "page.zip"), archive, 0o644) //nolint:gosec // made to be published
	}
	if err != nil {
		log.Fatal(err)
	}
}

// pack returns a zip file of the page, whose comment is the stamp of its source. Each file keeps its name, so modules import each other as before.
func pack(page fs.FS) ([]byte, error) {
	source, err := stamp.Of(page)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	err = fs.WalkDir(page, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || stamp.Ignores(name) {
			return err
		}
		data, err := fs.ReadFile(page, name)
		if err != nil {
			return err
		}
		if data, err = minify(name, data); err != nil {
			return fmt.Errorf("minifying %s: %w", name, err)
		}
		file, err := archive.Create(name)
		if err == nil {
			_, err = file.Write(data)
		}
		return err
	})
	err = errors.Join(err, archive.SetComment(source), archive.Close())
	return packed.Bytes(), err
}

// oldestPhones keeps esbuild from shortening anything into syntax that they lack.
var oldestPhones = []esbuild.Engine{{Name: esbuild.EngineIOS, Version: "15"}, {Name: esbuild.EngineChrome, Version: "90"}}

func minify(name string, data []byte) ([]byte, error) {
	options := esbuild.TransformOptions{
		Sourcefile: name, Engines: oldestPhones, Charset: esbuild.CharsetUTF8,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
	}
	switch path.Ext(name) {
	case ".js":
		options.Loader, options.Format = esbuild.LoaderJS, esbuild.FormatESModule
	case ".css":
		options.Loader = esbuild.LoaderCSS
	case ".json":
		var compact bytes.Buffer
		err := json.Compact(&compact, data)
		return compact.Bytes(), err
	default:
		return data, nil
	}
	result := esbuild.Transform(string(data), options)
	// Of a style sheet that it cannot read, esbuild only warns.
	if faults := slices.Concat(result.Errors, result.Warnings); len(faults) > 0 {
		return nil, errors.New(strings.Join(esbuild.FormatMessages(faults, esbuild.FormatMessagesOptions{}), ""))
	}
	return result.Code, nil
}
