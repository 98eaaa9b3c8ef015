package main

import (
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"

	"tractor/internal/stamp"
)

func TestFilesShrinkOnlyIntoWhatTheOldestPhonesRead(t *testing.T) {
	for _, c := range []struct{ name, source, want string }{
		{"a.js", "// A note.\nimport './dom.js';\ndocument.title = '升级';", `import"./dom.js";document.title="升级";`},
		{"a.css", "@media (width >= 600px) {\n  p { margin: 0px }\n}", "@media(min-width:600px){p{margin:0}}"},
		{"a.json", "{\n  \"a b\": \"<升级>\"\n}", `{"a b":"<升级>"}`},
		{"a.html", "<p>  {build}</p>", "<p>  {build}</p>"},
	} {
		if got, err := minify(c.name, []byte(c.source)); err != nil || strings.TrimSpace(string(got)) != c.want {
			t.Errorf("%s becomes %s, %v", c.name, got, err)
		}
	}
}

func TestAFileThatCannotBeReadIsNamed(t *testing.T) {
	for _, name := range []string{"lib/a.js", "a.css", "locales/a.json"} {
		if _, err := pack(fstest.MapFS{name: {Data: []byte("p { (")}}); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

// The server compares the stamp with that of its embedded page, which has no such files.
func TestAnEditorsHiddenFilesAreNoPartOfThePage(t *testing.T) {
	page := fstest.MapFS{"app.js": {Data: []byte("start()")}}
	want, _ := stamp.Of(page)
	for _, name := range []string{".DS_Store", "lib/.#dom.js", "_old/app.js"} {
		page[name] = &fstest.MapFile{Data: []byte("(")}
	}
	if archive, err := pack(page); err != nil || !strings.HasSuffix(string(archive), want) {
		t.Errorf("the archive is %q, %v", archive, err)
	}
}

func TestTheServerDoesNotLinkEsbuild(t *testing.T) {
	linked, err := exec.Command("go", "list", "-deps", "tractor/cmd/tractor").Output()
	if err != nil || strings.Contains(string(linked), "esbuild") {
		t.Errorf("go list gives %v:\n%s", err, linked)
	}
}
