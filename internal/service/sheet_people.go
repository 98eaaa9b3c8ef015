package service

import (
	"slices"

	"tractor/engine/game"
	"tractor/engine/refusal"
	"tractor/internal/store"
	"tractor/models"
)

// sheetPeople is a group's roster, as an import adds to it.
type sheetPeople struct {
	groupID string
	byName  map[string]*models.Member
	// added is the newcomers, of whom the first few are staged.
	added  []*models.Member
	staged int
	// regulars is the ids of the file's players who were on the roster already.
	regulars map[string]bool
}

func readSheetPeople(tx store.Tx, groupID string) (*sheetPeople, error) {
	roster, err := tx.Roster(groupID)
	p := &sheetPeople{groupID: groupID, byName: map[string]*models.Member{}, regulars: map[string]bool{}}
	for i, member := range slices.Backward(roster) {
		p.byName[game.NameKey(member.Name)] = &roster[i]
	}
	return p, err
}

// find gives the roster's names and ids for a game's players. Old games bring nobody back from retirement.
func (p *sheetPeople) find(written game.Names) (names game.Names, ids []string, err error) {
	for _, name := range written {
		member := p.byName[game.NameKey(name)]
		switch {
		case member == nil && len(p.byName) >= maxRoster:
			return nil, nil, refusal.New(refusal.LimitReached, "", "limit.roster", refusal.Args{"high": maxRoster})
		case member == nil:
			member = &models.Member{ID: newID("mem"), Name: name}
			p.byName[game.NameKey(name)], p.added = member, append(p.added, member)
		case member.GroupID == p.groupID:
			p.regulars[member.ID] = true
		}
		names, ids = append(names, member.Name), append(ids, member.ID)
	}
	return names, ids, nil
}

// listed blanks the ids of newcomers, which mean nothing until they are stored.
func (p *sheetPeople) listed(ids []string) []string {
	listed := make([]string, len(ids))
	for i, id := range ids {
		if p.regulars[id] {
			listed[i] = id
		}
	}
	return listed
}

func (p *sheetPeople) stage(st *staging) {
	for ; p.staged < len(p.added); p.staged++ {
		p.added[p.staged].GroupID = st.groupID
		st.add(p.added[p.staged])
	}
}

func (p *sheetPeople) newcomers() []string {
	ids := make([]string, len(p.added))
	for i, member := range p.added {
		ids[i] = member.ID
	}
	return ids
}

// check refuses an import if the roster has since lost one of its players, or gained one of its newcomers.
func (p *sheetPeople) check(tx store.Tx) error {
	roster, err := tx.Roster(p.groupID)
	if err != nil {
		return err
	}
	regulars := 0
	for _, member := range roster {
		if p.regulars[member.ID] {
			regulars++
		}
		if namesake := p.byName[game.NameKey(member.Name)]; namesake != nil && namesake.GroupID != p.groupID {
			return errImportChanged()
		}
	}
	if regulars != len(p.regulars) {
		return errImportChanged()
	}
	return nil
}
