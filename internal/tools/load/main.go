// Load measures the server against its speed and memory targets. It starts the
// server itself, on loopback with a scratch database, and talks to nothing else.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"
)

const (
	maxRuns = 25
	maxSpan = time.Minute
	// setupAllowance is how long a run may take beyond its timed parts before it counts as hung.
	setupAllowance = 3 * time.Minute
)

// bench is what a measurement works with.
type bench struct {
	bin, dir string
	runs     int
	span     time.Duration
}

type measurement struct {
	name string
	take func(context.Context, bench) ([]result, error)
}

var measurements = []measurement{
	{"read", served(measureRead)},
	{"ruling", served(measureRuling)},
	{"record", served(measureRecord)},
	{"long", served(measureLong)},
	{"replay", served(measureReplay)},
	{"bulk", measureBulk},
	{"answers", measureAnswers},
	{"live", measureLive},
	{"start", measureStart},
}

func main() {
	var b bench
	flag.StringVar(&b.bin, "bin", "", "the tractor binary (default: build it)")
	flag.StringVar(&b.dir, "dir", "", "where the scratch databases go (default: the temporary directory)")
	flag.IntVar(&b.runs, "runs", 5, "runs to take the median of")
	flag.DurationVar(&b.span, "for", 2*time.Second, "the length of a timed run")
	only := flag.String("only", "", "one of read, ruling, record, long, replay, bulk, answers, live and start")
	flag.Parse()

	chosen := slices.DeleteFunc(measurements, func(m measurement) bool { return *only != "" && m.name != *only })
	switch {
	case flag.NArg() > 0:
		exit(2, errors.New("there are no arguments, only flags"))
	case len(chosen) == 0:
		exit(2, fmt.Errorf("no measurement is called %q", *only))
	case b.runs < 1 || b.runs > maxRuns:
		exit(2, fmt.Errorf("-runs must be from 1 to %d", maxRuns))
	case b.span < writeInterval || b.span > maxSpan:
		exit(2, fmt.Errorf("-for must be from %v to %v", writeInterval, maxSpan))
	}
	if err := run(b, chosen); err != nil {
		exit(1, err)
	}
}

func exit(code int, err error) {
	fmt.Fprintln(os.Stderr, "load:", err)
	os.Exit(code)
}

func run(b bench, chosen []measurement) (err error) {
	// Catching SIGPIPE too means that piping the table to head leaves nothing behind.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGPIPE)
	defer stop()
	if b.dir, err = os.MkdirTemp(b.dir, "tractor-load-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.dir)) }()
	if b.bin == "" {
		if b.bin, err = build(ctx, b.dir); err != nil {
			return err
		}
	}

	printHeading()
	for _, m := range chosen {
		bounded, cancel := context.WithTimeout(ctx, time.Duration(b.runs)*(2*b.span+setupAllowance))
		results, failure := m.take(bounded, b)
		cancel()
		if ctx.Err() != nil {
			return errors.Join(err, context.Cause(ctx))
		}
		if failure != nil {
			printFailure(m.name)
			err = errors.Join(err, fmt.Errorf("%s: %w", m.name, failure))
			continue
		}
		for _, r := range results {
			r.print(m.name)
			if r.missed() {
				err = errors.Join(err, fmt.Errorf("%s: missed the target for %s", m.name, r.what))
			}
		}
	}
	return err
}
