package tournament

import (
	"slices"

	"tractor/engine/game"
)

const eventVersion = 1

// NeedsUpgrade reports whether an event was stored before decisions named their teams.
func (e *Event) NeedsUpgrade() bool { return e.Version < eventVersion }

// Upgrade brings such an event up to date. Whatever has begun keeps its teams and its winner.
func (e *Event) Upgrade(scores map[int]*game.MatchScore) {
	if len(e.Lineups) > 0 {
		e.Seeds, e.TieBreaksOnce = firstSeeds(e.entrants(), e.Pools), true
	}
	goneBefore := func(team Team, stage int) bool {
		begun, withdrawn := e.Withdrawn[team]
		return withdrawn && begun < stage
	}
	// A stage's teams can follow from the walkovers of the one before.
	for stage := range e.Fold(nil).Stages {
		for _, m := range e.Fold(scores).Stages[stage].Matches {
			forfeit := Forfeit{Meeting: m.meeting(), Winner: e.Walkovers[m.Number]}
			gone := slices.DeleteFunc(slices.Clone(m.Teams[:]), func(team Team) bool { return !goneBefore(team, m.Stage) })
			switch {
			case m.Has(0):
				continue
			case len(gone) == 0 || stage >= len(e.Starts):
				if forfeit.Winner == 0 || !m.Has(forfeit.Winner) {
					continue
				}
			case len(gone) == 2 && m.Pool > 0:
				forfeit.Winner, forfeit.ByWithdrawal = 0, true
			default:
				forfeit.Winner, forfeit.ByWithdrawal = m.Opponent(gone[len(gone)-1]), true
			}
			e.Forfeits = append(e.Forfeits, forfeit)
		}
	}
	e.Version, e.Walkovers = eventVersion, nil
}

// firstSeeds is the bracket as such an event began it, with pool mates kept apart in the first stage only.
func firstSeeds(teams, pools int) []int {
	seeds := standardSeeds(teams)
	apart := func(a, b int) bool { return b < teams && a%pools != b%pools }
	for i := 0; i < len(seeds); i += 2 {
		for j := 0; j < len(seeds) && seeds[i+1] < teams && !apart(seeds[i], seeds[i+1]); j += 2 {
			if apart(seeds[i], seeds[j+1]) && apart(seeds[j], seeds[i+1]) {
				seeds[i+1], seeds[j+1] = seeds[j+1], seeds[i+1]
			}
		}
	}
	return seeds
}
