package store

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"modernc.org/sqlite"
)

func TestTheDriverKeepsItsDefaults(t *testing.T) {
	t.Parallel()
	if sqlite.FdatasyncEnabled() || sqlite.OFDLockingEnabled() || sqlite.StrictPragmasEnabled() {
		t.Errorf("fdatasync %t, OFD locks %t, strict pragmas %t",
			sqlite.FdatasyncEnabled(), sqlite.OFDLockingEnabled(), sqlite.StrictPragmasEnabled())
	}
}

func TestNoLibraryIsCompiledFromCEvenWithACompiler(t *testing.T) {
	t.Parallel()
	list := exec.Command("go", "list", "-deps", "-f", "{{if and .CgoFiles (not .Standard)}}{{.ImportPath}}{{end}}", "tractor/cmd/tractor")
	list.Env, list.Stderr = append(os.Environ(), "CGO_ENABLED=1"), os.Stderr
	if withC, err := list.Output(); err != nil || strings.TrimSpace(string(withC)) != "" {
		t.Errorf("these have C in them: %s (%v)", withC, err)
	}
}
