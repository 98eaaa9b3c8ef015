package main

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"tractor/engine/game"
	"tractor/internal/tools/sample"
)

func measureReplay(ctx context.Context, b bench, s *server) ([]result, error) {
	const corrections = game.MaxEvents - game.MaxRounds - 1
	c := s.connect(1)
	var ratios, longs, shorts []float64
	for range b.runs {
		long, err := timeLoading(ctx, c, game.MaxRounds, corrections)
		if err != nil {
			return nil, err
		}
		short, err := timeLoading(ctx, c, game.MaxRounds/10, corrections/10)
		if err != nil {
			return nil, err
		}
		ratios, longs, shorts = append(ratios, long/short), append(longs, long), append(shorts, short)
	}
	detail := fmt.Sprintf("%.1f ms against %.1f ms", median(longs), median(shorts))
	return []result{
		{what: "loading a game of 1,000 rounds and 3,999 corrections", unit: "ms", runs: longs, bound: under, target: 100},
		{what: "the same against a tenth of each", runs: ratios, bound: atMost, target: 12, detail: detail},
	}, nil
}

// timeLoading gives the median milliseconds of the first read of a game. An import leaves none of its games in memory.
func timeLoading(ctx context.Context, c *client, rounds, corrections int) (float64, error) {
	archive, err := sample.Long(5, rounds, corrections)
	if err != nil {
		return 0, err
	}
	g, err := importGroup(ctx, c, string(archive))
	if err != nil {
		return 0, err
	}
	times, err := g.readEach(ctx, c)
	if err != nil {
		return 0, err
	}
	return median(times), nil
}

// readEach reads a group's games, and gives the milliseconds that each took.
func (g group) readEach(ctx context.Context, c *client) (times []float64, err error) {
	var listed struct {
		Games []struct {
			ID string `json:"id"`
		} `json:"games"`
	}
	if err := c.decode(ctx, g.get("/games?limit=100"), &listed); err != nil {
		return nil, err
	}
	for _, one := range listed.Games {
		began := time.Now()
		if err := c.do(ctx, get(gamePath(one.ID), g.Keys.Owner)); err != nil {
			return nil, err
		}
		times = append(times, milliseconds(time.Since(began)))
	}
	return times, nil
}

// group is one that was imported.
type group struct {
	ID   string `json:"group_id"`
	Keys struct {
		Owner string `json:"owner"`
	} `json:"keys"`
}

func importGroup(ctx context.Context, c *client, archive string) (g group, err error) {
	err = c.decode(ctx, call{path: "/api/v1/groups", body: archive, want: http.StatusCreated}, &g)
	return g, err
}

func (g group) get(tail string) call { return get("/api/v1/groups/"+g.ID+tail, g.Keys.Owner) }

func (g group) importSheet(file string) call {
	imported := g.get("/sheets?players=Mei&players=Jun&players=Ana&players=Bo&date=2020-01-01&skip_known=false&accept_warnings=true")
	imported.body, imported.want = file, http.StatusCreated
	return imported
}
