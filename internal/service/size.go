package service

import (
	"cmp"

	"tractor/engine/refusal"
	"tractor/internal/store"
)

// A group's standings and exports cost in proportion to these.
const (
	maxGames  = 20_000
	maxWrites = 500_000
)

// size is a count of games and of the writes in their logs.
type size struct {
	games, writes int
	unlimited     bool
}

func sizeOf(tx store.Tx, groupID string) (z size, err error) {
	z.games, z.writes, err = tx.Size(groupID)
	return z, err
}

// grow refuses what would take a group past its limits.
func (z *size) grow(games, writes int) error {
	if z.games, z.writes = z.games+games, z.writes+writes; !z.unlimited && (z.games > maxGames || z.writes > maxWrites) {
		return refusal.New(refusal.LimitReached, "", "limit.group", refusal.Args{"games": maxGames, "writes": maxWrites})
	}
	return nil
}

// sizeCheckedEvery spares most writes the counting. A game can overshoot the limit by fewer than this many.
const sizeCheckedEvery = 100

func (w *write) checkRoom(games, writes int) error {
	z, err := sizeOf(w.Tx, w.GroupID)
	return cmp.Or(err, z.grow(games, writes))
}
