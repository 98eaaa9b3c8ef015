package main

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
)

func TestAStuckLogKeepsItsFirstLinesAndCountsTheRest(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		screen, terminal := io.Pipe()
		queue := newLogQueue(terminal)
		fmt.Fprintln(queue, "first")
		synctest.Wait()
		line := strings.Repeat("x", 999) + "\n"
		kept := logBacklog / len(line)
		for range kept + 40 {
			fmt.Fprint(queue, line)
		}
		fmt.Fprintln(queue, "short enough to fit")

		shown := make(chan []byte)
		go func() { shown <- must(io.ReadAll(screen)) }()
		synctest.Wait()
		fmt.Fprintln(queue, "last")
		queue.close()
		terminal.Close()
		rest, ok := strings.CutPrefix(string(<-shown), "first\n"+strings.Repeat(line, kept))
		if !ok || strings.Count(rest, "\n") != 2 || !strings.Contains(rest, "dropped") || !strings.HasSuffix(rest, " lines=41\nlast\n") {
			t.Errorf("the first lines were kept: %t, and after them came %.300q", ok, rest)
		}
	})
}
