package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"tractor/internal/tools/sample"
)

// imported finds the group's id, and the key that ends the owner's link.
var imported = regexp.MustCompile(`(?s)Imported as (\w+).*http://x/\S*[/#=]([\w-]+)`)

func measureStart(ctx context.Context, b bench) ([]result, error) {
	const settle = time.Second
	db := filepath.Join(b.dir, "history.db")
	read, err := b.storeHistory(ctx, db)
	if err != nil {
		return nil, err
	}
	var times, idle []float64
	for range b.runs {
		began := time.Now()
		err := b.serve(ctx, db, func(s *server) (err error) {
			if err := s.connect(1).do(ctx, read); err != nil {
				return err
			}
			times = append(times, milliseconds(time.Since(began)))
			if err = pause(ctx, settle); err == nil {
				idle, err = s.appendMemory(idle, residentNow)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return []result{
		{what: "first answer with 10,000 games", unit: "ms", runs: times, bound: under, target: 500, detail: "the file is in the system's cache"},
		{what: "idle memory", unit: "MB", runs: idle, bound: under, target: 40, detail: fmt.Sprint(settle, " after that answer")},
	}, nil
}

// storeHistory fills a database, and returns a call that reads one of its games.
func (b bench) storeHistory(ctx context.Context, db string) (read call, err error) {
	archive, err := sample.Group(10000)
	if err != nil {
		return read, err
	}
	g, err := b.store(ctx, db, archive)
	if err != nil {
		return read, err
	}
	err = b.serve(ctx, db, func(s *server) error {
		stream, err := s.connect(1).listen(ctx, g.ID, g.Keys.Owner)
		if err != nil {
			return err
		}
		game, err := stream.await(0)
		read = get(gamePath(game.ID), g.Keys.Owner)
		return errors.Join(err, stream.Close())
	})
	return read, err
}

// store imports a group at the command line, which takes any size.
func (b bench) store(ctx context.Context, db string, archive []byte) (g group, err error) {
	file := filepath.Join(b.dir, "history.json")
	if err := os.WriteFile(file, archive, 0o600); err != nil {
		return g, err
	}
	// The URL is only printed, in the link.
	printed, err := command(ctx, b.bin, "import", file, "--db", db, "--url", "http://x").Output()
	if err != nil {
		return g, fmt.Errorf("importing: %w", err)
	}
	match := imported.FindStringSubmatch(string(printed))
	if match == nil {
		return g, errors.New("the import printed no owner's link")
	}
	g.ID, g.Keys.Owner = match[1], match[2]
	return g, nil
}
