package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"slices"
	"time"

	"tractor/engine/game"
	"tractor/internal/tools/sample"
)

const (
	answersTarget  = 400
	stalledViewers = 200
)

// largeCase is some requests to a group that is large in some way.
type largeCase struct {
	what string
	// archive makes the group.
	archive func() ([]byte, error)
	run     func(context.Context, *client, group) error
}

var largeCases = []largeCase{
	{"the history of 19,900 twelve-seat games among 1,000 people, two of each request at once",
		func() ([]byte, error) { return sample.Crowd(19_900, 100) }, readHistory},
	{"the same in one night, after its first game is moved out",
		func() ([]byte, error) { return sample.Crowd(19_900, 1) },
		func(ctx context.Context, c *client, g group) error {
			return errors.Join(moveFirst(ctx, c, g), readHistory(ctx, c, g))
		}},
	{"200 viewers who stop reading the history of 2,000 such games",
		func() ([]byte, error) { return sample.Crowd(2000, 100) },
		func(ctx context.Context, c *client, g group) error {
			return stall(ctx, c, g.get("/sessions?limit=100"), g.get("/standings"))
		}},
	{"200 viewers who stop reading a game of 1,000 tracked rounds",
		func() ([]byte, error) { return sample.LongTracked(1, game.MaxRounds, 0) },
		func(ctx context.Context, c *client, g group) error {
			id, err := g.gameOn(ctx, c, "/games?limit=1")
			if err != nil {
				return err
			}
			read := func(tail string) call { return get(gamePath(id)+tail, g.Keys.Owner) }
			return stall(ctx, c, read("/snapshot"), read("/log"), read("/rounds"))
		}},
}

// measureAnswers runs each case once, on a fresh server, beside another group that is playing.
func measureAnswers(ctx context.Context, b bench) (results []result, err error) {
	for i, large := range largeCases {
		db := filepath.Join(b.dir, fmt.Sprint("answers-", i, ".db"))
		archive, err := large.archive()
		if err != nil {
			return nil, err
		}
		g, err := b.store(ctx, db, archive)
		if err != nil {
			return nil, err
		}
		err = b.serve(ctx, db, func(s *server) error {
			began := time.Now()
			waits, err := s.probeDuring(ctx, func(ctx context.Context, c *client) error { return large.run(ctx, c, g) })
			if err != nil {
				return err
			}
			peak, err := s.appendMemory(nil, residentPeak)
			results = append(results, result{
				what: "peak memory for " + large.what, unit: "MB", runs: peak, bound: under, target: answersTarget,
				detail: fmt.Sprintf("%.1f s; another group's p99 was %.0f ms", time.Since(began).Seconds(), p99(waits)),
			})
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", large.what, err)
		}
	}
	return results, nil
}

func readHistory(ctx context.Context, c *client, g group) error {
	calls := slices.Repeat([]call{g.get("/sessions?limit=100"), g.get("/standings"), g.get("/standings.csv")}, 2)
	return together(ctx, len(calls), func(ctx context.Context, i int) error { return c.do(ctx, calls[i]) })
}

// moveFirst moves the night's oldest game, after which the night must be dated anew from all the others.
func moveFirst(ctx context.Context, c *client, g group) error {
	oldest := ""
	for {
		id, err := g.gameOn(ctx, c, "/games?limit=100&before="+oldest)
		if err != nil {
			return err
		}
		if id == "" {
			return c.do(ctx, call{path: gamePath(oldest) + "/move", key: g.Keys.Owner, body: `{"session":"new"}`, want: http.StatusOK})
		}
		oldest = id
	}
}

// gameOn is the id of the last game on a page of games, or empty.
func (g group) gameOn(ctx context.Context, c *client, page string) (string, error) {
	var listed struct {
		Games []struct {
			ID string `json:"id"`
		} `json:"games"`
	}
	if err := c.decode(ctx, g.get(page), &listed); err != nil || len(listed.Games) == 0 {
		return "", err
	}
	return listed.Games[len(listed.Games)-1].ID, nil
}

// stall has viewers take turns at some calls, and read nothing but the headers. While they hang on, each call must still be answered whole.
func stall(ctx context.Context, c *client, calls ...call) (err error) {
	bodies := make([]io.ReadCloser, stalledViewers)
	defer func() {
		for _, body := range bodies {
			if body != nil {
				err = errors.Join(err, body.Close())
			}
		}
	}()
	err = together(ctx, len(bodies), func(_ context.Context, i int) (err error) {
		bodies[i], err = c.open(ctx, calls[i%len(calls)])
		return err
	})
	for i := 0; i < len(calls) && err == nil; i++ {
		err = c.do(ctx, calls[i])
	}
	return err
}
