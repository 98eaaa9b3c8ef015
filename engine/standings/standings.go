package standings

import (
	"cmp"
	"slices"
	"strings"

	"tractor/engine/cards"
	"tractor/engine/game"
)

// Played is a game's summary, with who its players are across games.
type Played struct {
	ID      string
	Summary *Summary
	// People identifies each player, p1 first.
	People []string
}

func (p *Played) who(players ...game.Player) []string {
	people := make([]string, len(players))
	for i, player := range players {
		people[i] = p.People[player-1]
	}
	return people
}

// Row is a person or a fixed team over some games.
type Row struct {
	People []string
	// Name is the last that a team went by.
	Name string
	// Place is 1 plus the number who did better.
	Place int
	// Level and Steps are where their last game left them.
	Level cards.Rank
	Steps game.Steps
	Games int
	Tally
}

// Pair is how two people did on one side.
type Pair struct {
	People [2]string
	Record
}

// BigRound is the round that moved the levels most.
type BigRound struct {
	GameID        string
	Round, Levels int
	People        []string
}

// Standings is some games added up.
type Standings struct {
	Games, Rounds int
	// ByLevel is set for one game, which is placed by level. More are placed by levels gained.
	ByLevel        bool
	Players, Teams []*Row
	// Pairs is in order of rounds won, and then of fewest lost.
	Pairs []*Pair
	// Biggest is nil if no level has moved.
	Biggest *BigRound
}

// Add adds up games, given oldest first. A game with no rounds counts only if no other has any.
func Add(games []Played) *Standings {
	if counted := slices.DeleteFunc(slices.Clone(games), func(p Played) bool { return p.Summary.Rounds == 0 }); len(counted) > 0 {
		games = counted
	}
	s := &Standings{Games: len(games), ByLevel: len(games) == 1}
	players, teams, pairs := map[string]*Row{}, map[string]*Row{}, map[[2]string]*Pair{}
	for _, played := range games {
		s.Rounds += played.Summary.Rounds
		s.Players = addLines(s.Players, players, &played, played.Summary.Players)
		s.Teams = addLines(s.Teams, teams, &played, played.Summary.Teams)
		for _, together := range played.Summary.Pairs {
			first, second := played.People[together.Players[0]-1], played.People[together.Players[1]-1]
			key := [2]string{min(first, second), max(first, second)}
			if pairs[key] == nil {
				pairs[key] = &Pair{People: [2]string{first, second}}
				s.Pairs = append(s.Pairs, pairs[key])
			}
			pairs[key].add(together.Record)
		}
		if swing := played.Summary.Swing; swing.Levels > 0 && (s.Biggest == nil || swing.Levels > s.Biggest.Levels) {
			s.Biggest = &BigRound{GameID: played.ID, Round: swing.Round, Levels: swing.Levels, People: played.who(swing.Winners...)}
		}
	}
	s.place(s.Players)
	s.place(s.Teams)
	slices.SortStableFunc(s.Pairs, func(a, b *Pair) int { return cmp.Or(b.Won-a.Won, a.Lost-b.Lost) })
	return s
}

func addLines(rows []*Row, known map[string]*Row, played *Played, lines []Line) []*Row {
	for i := range lines {
		line := &lines[i]
		key := played.People[line.Players[0]-1]
		if len(line.Players) > 1 {
			key = strings.Join(slices.Sorted(slices.Values(played.who(line.Players...))), " ")
		}
		row := known[key]
		if row == nil {
			row = &Row{People: played.who(line.Players...)}
			known[key], rows = row, append(rows, row)
		}
		row.Name, row.Level, row.Steps = cmp.Or(line.Name, row.Name), line.Level, line.Steps
		row.Games++
		row.add(&line.Tally)
	}
	return rows
}

func (s *Standings) place(rows []*Row) {
	height := func(row *Row) int {
		if s.ByLevel {
			return int(row.Steps)
		}
		return row.Gained
	}
	slices.SortStableFunc(rows, func(a, b *Row) int { return height(b) - height(a) })
	for i, row := range rows {
		row.Place = i + 1
		if i > 0 && height(rows[i-1]) == height(row) {
			row.Place = rows[i-1].Place
		}
	}
}

// MostShutouts is the people who share the most shutouts, if anyone had one.
func (s *Standings) MostShutouts() (people []string, shutouts int) {
	for _, row := range s.Players {
		if row.Shutouts > shutouts {
			people, shutouts = nil, row.Shutouts
		}
		if row.Shutouts == shutouts && shutouts > 0 {
			people = append(people, row.People...)
		}
	}
	return people, shutouts
}
