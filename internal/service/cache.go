package service

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"tractor/engine/game"
	"tractor/engine/standings"
	"tractor/internal/reconcile"
	"tractor/internal/table"
)

// cache keeps the values last used, up to a total weight. A count would not do: one game can be a thousand times the size of another.
type cache[V any] struct {
	weigh func(V) int
	most  int

	mu     sync.Mutex
	values *simplelru.LRU[string, weighed[V]]
	weight int
}

type weighed[V any] struct {
	value  V
	weight int
}

func newCache[V any](most int, weigh func(V) int) *cache[V] {
	c := &cache[V]{weigh: weigh, most: most}
	// NewLRU fails only for a size below one.
	c.values, _ = simplelru.NewLRU(math.MaxInt, func(_ string, gone weighed[V]) { c.weight -= gone.weight })
	return c
}

func (c *cache[V]) Get(key string) (V, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	kept, ok := c.values.Get(key)
	return kept.value, ok
}

func (c *cache[V]) Add(key string, value V) {
	weight := c.weigh(value)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.values.Remove(key)
	c.values.Add(key, weighed[V]{value, weight})
	for c.weight += weight; c.weight > c.most; {
		c.values.RemoveOldest()
	}
}

func (c *cache[V]) Remove(key string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.values.Remove(key)
}

func (c *cache[V]) RemoveFunc(unwanted func(V) bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, key := range c.values.Keys() {
		if kept, _ := c.values.Peek(key); unwanted(kept.value) {
			c.values.Remove(key)
		}
	}
}

// Weights are rough sizes in bytes.
const gameWeight, entryWeight, eventWeight, playWeight = 4000, 700, 300, 70

func weighGame(g *table.Game) int {
	weight := gameWeight + entryWeight*g.State.Version()
	for _, entry := range g.State.History() {
		weight += weighPlays(entry.Round)
	}
	return weight
}

func weighSnapshot(snapshot *reconcile.Snapshot) int {
	weight := gameWeight + eventWeight*len(snapshot.Events)
	for _, event := range snapshot.Events {
		weight += weighPlays(event.Round)
	}
	return weight
}

// runningSummary has the counts that its size depends on.
type runningSummary struct {
	running       *standings.Running
	people, teams int
}

func weighSummary(s runningSummary) int {
	const pairWeight, teamWeight = 16, 400
	return gameWeight + pairWeight*s.people*s.people + teamWeight*s.teams
}

func weighPlays(round *game.Round) int {
	if round == nil || round.Tracked == nil {
		return 0
	}
	return playWeight * len(round.Tracked.Deal.Plays)
}
