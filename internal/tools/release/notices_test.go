package main

import (
	"strings"
	"testing"
)

// CI builds only its own system's archive, so this is what finds a module with no licence on another system.
func TestEveryTargetHasItsNotices(t *testing.T) {
	t.Chdir("../../..")
	for _, target := range targets {
		system, processor, _ := strings.Cut(target, "/")
		text, err := noticesFor(system, processor)
		if err != nil {
			t.Fatalf("%s: %v", target, err)
		}
		for _, part := range []string{"wasm_exec.js\n\n---- LICENSE\n", "==== modernc.org/sqlite v", "==== swagger-ui-dist "} {
			if !strings.Contains(string(text), part) {
				t.Errorf("%s lacks %q", target, part)
			}
		}
	}
}
