package tournament

import (
	"slices"
	"time"

	"tractor/engine/game"
)

// Stage is the matches that are played at one time.
type Stage struct {
	Number int
	Format Format
	// EndsAt is zero until the stage has begun.
	EndsAt  time.Time
	Matches []*Match
	Byes    []Team

	// lineup is a knockout stage's bracket, and earned the one that the results call for.
	lineup, earned []Team
}

// Board is how an event stands.
type Board struct {
	Stages []*Stage
	// Matches is in order of number.
	Matches []*Match
	// Pools is each pool's places.
	Pools [][]Place
	// Over is set once every match is settled, or the organiser has ended the event.
	Over bool
	// Podium is the first three places, once the event is over.
	Podium []Medal
	// Names is what refusals call the teams, team 1 first. Set it before any act.
	Names []string

	event    *Event
	scores   map[int]*game.MatchScore
	forfeits map[Meeting]Forfeit
}

// Fold works an event out from the scores of its matches, by number.
func (e *Event) Fold(scores map[int]*game.MatchScore) *Board {
	b := &Board{event: e, scores: scores, forfeits: make(map[Meeting]Forfeit, len(e.Forfeits))}
	for _, forfeit := range e.Forfeits {
		b.forfeits[forfeit.Meeting] = forfeit
	}
	entrants := e.Drawn
	if e.Format == RoundRobin {
		b.roundRobin()
		entrants = b.qualifiers()
	}
	if len(entrants) > 0 {
		b.knockout(bracket(entrants, e.seeds()))
	}
	if b.Over = e.Ended || len(e.Starts) > 0 && b.unsettled(len(b.Stages)) == nil; b.Over {
		b.Podium = b.podium()
	}
	return b
}

func (b *Board) addStage(format Format) *Stage {
	stage := &Stage{Number: len(b.Stages) + 1, Format: format}
	if stage.Number <= len(b.event.Starts) {
		stage.EndsAt = b.event.endOf(b.event.Starts[stage.Number-1])
	}
	b.Stages = append(b.Stages, stage)
	return stage
}

func (e *Event) endOf(start time.Time) time.Time {
	return start.Add(time.Duration(e.Minutes) * time.Minute)
}

// pair adds a match, or a bye, for which it returns nil.
func (b *Board) pair(stage *Stage, pool int, teams [2]Team) *Match {
	if slices.Contains(teams[:], bye) {
		if team := max(teams[0], teams[1]); team > 0 {
			stage.Byes = append(stage.Byes, team)
		}
		return nil
	}
	m := &Match{Number: len(b.Matches) + 1, Stage: stage.Number, Table: len(stage.Matches) + 1, Pool: pool, Outcome: Outcome{Teams: teams}, Status: Waiting}
	if m.Score = b.scores[m.Number]; !m.Has(0) {
		b.settle(m)
	}
	stage.Matches, b.Matches = append(stage.Matches, m), append(b.Matches, m)
	return m
}

func (b *Board) roundRobin() {
	pools := b.event.pools()
	lineups, played := make([][][]Team, len(pools)), make([][]*Match, len(pools))
	for i, pool := range pools {
		lineups[i] = circle(pool)
	}
	// The first pool is the largest.
	for round := range lineups[0] {
		stage := b.addStage(RoundRobin)
		for i := range pools {
			if round >= len(lineups[i]) {
				continue
			}
			for teams := range slices.Chunk(lineups[i][round], 2) {
				if m := b.pair(stage, i+1, [2]Team(teams)); m != nil && m.stands() {
					played[i] = append(played[i], m)
				}
			}
		}
	}
	for i, pool := range pools {
		b.Pools = append(b.Pools, b.places(pool, played[i]))
	}
}

// qualifiers is the pools' winners, then their runners-up, and so on. They are unknown until the pools are over.
func (b *Board) qualifiers() []Team {
	teams := make([]Team, b.event.Pools*b.event.Advance)
	if slices.ContainsFunc(b.Matches, func(m *Match) bool { return !m.stands() }) {
		return teams
	}
	for pool, places := range b.Pools {
		var staying, gone []Team
		for _, place := range places {
			if begun, withdrawn := b.event.Withdrawn[place.Team]; withdrawn && begun <= len(b.Stages) {
				gone = append(gone, place.Team)
			} else {
				staying = append(staying, place.Team)
			}
		}
		for rank, team := range append(staying, gone...)[:b.event.Advance] {
			teams[rank*b.event.Pools+pool] = team
		}
	}
	return teams
}

func (b *Board) knockout(earned []Team) {
	for len(earned) > 1 {
		stage := b.addStage(Knockout)
		stage.lineup, stage.earned = earned, earned
		differs, overruled := false, sameMatches(b.event.Overruled[stage.Number], earned)
		// A stage that has begun keeps its teams, whatever is corrected behind it, until the organiser decides.
		if begun := b.event.Lineups[stage.Number]; !stage.EndsAt.IsZero() && (slices.Contains(earned, 0) || !sameMatches(begun, earned)) {
			stage.lineup, differs = begun, !slices.Contains(earned, 0)
		}
		var through []Team
		for i := 0; i < len(earned); i += 2 {
			teams, due := [2]Team(stage.lineup[i:]), [2]Team(earned[i:])
			m := b.pair(stage, 0, teams)
			if m == nil {
				through = append(through, max(teams[0], teams[1]))
				continue
			}
			through = append(through, m.through())
			if differs && teams != due {
				if m.Kept = overruled; !overruled {
					m.Dispute = &due
				}
			}
		}
		earned = through
	}
}

// sameMatches leaves out who has a bye, since they have begun nothing.
func sameMatches(a, b []Team) bool {
	if len(a) != len(b) {
		return false
	}
	for i := 0; i < len(a); i += 2 {
		if pair := [2]Team(a[i:]); pair != [2]Team(b[i:]) && !slices.Contains(pair[:], bye) {
			return false
		}
	}
	return true
}

// unsettled is the first match of so many stages that has no result or is disputed, or nil.
func (b *Board) unsettled(stages int) *Match {
	for _, m := range b.Matches {
		if m.Stage <= stages && (m.Status != Finished || m.Dispute != nil) {
			return m
		}
	}
	return nil
}

// HasWithdrawn reports whether a team is out of the event.
func (b *Board) HasWithdrawn(team Team) bool {
	_, withdrawn := b.event.Withdrawn[team]
	return withdrawn
}

// IsStruckOut reports whether a team left its pool so early that its matches there count for nobody.
func (b *Board) IsStruckOut(team Team) bool { return slices.Contains(b.event.StruckOut, team) }

// Tables is how many the busiest stage needs.
func (b *Board) Tables() (tables int) {
	for _, stage := range b.Stages {
		tables = max(tables, len(stage.Matches))
	}
	return tables
}

// Match finds a match by its number, or returns nil.
func (b *Board) Match(number int) *Match {
	if number < 1 || number > len(b.Matches) {
		return nil
	}
	return b.Matches[number-1]
}

// IsOpen reports whether a match is still its table's to score. After that, only the organiser may change it.
func (b *Board) IsOpen(m *Match) bool {
	return m.Stage == len(b.event.Starts) && b.canPlayOn(m) && !b.Over && m.Ruling() == game.Ruling{}
}

// Next is a team's match in play, or else the next that it is known to have, or nil.
func (b *Board) Next(team Team) *Match {
	if b.Over || b.HasWithdrawn(team) {
		return nil
	}
	for _, m := range b.Matches {
		if m.Status != Finished && m.Stage >= len(b.event.Starts) && m.Has(team) {
			return m
		}
	}
	return nil
}
