package service

import (
	"slices"

	"github.com/agnivade/levenshtein"

	"tractor/engine/game"
	"tractor/engine/refusal"
	"tractor/internal/group"
	"tractor/internal/sheets"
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
	roster   []models.Member
	// meant is whom the importer says that a name means.
	meant  func(name string) (player string, told bool)
	doubts []*sheets.Doubt
}

// namedNewcomers is how many new names get a question of their own, and offeredPeople how many people each could mean.
const namedNewcomers, offeredPeople = 20, 100

func readSheetPeople(tx store.Tx, groupID string) (*sheetPeople, error) {
	roster, err := tx.Roster(groupID)
	p := &sheetPeople{groupID: groupID, byName: map[string]*models.Member{}, regulars: map[string]bool{}, roster: roster}
	for i, member := range slices.Backward(roster) {
		p.byName[game.NameKey(member.Name)] = &roster[i]
	}
	return p, err
}

func (p *sheetPeople) onRoster(name string) bool {
	member := p.byName[game.NameKey(name)]
	return member != nil && member.GroupID == p.groupID
}

// lookup is the name that is meant by a written one, and that person if they are known. A name on the roster is never read as another.
func (p *sheetPeople) lookup(name string) (string, *models.Member) {
	if meant, told := p.meant(name); told && !p.onRoster(name) {
		name = meant
	}
	return name, p.byName[game.NameKey(name)]
}

// known is the ids of some players, or nil if one of them is new.
func (p *sheetPeople) known(written game.Names) (ids []string) {
	for _, name := range written {
		_, member := p.lookup(name)
		if member == nil {
			return nil
		}
		ids = append(ids, member.ID)
	}
	return ids
}

// find gives the roster's names and ids for a game's players. Old games bring nobody back from retirement.
func (p *sheetPeople) find(written game.Names) (names game.Names, ids []string, err error) {
	for _, typed := range written {
		name, member := p.lookup(typed)
		switch {
		case member == nil && len(p.byName) >= group.MaxRoster:
			return nil, nil, refusal.New(refusal.LimitReached, "", "limit.roster", refusal.Args{"high": group.MaxRoster})
		case member == nil:
			if name, err = game.CleanName("spelling", name); err == nil {
				err = game.CheckNotID("spelling", name, game.Player(len(ids)+1))
			}
			if err != nil {
				return nil, nil, err
			}
			p.doubtNewcomer(name, written)
			member = &models.Member{ID: newID("mem"), Name: name}
			p.byName[game.NameKey(name)], p.added = member, append(p.added, member)
		case slices.Contains(ids, member.ID):
			return nil, nil, refusal.Invalid("spelling", "player.twice", refusal.Args{"value": member.Name})
		case member.GroupID == p.groupID:
			p.regulars[member.ID] = true
		}
		names, ids = append(names, member.Name), append(ids, member.ID)
	}
	return names, ids, nil
}

// doubtNewcomer asks about a name that the roster lacks, since it may be someone who was renamed or is spelt another way.
func (p *sheetPeople) doubtNewcomer(name string, table game.Names) {
	if meant, _ := p.meant(name); len(p.roster) == 0 || game.NameKey(meant) == game.NameKey(name) {
		return
	}
	if len(p.doubts) == namedNewcomers {
		p.doubts[namedNewcomers-1].More++
		return
	}
	seated := map[*models.Member]bool{}
	for _, other := range table {
		_, member := p.lookup(other)
		seated[member] = true
	}
	var others []string
	for i := range p.roster {
		if !seated[&p.roster[i]] {
			others = append(others, p.roster[i].Name)
		}
	}
	key := game.NameKey(name)
	distance := map[string]int{}
	for _, other := range others {
		distance[other] = levenshtein.ComputeDistance(key, game.NameKey(other))
	}
	slices.SortStableFunc(others, func(a, b string) int { return distance[a] - distance[b] })
	said := refusal.Args{"value": name}
	said["choices"] = others[:min(len(others), offeredPeople)]
	p.doubts = append(p.doubts, sheets.About(sheets.TopicSpelling, 0, refusal.Invalid("", "doubt.new_name", said)))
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
