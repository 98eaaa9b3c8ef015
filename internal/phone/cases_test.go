package main_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// The files are named after -args, by their absolute paths.
func TestTheWebAssemblyBuildAnswersConformanceCasesAsTheServerDoes(t *testing.T) {
	if flag.NArg() == 0 {
		t.Skip("no files of cases were named")
	}
	engine, s := startWasm(t), newSite(t)
	for _, file := range flag.Args() {
		t.Run(filepath.Base(file), func(t *testing.T) {
			playCases(&twins{phone: &phone{site: s, engine: engine}, t: t, answered: map[string]bool{}}, file)
		})
	}
}

// conformanceCase is a question for the referee, or a game. What it expects is for the server's own check.
type conformanceCase struct {
	Ask     string
	Request json.RawMessage
	Create  object
	Steps   []struct {
		Do, Question string
		N            int
		Body         json.RawMessage
	}
}

func playCases(w *twins, file string) {
	for number, line := range slices.Collect(bytes.Lines(must(os.ReadFile(file)))) {
		// The cases take turns at each language, and at one long queue or fresh snapshots.
		w.languages, w.fresh = everyLanguage[number%2:][:1], number%4 >= 2
		c := decoded[conformanceCase](line)
		if c.Ask != "" {
			w.both("", request{"POST", "/referee/" + c.Ask, string(c.Request)})
			continue
		}
		if !w.start(c.Create).ok() {
			continue
		}
		for _, step := range c.Steps {
			round := fmt.Sprint("/rounds/", step.N)
			route, known := map[string][2]string{
				"round": {"POST", "/rounds"}, "preview": {"POST", "/rounds/preview"}, "correct": {"PUT", round}, "undo": {"DELETE", round},
				"change": {"POST", "/changes"}, "finish": {"POST", "/finish"}, "reopen": {"POST", "/reopen"},
				"note": {"PATCH", "/progress"}, "ask": {"POST", "/referee/" + step.Question},
			}[step.Do]
			switch {
			case known:
				w.ask(request{route[0], route[1], string(step.Body)})
			case step.Do == "continue":
				w.again(true)
			default:
				w.t.Fatalf("there is no step %q", step.Do)
			}
		}
		w.ask(get("/standings"))
	}
}
