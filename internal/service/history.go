package service

import (
	"context"
	"errors"
	"time"

	"github.com/go-json-experiment/json"

	"tractor/engine/explain"
	"tractor/engine/standings"
	"tractor/internal/store"
	"tractor/internal/table"
	"tractor/models"
)

// Scope picks some of a group's games.
type Scope = store.Scope

// Brief is a game as its summary tells it.
type Brief struct {
	standings.Played
	SessionID string
	StartedAt time.Time
	Finished  bool
}

// history is one consistent view of a group's past.
type history struct {
	store.Tx
	groupID string
	roster  []models.Member
	teams   table.Teams
	people  table.People
}

func peopleOf(roster []models.Member) table.People {
	people := make(table.People, len(roster))
	for _, member := range roster {
		people[member.ID] = member.Name
	}
	return people
}

var errStale = errors.New("a summary is of another version")

// readHistory runs a query, after rebuilding any summaries that another release wrote.
func readHistory[T any](ctx context.Context, s *Service, caller Caller, query func(*history) (T, error)) (T, error) {
	attempt := func(tx store.Tx) (result T, err error) {
		h := &history{Tx: tx, groupID: caller.GroupID}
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
	return nil
}

// rebuildAll fills in what a new format works out from the logs. A group that it
// fails on, or does not get to, is tried again when its history is read.
func (s *Service) rebuildAll(ctx context.Context) {
	groups, _ := s.Groups(ctx)
	for _, group := range groups {
		_ = s.write(ctx, Request{Caller: Caller{GroupID: group.ID}}, s.rebuildSummaries, nil)
	}
}

func (h *history) briefs(scope Scope) ([]Brief, error) {
	games, err := h.Played(h.groupID, scope)
	if err != nil {
		return nil, err
	}
	briefs := make([]Brief, len(games))
	for i, g := range games {
		if g.SummaryVersion != standings.Version {
			return nil, errStale
		}
		briefs[i] = Brief{standings.Played{ID: g.ID, Summary: &standings.Summary{}, People: g.Members}, g.SessionID, g.CreatedAt, g.Finished}
		if err := json.Unmarshal(g.Summary, briefs[i].Summary); err != nil {
			return nil, err
		}
	}
	return briefs, nil
}

// scoped is briefs, with a refusal if the one game or session asked for is not there.
func (h *history) scoped(scope Scope) ([]Brief, error) {
	briefs, err := h.briefs(scope)
	if err == nil && len(briefs) == 0 {
		err = checkEmpty(scope)
	}
	return briefs, err
}

// checkEmpty refuses a scope with no games in it, if it asked for one game or one session.
func checkEmpty(scope Scope) error {
	switch {
	case scope.GameID != "":
		return notFound("", scope.GameID)
	case len(scope.SessionIDs) == 1:
		return notFound("", scope.SessionIDs[0])
	}
	return nil
}

// Standings is some games added up.
type Standings struct {
	*standings.Standings
	People  table.People
	Lasting table.Teams
}

// View shows the standings.
func (s Standings) View(l explain.Language) table.StandingsView {
	return table.Standings(s.Standings, s.People, s.Lasting, l)
}

func (h *history) addUp(briefs []Brief) Standings {
	return Standings{standings.Add(played(briefs)), h.people, h.teams}
}

func played(briefs []Brief) []standings.Played {
	games := make([]standings.Played, len(briefs))
	for i, brief := range briefs {
		games[i] = brief.Played
	}
	return games
}

// Standings adds up the games in a scope.
func (s *Service) Standings(ctx context.Context, caller Caller, scope Scope) (Standings, error) {
	return readHistory(ctx, s, caller, func(h *history) (Standings, error) {
		briefs, err := h.scoped(scope)
		return h.addUp(briefs), err
	})
}

// Session is one night.
type Session struct {
	models.Session
	Games []Brief
	Standings
}

// Session returns one of the caller's nights.
func (s *Service) Session(ctx context.Context, caller Caller, id string) (Session, error) {
	return readHistory(ctx, s, caller, func(h *history) (Session, error) {
		briefs, err := h.scoped(Scope{SessionIDs: []string{id}})
		if err != nil {
			return Session{}, err
		}
		record, err := h.Session(h.groupID, id)
		if record, err = found(record, err, id); err != nil {
			return Session{}, err
		}
		return Session{*record, briefs, h.addUp(briefs)}, nil
	})
}

// Page asks for a page of history.
type Page struct {
	// Scope gives the dates.
	Scope    Scope
	MemberID string
	// Before is the id of the last session of the page before, or empty.
	Before string
	Size   int
}

// Sessions returns a page of nights, newest first, and whether there are older ones.
func (s *Service) Sessions(ctx context.Context, caller Caller, page Page) (sessions []Session, more bool, err error) {
	sessions, err = readHistory(ctx, s, caller, func(h *history) ([]Session, error) {
		records, err := h.page(page)
		if more = len(records) > page.Size; more {
			records = records[:page.Size]
		}
		if len(records) == 0 {
			return nil, err
		}
		var scope Scope
		for _, record := range records {
			scope.SessionIDs = append(scope.SessionIDs, record.ID)
		}
		briefs, err := h.briefs(scope)
		bySession := map[string][]Brief{}
		for _, brief := range briefs {
			bySession[brief.SessionID] = append(bySession[brief.SessionID], brief)
		}
		sessions := make([]Session, len(records))
		for i, record := range records {
			sessions[i] = Session{record, bySession[record.ID], h.addUp(bySession[record.ID])}
		}
		return sessions, err
	})
	return sessions, more, err
}

// page reads one session more than is asked for, to tell whether there are more.
func (h *history) page(page Page) (sessions []models.Session, err error) {
	wanted := store.Page{From: page.Scope.From, Until: page.Scope.Until, MemberID: page.MemberID, Size: page.Size + 1}
	if page.MemberID != "" {
		if _, err := memberByID(h.roster, "member", page.MemberID); err != nil {
			return nil, err
		}
	}
	if page.Before != "" {
		if wanted.Before, err = h.Session(h.groupID, page.Before); err != nil {
			return nil, err
		} else if wanted.Before == nil {
			return nil, notFound("before", page.Before)
		}
	}
	return h.Sessions(h.groupID, wanted)
}
