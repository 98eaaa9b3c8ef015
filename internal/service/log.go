package service

import (
	"cmp"
	"context"
	"time"

	"tractor/engine/game"
	"tractor/internal/store"
)

// Log is a run of writes on a game, those undone or replaced included, oldest first.
type Log struct {
	// Before is the game as the first of them found it.
	Before *game.Game
	Events []game.Event
	// Sent has an entry for each event.
	Sent []Sending
	// Names includes those whose joining was undone, unlike the game's.
	Names game.Names
}

// Sending is when a write was accepted, and from which key. By is nil for an import.
type Sending struct {
	At time.Time
	By *Key
}

// Log returns the last so many of a game's writes, of those that made a version below before.
func (s *Service) Log(ctx context.Context, caller Caller, id string, before, size int) (*Log, error) {
	if _, err := s.Game(ctx, caller, id); err != nil {
		return nil, err
	}
	return read(ctx, s, func(tx store.Tx) (*Log, error) {
		records, events, logErr := readLog(tx, id)
		names, _, namesErr := readPlayers(tx, id)
		keys, keysErr := tx.Keys(caller.GroupID)
		err := cmp.Or(logErr, namesErr, keysErr)
		if err != nil {
			return nil, err
		}
		byID := map[string]*Key{}
		for i := range keys {
			byID[keys[i].ID] = keyOf(&keys[i])
		}
		until := min(len(events), before-1)
		from := max(0, until-size)
		log := &Log{Before: &game.Game{}, Events: events[from:until], Names: names}
		for _, record := range records[from:until] {
			log.Sent = append(log.Sent, Sending{record.At, byID[record.KeyID]})
		}
		if from > 0 {
			log.Before, err = game.Replay(events[:from])
		}
		return log, err
	})
}
