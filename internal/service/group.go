package service

import (
	"context"
	"slices"

	"github.com/go-json-experiment/json"

	"tractor/engine/game"
	"tractor/engine/refusal"
	"tractor/engine/rules"
	"tractor/internal/live"
	"tractor/internal/store"
	"tractor/internal/table"
	"tractor/models"
)

// listedGames is how many unfinished games a group offers, and how many deleted ones.
const listedGames = 50

// Group is a group with what its page shows.
type Group struct {
	models.Group
	HouseRules          rules.Choice
	Roster              []Member
	People              table.People
	Unfinished, Deleted []Brief
	// Last holds the game that began last, if there is one.
	Last []Brief
}

// Member is a person on the roster.
type Member struct {
	ID, Name string
	Retired  bool
}

// Group returns the caller's group.
func (s *Service) Group(ctx context.Context, caller Caller) (*Group, error) {
	return readHistory(ctx, s, caller, func(h *history) (*Group, error) {
		g, err := readGroup(h.Tx, h.groupID)
		if err != nil {
			return nil, err
		}
		for _, member := range h.roster {
			g.Roster = append(g.Roster, memberOf(&member))
		}
		g.People = h.people
		if g.Unfinished, err = h.briefs(store.Scope{Unfinished: true, Newest: listedGames}); err != nil {
			return nil, err
		}
		if g.Last, err = h.briefs(store.Scope{Newest: 1}); err != nil {
			return nil, err
		}
		if g.Deleted, err = h.briefs(store.Scope{Deleted: true, Newest: listedGames}); err != nil {
			return nil, err
		}
		return g, nil
	})
}

func findGroup(tx store.Tx, id string) (*models.Group, error) {
	record, err := tx.Group(id)
	if record != nil && record.Pending {
		record = nil
	}
	return found(record, err, id)
}

// readGroup is a group with its house rules, but no roster or games.
func readGroup(tx store.Tx, id string) (*Group, error) {
	record, err := findGroup(tx, id)
	if err != nil {
		return nil, err
	}
	g := &Group{Group: *record}
	return g, json.Unmarshal([]byte(record.Rules), &g.HouseRules)
}

// Groups lists every group, for whoever holds the file.
func (s *Service) Groups(ctx context.Context) ([]models.Group, error) {
	return read(ctx, s, store.Tx.Groups)
}

// OpenGroup opens a group with no games, and returns its id and keys. As on starting a game, a late retry gets no keys.
func (s *Service) OpenGroup(ctx context.Context, request Request, name string, house rules.Choice) (groupID string, keys Keys, err error) {
	if name, err = optionalName("name", name); err != nil {
		return "", nil, err
	}
	return s.newGroup(ctx, request, func(w *write) (Keys, error) { return w.openGroup(table.NewGroupRequest{ID: newID("grp")}, name, house) })
}

// newGroup is the write in which open gives a new group its keys.
func (s *Service) newGroup(ctx context.Context, request Request, open func(*write) (Keys, error)) (id string, keys Keys, err error) {
	err = s.write(ctx, request, func(w *write) error {
		keys, err = open(w)
		id, w.resultID = w.GroupID, w.GroupID
		return err
	}, func(w *write, receipt *models.Receipt) error {
		id, w.GroupID = receipt.ResultID, receipt.ResultID
		if _, err := w.group(); err != nil {
			return err
		}
		keys, err = w.freshKeys(receipt, false)
		return err
	})
	return id, keys, err
}

// changeGroup is a write on the group itself or its roster.
func (s *Service) changeGroup(ctx context.Context, request Request, do func(*write) error) (*Group, error) {
	err := s.write(ctx, request, func(w *write) error {
		s.forgetGames(w)
		s.tell(w, live.News{})
		return do(w)
	}, nil)
	if err != nil {
		return nil, err
	}
	return s.Group(ctx, request.Caller)
}

