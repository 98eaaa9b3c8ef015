package notices

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

// inModule moves to a program that links one library everywhere, and another only on Windows.
func inModule(t *testing.T, extra map[string]string) {
	t.Helper()
	files := fstest.MapFS{}
	for _, some := range []map[string]string{extra, {
		"go.mod": "module app\ngo 1.26\nrequire (\nall.test/a v1.0.0\nwindows.test/w v1.0.0\n)\n" +
			"replace all.test/a => ./a\nreplace windows.test/w => ./w\n",
		"main.go":           "package main\nimport _ \"all.test/a/used\"\nfunc main() {}",
		"main_windows.go":   "package main\nimport _ \"windows.test/w\"",
		"a/go.mod":          "module all.test/a",
		"a/COPYING":         "Terms of a",
		"a/NOTICE":          "Notice of a",
		"a/used/license.go": "package used",
		"a/used/LICENSE":    "Terms of borrowed code",
		"a/unused/LICENSE":  "Terms of unused code",
		"w/go.mod":          "module windows.test/w",
		"w/w.go":            "package w",
	}} {
		for name, text := range some {
			files[name] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", files); err != nil {
		t.Fatal(err)
	}
}

func TestEachTargetGetsTheNoticesOfWhatItLinks(t *testing.T) {
	inModule(t, map[string]string{"w/LICENSE": "Terms of a"})
	for _, system := range []string{"linux", "windows"} {
		libraries, err := LinkedInto(Program{".", system, "amd64"})
		if err != nil {
			t.Fatal(err)
		}
		text := string(Text("", libraries))
		for part, want := range map[string]bool{
			"The Go Authors": true, "Terms of a": true, "Notice of a": true, "Terms of borrowed code": true,
			"Terms of unused code": false, "package used": false,
			"==== windows.test/w v1.0.0\n\n---- LICENSE is the same as COPYING of all.test/a v1.0.0": system == "windows",
		} {
			if strings.Contains(text, part) != want {
				t.Errorf("%s: has %q is %t", system, part, !want)
			}
		}
	}
}

func TestAModuleWithNoLicenceIsRefused(t *testing.T) {
	inModule(t, map[string]string{"w/AUTHORS": "Someone", "w/LICENSE": "\n"})
	if _, err := LinkedInto(Program{".", "windows", "amd64"}); err == nil || !strings.Contains(err.Error(), "windows.test/w v1.0.0 has no licence") {
		t.Errorf("got %v", err)
	}
}
