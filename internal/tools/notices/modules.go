package notices

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Program is a main package, as it is built for one target.
type Program struct{ Package, System, Processor string }

// listed is a package as go list describes it. The standard library has no Module.
type listed struct {
	Dir    string
	Module *struct {
		Path, Version, Dir string
		Main               bool
	}
}

// LinkedInto returns Go itself and each module that the programs link. It fails if one of them has no licence.
func LinkedInto(programs ...Program) ([]Library, error) {
	settings, err := goCommand(nil, "env", "GOROOT", "GOVERSION")
	if err != nil {
		return nil, err
	}
	goRoot, goVersion, _ := strings.Cut(strings.TrimSpace(string(settings)), "\n")
	found := map[string]*Library{}
	for _, program := range programs {
		packages, err := program.packages()
		if err != nil {
			return nil, err
		}
		for _, p := range packages {
			name, root := "Go "+goVersion+": the runtime, the standard library and wasm_exec.js", goRoot
			if p.Module != nil {
				if p.Module.Main {
					continue
				}
				name, root = p.Module.Path+" "+p.Module.Version, p.Module.Dir
			}
			if found[name] == nil {
				found[name] = &Library{Name: name}
			}
			if err := found[name].addUpTo(root, p.Dir); err != nil {
				return nil, err
			}
		}
	}
	var libraries []Library
	for _, name := range slices.Sorted(maps.Keys(found)) {
		if !found[name].HasLicence() {
			return nil, fmt.Errorf("%s has no licence file, so it cannot be shipped", name)
		}
		libraries = append(libraries, *found[name])
	}
	return libraries, nil
}

// addUpTo reads each folder from the root to a package, since borrowed code keeps its licence beside it.
func (l *Library) addUpTo(root, packageFolder string) error {
	within, err := filepath.Rel(root, packageFolder)
	if err != nil {
		return err
	}
	folder := "."
	for step := range strings.SplitSeq("./"+filepath.ToSlash(within), "/") {
		folder = path.Join(folder, step)
		if err := l.Add(os.DirFS(root), folder); err != nil {
			return err
		}
	}
	return nil
}

func (p Program) packages() (packages []listed, err error) {
	target := []string{"CGO_ENABLED=0", "GOOS=" + p.System, "GOARCH=" + p.Processor}
	output, err := goCommand(target, "list", "-deps", "-json=Dir,Module", p.Package)
	for decoder := json.NewDecoder(bytes.NewReader(output)); err == nil && decoder.More(); {
		var next listed
		err = decoder.Decode(&next)
		packages = append(packages, next)
	}
	return packages, err
}

func goCommand(environment []string, arguments ...string) ([]byte, error) {
	command := exec.Command("go", arguments...) //nolint:gosec // our own arguments
	command.Env, command.Stderr = append(os.Environ(), environment...), os.Stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w", arguments[0], err)
	}
	return output, nil
}