// forgetGames drops a group's cached games, which hold their players' names.
func (s *Service) forgetGames(w *write) {
	w.onCommit(func() { s.dropGames(w.GroupID) })
}

func (s *Service) dropGames(groupID string) {
	s.games.RemoveFunc(func(g *table.Game) bool { return g.GroupID == groupID })
}

// EditGroup sets the group's name or the rules that it remembers, where they are not nil.
func (s *Service) EditGroup(ctx context.Context, request Request, name *string, house *rules.Choice) (*Group, error) {
	return s.changeGroup(ctx, request, func(w *write) error {
		group, err := w.group()
		if err == nil && name != nil {
			group.Name, err = optionalName("name", *name)
		}
		if err == nil && house != nil {
			group.Rules, err = encodeChoice(*house)
		}
		if err != nil {
			return err
		}
		return w.Save(group)
	})
}

func encodeChoice(choice rules.Choice) (string, error) {
	if err := choice.Check(); err != nil {
		return "", err
	}
	data, err := json.Marshal(choice)
	return string(data), err
}

// DeleteGroup removes a group, its games and its keys for good.
func (s *Service) DeleteGroup(ctx context.Context, request Request) error {
	// The group is only hidden in the write, since removing a large one would hold up every other.
	defer s.sweep(ctx, request.GroupID)
	return s.write(ctx, request, func(w *write) error {
		keys, err := w.Keys(w.GroupID)
		if err != nil {
			return err
		}
		for _, key := range keys {
			s.forgetKey(w, key)
		}
		s.forgetGames(w)
		return w.Abandon(w.GroupID)
	}, nil)
}

// EditMember renames or retires a person, where name or retired is not nil.
func (s *Service) EditMember(ctx context.Context, request Request, id string, name *string, retired *bool) (*Group, error) {
	return s.changeGroup(ctx, request, func(w *write) error {
		roster, err := w.Roster(w.GroupID)
		if err != nil {
			return err
		}
		member, err := memberByID(roster, "", id)
		if err != nil {
			return err
		}
		if retired != nil {
			member.Retired = *retired
		}
		if name != nil && *name != member.Name {
			if err := rename(member, *name, roster); err != nil {
				return err
			}
		}
		return w.Save(member)
	})
}

func rename(member *models.Member, typed string, roster []models.Member) error {
	name, err := game.CleanName("name", typed)
	if err != nil {
		return err
	}
	if other := findMember(roster, name); other != nil && other.ID != member.ID {
		return refusal.New(refusal.Conflict, "name", "roster.taken", refusal.Args{"value": name})
	}
	member.Name = name
	return game.CheckNotID("name", name, 0)
}

// Merge makes two roster entries one person. The first one's games pass to the second.
func (s *Service) Merge(ctx context.Context, request Request, id, intoID string) (*Group, error) {
	return s.changeGroup(ctx, request, func(w *write) error {
		roster, err := w.Roster(w.GroupID)
		if err != nil {
			return err
		}
		from, err := memberByID(roster, "", id)
		if err != nil {
			return err
		}
		into, err := memberByID(roster, "into", intoID)
		if err != nil {
			return err
		}
		if from == into {
			return refusal.Invalid("into", "roster.same", refusal.Args{"value": into.Name})
		}
		shared, err := w.ShareAGame(from.ID, into.ID)
		if err != nil {
			return err
		}
		if shared {
			return refusal.New(refusal.Conflict, "into", "roster.shared", refusal.Args{"first": from.Name, "second": into.Name})
		}
		if err := w.mergeTeams(from, into); err != nil {
			return err
		}
		return w.MergeMembers(from.ID, into.ID)
	})
}

func memberByID(roster []models.Member, field, id string) (*models.Member, error) {
	if i := slices.IndexFunc(roster, func(m models.Member) bool { return m.ID == id }); i >= 0 {
		return &roster[i], nil
	}
	return nil, notFound(field, id)
}
