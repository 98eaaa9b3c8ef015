package service

import (
	"cmp"
	"context"

	"github.com/go-json-experiment/json"

	"tractor/engine/game"
	"tractor/engine/refusal"
	"tractor/engine/rules"
	"tractor/internal/group"
	"tractor/internal/table"
	"tractor/models"
)

// StartGame starts a game in the caller's group. With no caller it opens a new
// group, and returns that group's keys too.
func (s *Service) StartGame(ctx context.Context, request Request, wanted *table.GameRequest) (g *table.Game, keys Keys, err error) {
	opening := request.GroupID == ""
	if err := wanted.CheckGroup(); err != nil {
		return nil, nil, err
	}
	err = s.write(ctx, request, func(w *write) error {
		if opening {
			chosen := cmp.Or(wanted.NewGroup, &table.NewGroupRequest{ID: newID("grp")})
			if keys, err = w.openGroup(*chosen, wanted.GroupName, rules.Choice{}); err != nil {
				return err
			}
		}
		usual, err := w.houseRules(wanted.Rules)
		if err != nil {
			return err
		}
		if wanted.Teams != nil {
			friends, err := w.open()
			if err == nil {
				wanted, err = friends.SeatTeams(*wanted, usual)
			}
			if err != nil {
				return err
			}
		}
		event, names, err := wanted.Begin(usual, w.now)
		if err != nil {
			return err
		}
		g, err = s.begin(w, table.Filing{ID: wanted.ID, SessionID: wanted.Session}, names, event)
		return err
	}, func(w *write, receipt *models.Receipt) error {
		if opening {
			if w.GroupID, err = w.GroupOfGame(receipt.ResultID); err != nil {
				return err
			}
		}
		if g, err = readGame(w.Tx, w.GroupID, receipt.ResultID); err != nil {
			return err
		}
		if opening {
			keys, err = w.freshKeys(receipt, wanted.NewGroup != nil)
		}
		return err
	})
	return g, keys, err
}

func (w *write) openGroup(chosen table.NewGroupRequest, name string, house rules.Choice) (Keys, error) {
	name, nameErr := group.OptionalName("group_name", name)
	encoded, rulesErr := encodeChoice(house)
	if err := cmp.Or(nameErr, rulesErr); err != nil {
		return nil, err
	}
	w.GroupID = chosen.ID
	if taken, err := w.Group(chosen.ID); taken != nil || err != nil {
		return nil, cmp.Or(err, errTaken("new_group.id"))
	}
	if err := w.Add(&models.Group{ID: w.GroupID, Name: name, Rules: encoded, CreatedAt: w.now}); err != nil {
		return nil, err
	}
	return w.mintAll(chosen.OwnerKey)
}

func errTaken(field string) error { return refusal.New(refusal.Conflict, field, "id.taken", nil) }

func (w *write) group() (*models.Group, error) { return findGroup(w.Tx, w.GroupID) }

// houseRules is the rules that the group remembers. Those that a game gives take their place.
func (w *write) houseRules(given *rules.Choice) (usual rules.Choice, err error) {
	group, err := w.group()
	if err != nil {
		return usual, err
	}
	if given == nil {
		err = json.Unmarshal([]byte(group.Rules), &usual)
		return usual, err
	}
	chosen, err := json.Marshal(given)
	if err != nil {
		return usual, err
	}
	group.Rules = string(chosen)
	return *given, w.Save(group)
}

// begin stores a new game from its first events. The filing has what the request chose of it.
func (s *Service) begin(w *write, filing table.Filing, names game.Names, events ...game.Event) (*table.Game, error) {
	if filing.ID == "" {
		filing.ID = newID("game")
	} else if taken, err := w.GroupOfGame(filing.ID); taken != "" || err != nil {
		return nil, cmp.Or(err, errTaken("id"))
	}
	if err := w.checkRoom(1, len(events)); err != nil {
		return nil, err
	}
	night, err := w.session(filing.SessionID, events[0].Start.At.UTC())
	if err != nil {
		return nil, err
	}
	filing.GroupID, filing.SessionID = w.GroupID, night
	g, err := table.Replay(filing, events, names, nil)
	if err != nil {
		return nil, err
	}
	log := make([]models.Event, len(events))
	for i, event := range events {
		if log[i], err = eventRecord(g.ID, i+1, event, w.KeyID, w.now); err != nil {
			return nil, err
		}
	}
	record, err := gameRecord(g)
	if err != nil {
		return nil, err
	}
	if err := w.Add(record, log); err != nil {
		return nil, err
	}
	w.resultID = g.ID
	s.publish(w, g)
	return g, w.enrol(g, true)
}
