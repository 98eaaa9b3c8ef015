package tournament

import (
	"math/bits"
	"slices"
)

// pools deals the drawn teams out in turn.
func (e *Event) pools() [][]Team {
	pools := make([][]Team, e.Pools)
	for i, team := range e.Drawn {
		pools[i%e.Pools] = append(pools[i%e.Pools], team)
	}
	return pools
}

// circle is a pool's line-up in each of its stages, two teams a match. One team stays put and the rest turn around it.
func circle(pool []Team) (lineups [][]Team) {
	ring := slices.Clone(pool)
	if len(ring)%2 == 1 {
		ring = append(ring, bye)
	}
	last := len(ring) - 1
	for range last {
		lineup := make([]Team, 0, len(ring))
		for i := range len(ring) / 2 {
			lineup = append(lineup, ring[i], ring[last-i])
		}
		lineups, ring = append(lineups, lineup), slices.Concat(ring[:1], ring[last:], ring[1:last])
	}
	return lineups
}

// bracket lines teams up for a knockout by their seeds. A seed that no team has is a bye.
func bracket(teams []Team, seeds []int) []Team {
	lineup := make([]Team, len(seeds))
	for i, seed := range seeds {
		if lineup[i] = bye; seed < len(teams) {
			lineup[i] = teams[seed]
		}
	}
	return lineup
}

// entrants is how many teams the knockout has.
func (e *Event) entrants() int {
	if e.Format == Knockout {
		return len(e.Drawn)
	}
	return e.Pools * e.Advance
}

// seeds is the seed, from 0, of each place in the bracket. The pools' winners have the first seeds, in the order of their pools.
func (e *Event) seeds() []int {
	if e.Seeds != nil {
		return e.Seeds
	}
	return keepPoolsApart(standardSeeds(e.entrants()), e.entrants(), e.Pools)
}

// standardSeeds gives the best teams the byes, and has them meet last.
func standardSeeds(teams int) []int {
	seeds := []int{0}
	for len(seeds) < 1<<bits.Len(uint(teams-1)) {
		doubled := make([]int, 0, 2*len(seeds))
		for _, seed := range seeds {
			doubled = append(doubled, seed, 2*len(seeds)-1-seed)
		}
		seeds = doubled
	}
	return seeds
}

// keepPoolsApart exchanges teams that had the same place in their pools, for as long as that has pool mates meet later.
func keepPoolsApart(seeds []int, teams, pools int) []int {
	at := make([]uint, len(seeds))
	for i, seed := range seeds {
		at[seed] = uint(i)
	}
	// Meeting a stage earlier weighs more than any number of meetings in the next.
	nearness := func(seed int) (sum int64) {
		for mate := seed % pools; mate < teams; mate += pools {
			if mate != seed {
				sum += 1 << (8 * (bits.Len(maxTeams) - bits.Len(at[seed]^at[mate])))
			}
		}
		return sum
	}
	for improved := pools > 1; improved; {
		improved = false
		for a := pools; a < teams; a++ {
			for b := a + 1; b < teams && b/pools == a/pools; b++ {
				before := nearness(a) + nearness(b)
				if at[a], at[b] = at[b], at[a]; nearness(a)+nearness(b) < before {
					improved = true
				} else {
					at[a], at[b] = at[b], at[a]
				}
			}
		}
	}
	for seed, i := range at {
		seeds[i] = seed
	}
	return seeds
}
