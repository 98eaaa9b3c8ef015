package service

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/go-json-experiment/json"
	"golang.org/x/sync/semaphore"

	"tractor/engine/explain"
	"tractor/engine/standings"
	"tractor/internal/store"
	"tractor/internal/table"
	"tractor/models"
)

// Scope picks some of a group's games.
type Scope = store.Scope

// Brief is a game in a list.
type Brief struct {
	ID        string
	StartedAt time.Time
	Finished  bool
	Rounds    int
	// Company is the people who played or, before the first round, are seated.
	Company []string
}

// pastGame is a stored game with its summary decoded.
type pastGame struct {
	standings.Played
	record *store.Played
}

func (g *pastGame) brief() Brief {
	return Brief{g.ID, g.record.CreatedAt, g.record.Finished, g.Summary.Rounds, g.Company()}
}

// history is one consistent view of a group's past.
type history struct {
	store.Tx
	groupID string
	roster  []models.Member
	teams   table.Teams
	people  table.People
	// weigh is told the size of each summary that is read. It may wait, or fail.
	weigh func(bytes int) error
}

func peopleOf(roster []models.Member) table.People {
	people := make(table.People, len(roster))
	for _, member := range roster {
		people[member.ID] = member.Name
	}
	return people
}

// largeSum is the bytes of summaries beyond which a sum may take tens of megabytes, and so waits for its turn.
const largeSum = 4 << 20

// sumSize is how much one query has added up.
type sumSize struct {
	places *semaphore.Weighted
	bytes  int
	placed bool
}

func (z *sumSize) grow(ctx context.Context, bytes int) error {
	if z.bytes += bytes; z.bytes <= largeSum || z.placed {
		return nil
	}
	err := z.places.Acquire(ctx, 1)
	z.placed = err == nil
	return err
}

func (z *sumSize) release() {
	if z.placed {
		z.places.Release(1)
	}
}

var errStale = errors.New("a summary is of another version")

// readHistory runs a query, after rebuilding any summaries that another release wrote.
func readHistory[T any](ctx context.Context, s *Service, caller Caller, query func(*history) (T, error)) (T, error) {
	attempt := func(tx store.Tx) (result T, err error) {
		sum := &sumSize{places: s.largeSums}
		defer sum.release()
		h := &history{Tx: tx, groupID: caller.GroupID, weigh: func(bytes int) error { return sum.grow(ctx, bytes) }}
		if h.roster, err = tx.Roster(caller.GroupID); err != nil {
			return result, err
		}
		h.people = peopleOf(h.roster)
		if h.teams, err = readTeams(tx, caller.GroupID); err != nil {
			return result, err
		}
		return query(h)
	}
	leave, err := s.historyLanes.Enter(ctx, caller.GroupID)
	if err != nil {
		return *new(T), err
	}
	defer leave()
	result, err := read(ctx, s, attempt)
	if !errors.Is(err, errStale) {
		return result, err
	}
	if err := s.write(ctx, Request{Caller: caller}, s.rebuildSummaries, nil); err != nil {
		return result, err
	}
	return read(ctx, s, attempt)
}

func (s *Service) rebuildSummaries(w *write) error {
	stale, err := w.StaleGames(w.GroupID, standings.Version)
	if err != nil {
		return err
	}
	for i := range stale {
		g, err := fold(w.Tx, filingOf(&stale[i]))
		if err != nil {
			return err
		}
		record, err := gameRecord(g)
		if err != nil {
			return err
		}
		if err := w.SaveSummary(record); err != nil {
			return err
		}
		if err := w.storePlayers(g, nil); err != nil {
			return err
		}
	}
	return s.upgradeTournaments(w)
}

// rebuildAll fills in what a new format works out from the logs. A group that it
// fails on, or does not get to, is tried again when its history is read.
func (s *Service) rebuildAll(ctx context.Context) {
	groups, _ := s.Groups(ctx)
	for _, group := range groups {
		_ = s.write(ctx, Request{Caller: Caller{GroupID: group.ID}}, s.rebuildSummaries, nil)
	}
}

// each visits the games in a scope, oldest first, and holds one at a time.
func (h *history) each(scope Scope, visit func(*pastGame)) error {
	return h.EachPlayed(h.groupID, scope, func(record *store.Played) error {
		if record.SummaryVersion != standings.Version {
			return errStale
		}
		g := &pastGame{standings.Played{ID: record.ID, Summary: &standings.Summary{}, People: record.Members}, record}
		err := cmp.Or(h.weigh(len(record.Summary)), json.Unmarshal(record.Summary, g.Summary))
		if err == nil {
			visit(g)
		}
		return err
	})
}

func (h *history) briefs(scope Scope) (briefs []Brief, err error) {
	err = h.each(scope, func(g *pastGame) { briefs = append(briefs, g.brief()) })
	return briefs, err
}

// checkEmpty refuses a scope with no games in it, if it asked for one game or one session.
func checkEmpty(scope Scope) error {
	if id := cmp.Or(scope.GameID, scope.SessionID); id != "" {
		return notFound("", id)
	}
	return nil
}

// Standings is some games added up.
type Standings struct {
	*standings.Standings
	People  table.People
	Lasting table.Teams
}

// View shows the standings, with their teams and pairs from an offset on.
func (s Standings) View(offset int, l explain.Language) table.StandingsView {
	return table.StandingsFrom(offset, s.Standings, s.People, s.Lasting, l)
}

// addUp adds up the games in a scope, and shows each to also. It refuses if the one game or session asked for is not there.
func (h *history) addUp(scope Scope, also func(*pastGame)) (Standings, error) {
	sum, empty := standings.NewSum(), true
	err := h.each(scope, func(g *pastGame) {
		empty = false
		sum.Add(&g.Played)
		also(g)
	})
	if err == nil && empty {
		err = checkEmpty(scope)
	}
	return Standings{sum.Standings(), h.people, h.teams}, err
}

// Standings adds up the games in a scope.
func (s *Service) Standings(ctx context.Context, caller Caller, scope Scope) (Standings, error) {
	return readHistory(ctx, s, caller, func(h *history) (Standings, error) { return h.addUp(scope, func(*pastGame) {}) })
}
