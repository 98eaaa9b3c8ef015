package tournament

import "slices"

const medals = 3

// Medal is a team in one of the first three places, which several can share.
type Medal struct {
	Place int
	Team  Team
}

// podium goes by the knockout once that has a result or has begun, and until then by the pools.
func (b *Board) podium() []Medal {
	first := slices.IndexFunc(b.Stages, func(s *Stage) bool { return s.Format == Knockout })
	if first < 0 || b.event.Ended && first >= len(b.event.Starts) {
		return b.poolPodium()
	}
	return b.knockoutPodium(b.Stages[first:])
}

// poolPodium is the first three of a lone pool, or the winner of each of several.
func (b *Board) poolPodium() (podium []Medal) {
	places := medals
	if len(b.Pools) > 1 {
		places = 1
	}
	for _, pool := range b.Pools {
		placed := slices.DeleteFunc(slices.Clone(pool), func(p Place) bool { return p.Won+p.Lost == 0 || !b.tookPart(p.Team) })
		for i, place := range placed[:min(places, len(placed))] {
			podium = append(podium, Medal{i + 1, place.Team})
		}
	}
	return podium
}

// knockoutPodium places teams by how far they got. A place stays empty if whoever reached it never came.
func (b *Board) knockoutPodium(stages []*Stage) (podium []Medal) {
	// reached is the last stage that a team was in, and one more for a team that is not out.
	reached := map[Team]int{}
	for i, stage := range stages {
		through := slices.Clone(stage.Byes)
		for _, m := range stage.Matches {
			for _, team := range m.Teams {
				// An early end leaves a match without the walkover that a withdrawal would have led to.
				if reached[team] = len(stages); m.Lost(team) || m.WonBy == "" && b.HasWithdrawn(team) {
					reached[team] = i
				}
			}
			through = append(through, m.Winner)
		}
		for _, team := range through {
			// A team that a kept match left out is not still in by an earlier win or a bye.
			if reached[team] = len(stages); i+1 < len(stages) && !slices.Contains(stages[i+1].lineup, team) {
				reached[team] = -1
			}
		}
	}
	in := len(slices.DeleteFunc(slices.Clone(b.event.Drawn), func(team Team) bool { return reached[team] < len(stages) }))
	for _, team := range inBracketOrder(stages) {
		stage := reached[team]
		place := 1
		if stage < len(stages) {
			// Those who go out of a stage are placed behind the teams that it lets through.
			place = max(in, 1<<(len(stages)-1-stage)) + 1
		}
		if stage >= 0 && place <= medals && b.tookPart(team) {
			podium = append(podium, Medal{place, team})
		}
	}
	slices.SortStableFunc(podium, func(a, b Medal) int { return a.Place - b.Place })
	return podium
}

// inBracketOrder is the teams of a knockout as its last stage lists them, then those of the stage before, and so on.
func inBracketOrder(stages []*Stage) (teams []Team) {
	for _, stage := range slices.Backward(stages) {
		teams = append(teams, missing(stage.lineup, teams)...)
	}
	return teams
}

// tookPart is false for a team that was struck out, and for one that played no round and withdrew or forfeited.
func (b *Board) tookPart(team Team) bool {
	played, absent := false, b.HasWithdrawn(team)
	for _, m := range b.Matches {
		if m.Has(team) {
			played, absent = played || m.HasRounds(), absent || m.Lost(team)
		}
	}
	return !b.IsStruckOut(team) && (played || !absent)
}
