package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tractor/engine/game"
	"tractor/internal/tools/sample"
)

const (
	maxArchive  = 32 << 20
	mostStreams = 10_000
	// probeInterval is how often another group writes and reads meanwhile.
	probeInterval = 20 * time.Millisecond
)

// job is some heavy requests, with what they may cost: another group's p99 in ms, and the server's memory in MB.
// A wait of 0 is reported, but has no target.
type job struct {
	what         string
	wait, memory float64
	run          func(context.Context, *client) error
}

// measureBulk runs each job once, since each takes many seconds and is timed hundreds of times meanwhile.
// Each gets a fresh server on the same file, so that its peak memory is its own.
func measureBulk(ctx context.Context, b bench) (results []result, err error) {
	jobs, err := bulkJobs()
	for i := 0; i < len(jobs) && err == nil; i++ {
		err = b.serve(ctx, filepath.Join(b.dir, "bulk.db"), func(s *server) error {
			began := time.Now()
			waits, err := s.probeDuring(ctx, jobs[i].run)
			if err != nil {
				return fmt.Errorf("%s: %w", jobs[i].what, err)
			}
			detail := fmt.Sprintf("%d requests in %.1f s; the slowest took %.0f ms", len(waits), time.Since(began).Seconds(), slices.Max(waits))
			peak, err := s.appendMemory(nil, residentPeak)
			results = append(results,
				result{what: "p99 of another group during " + jobs[i].what, unit: "ms", runs: []float64{p99(waits)}, bound: under, target: jobs[i].wait, detail: detail},
				result{what: "peak memory for that", unit: "MB", runs: peak, bound: under, target: jobs[i].memory})
			return err
		})
	}
	return results, err
}

func bulkJobs() ([]job, error) {
	usual, err := filling(sample.Group)
	long, longErr := filling(func(games int) ([]byte, error) {
		return sample.Long(games, game.MaxRounds, game.MaxEvents-game.MaxRounds-1)
	})
	sheet := sample.Sheet(249, game.MaxRounds)
	// The first jobs make the groups that the others read.
	var large, longest group
	times := func(count int, calls func() []call) func(context.Context, *client) error {
		return func(ctx context.Context, c *client) error {
			all := slices.Repeat(calls(), count)
			return together(ctx, len(all), func(ctx context.Context, i int) error { return c.do(ctx, all[i]) })
		}
	}
	exports := func(tails ...string) func() []call {
		return func() (calls []call) {
			for _, tail := range tails {
				calls = append(calls, large.get(tail))
			}
			return calls
		}
	}
	twelve := times(1, func() []call {
		return slices.Concat(hollowFiles(), exports("/export", "/export", "/rounds.csv", "/rounds.xlsx", "/standings.xlsx")(),
			[]call{upload(usual, http.StatusCreated), upload(long, http.StatusCreated)})
	})
	return []job{
		{"the import of a 32 MiB group", 250, 250, func(ctx context.Context, c *client) (err error) {
			large, err = importGroup(ctx, c, usual)
			return err
		}},
		{"the import of a sheet of 249,000 rounds", 250, 250, times(1, func() []call { return []call{large.importSheet(sheet)} })},
		{"the import of 32 MiB of the longest games", 250, 250, func(ctx context.Context, c *client) (err error) {
			longest, err = importGroup(ctx, c, long)
			return err
		}},
		{"five 32 MiB files made to exhaust memory", 250, 250, times(1, hollowFiles)},
		{"a workbook of that group's 390,000 rounds", 250, 250, times(1, exports("/rounds.xlsx"))},
		{"eight exports of it", 250, 500, times(2, exports("/export", "/export", "/rounds.csv", "/standings.csv"))},
		{"twelve such imports and exports at once", 0, 500, twelve},
		{"the same beside 10,000 live phones and a full cache", 0, 1000, func(ctx context.Context, c *client) error {
			return whileFull(ctx, c, longest, twelve)
		}},
		{"the deletion of that group", 250, 250, times(1, func() []call {
			return []call{{method: http.MethodDelete, path: large.get("?confirm=" + large.ID).path, key: large.Keys.Owner, want: http.StatusNoContent}}
		})},
	}, errors.Join(err, longErr)
}

// whileFull does work while the server holds as many streams as it accepts, and a group's games.
func whileFull(ctx context.Context, c *client, cached group, work func(context.Context, *client) error) error {
	ctx, hangUp := context.WithCancel(ctx) // closes every stream
	defer hangUp()
	for range mostStreams / phonesATable {
		tables, err := openTables(ctx, c, 1, 1)
		for phone := 0; phone < phonesATable && err == nil; phone++ {
			// Viewers alone cannot fill a server.
			_, err = c.listen(ctx, tables[0].GroupID, tables[0].Keys.Scorer)
		}
		if err != nil {
			return err
		}
	}
	if _, err := cached.readEach(ctx, c); err != nil {
		return err
	}
	return work(ctx, c)
}

func upload(archive string, want int) call {
	return call{path: "/api/v1/groups", body: archive, want: want}
}

// filling is an export with about as many games as an import takes.
func filling(export func(games int) ([]byte, error)) (string, error) {
	const tried = 20
	few, err := export(tried)
	if err != nil {
		return "", err
	}
	most, err := export(tried * maxArchive / len(few) * 99 / 100)
	return string(most), err
}

func hollowFiles() (calls []call) {
	const plays = `{"event":{"round":{"tracked":{"deal":{"plays":[`
	// This one keeps within every count, so it is decoded.
	event := plays + strings.Repeat("{},", 4999) + "{}]}}}}}"
	files := []string{`{"format":"tractor-group","version":1,"games":[` +
		strings.Repeat(`{"log":[`+strings.Repeat(event+",", 298)+event+"]},", 7) + "{}]}"}
	for _, beginning := range []string{`"games":[{"log":[`, `"games":[`, `"roster":[`, `"games":[{"log":[` + plays} {
		files = append(files, sample.Hollow(beginning, maxArchive-200))
	}
	for _, file := range files {
		calls = append(calls, upload(file, http.StatusUnprocessableEntity))
	}
	return calls
}

// probeDuring times another group's writes, and its reads of the file, in milliseconds. Each is timed from
// when it was due, so that one long wait counts for every request that it would have held up.
func (s *server) probeDuring(ctx context.Context, work func(context.Context, *client) error) (waits []float64, err error) {
	c, heavy := s.connect(1), s.connect(mostStreams+32)
	done := make(chan struct{})
	var t *table
	err = together(ctx, 2, func(ctx context.Context, worker int) error {
		if worker == 0 {
			defer close(done)
			return work(ctx, heavy)
		}
		for due := time.Now(); ; due = due.Add(probeInterval) {
			err := pause(ctx, time.Until(due))
			switch {
			case err != nil:
			case t == nil || t.rounds == 40:
				var opened []*table
				opened, err = openTables(ctx, c, 1, 0)
				t = opened[0]
			case len(waits)%2 == 0:
				err = t.record(ctx, c)
			default:
				err = c.do(ctx, get("/api/v1/groups/"+t.GroupID+"/standings", t.Keys.Viewer))
			}
			waits = append(waits, milliseconds(time.Since(due)))
			select {
			case <-done:
				return err
			default:
				if err != nil {
					return err
				}
			}
		}
	})
	return waits, err
}
