package main

import (
	"archive/zip"
	"bytes"
	"io"
	"net/http"
	"path/filepath"
	"testing"

	"tractor/internal/tools/sample"
)

func TestALongWorkbookNeedsNoTemporaryFolder(t *testing.T) {
	t.Parallel()
	const rounds = 20_000
	folder := t.TempDir()
	p := serve(t, []string{"TMPDIR=" + filepath.Join(folder, "missing")}, "--db", filepath.Join(folder, "tractor.db"))
	g := p.call(t, 201, "POST", "/groups", "", string(must(sample.Long(rounds/1000, 1000, 0))))
	request := must(http.NewRequest(http.MethodGet, p.url+"/api/v1/groups/"+g.GroupID+"/rounds.xlsx", nil))
	request.Header.Set("Authorization", "Bearer "+g.Keys.Owner)
	response := must(http.DefaultClient.Do(request))
	defer response.Body.Close()
	data := must(io.ReadAll(response.Body))
	if response.StatusCode != http.StatusOK {
		t.Fatalf("%s", data)
	}
	sheet := must(must(zip.NewReader(bytes.NewReader(data), int64(len(data)))).Open("xl/worksheets/sheet1.xml"))
	if rows := bytes.Count(must(io.ReadAll(sheet)), []byte("<row ")); rows != 1+rounds {
		t.Errorf("the workbook has %d rows", rows)
	}
	if left := must(filepath.Glob(filepath.Join(folder, "*.scratch", "*"))); left != nil {
		t.Errorf("%v were left", left)
	}
}
