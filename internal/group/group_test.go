package group

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"tractor/engine/refusal"
	"tractor/internal/table"
)

// kept is a group with no games, in memory.
type kept struct {
	Records
	roster Roster
	teams  table.Teams
}

func (k kept) Head() (Head, error)                   { return Head{ID: "grp"}, nil }
func (k kept) Roster() (Roster, error)               { return slices.Clone(k.roster), nil }
func (k kept) Teams() (table.Teams, error)           { return slices.Clone(k.teams), nil }
func (kept) ShareAGame(string, string) (bool, error) { return false, nil }
func (kept) Tournaments() ([]TournamentHead, error)  { return nil, nil }

func friends(t *testing.T) *Group {
	t.Helper()
	made := 0
	g, err := Open(kept{
		roster: Roster{{ID: "mem_mei", Name: "Mei", Added: true}, {ID: "mem_ana", Name: "Ana", Added: true}, {ID: "mem_may", Name: "May"}},
		teams:  table.Teams{{ID: "team_tigers", Name: "Tigers", Members: []string{"mem_mei", "mem_ana"}}},
	}, time.Date(2027, 1, 1, 19, 0, 0, 0, time.UTC), func(kind string) string {
		made++
		return fmt.Sprint(kind, "_", made)
	})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestAWriteGivesBackWhatIsToBeStored(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		write func(*Group) error
		want  Changes
	}{
		"a team with a newcomer": {
			func(g *Group) error { return g.AddTeam(TeamRequest{NameRequest{" Cranes "}, []string{"may", "Kit"}}) },
			Changes{
				Joined: Roster{{ID: "mem_2", Name: "Kit", Added: true}}, Members: Roster{{ID: "mem_may", Name: "May", Added: true}},
				Teams: table.Teams{{ID: "team_1", Name: "Cranes", Members: []string{"mem_may", "mem_2"}}}, Made: "team_1",
			},
		},
		"a merge, which hands on the teams": {
			func(g *Group) error { return g.Merge("mem_mei", MergeRequest{"mem_may"}) },
			Changes{
				Members: Roster{{ID: "mem_may", Name: "May", Added: true}}, MergedFrom: "mem_mei", MergedInto: "mem_may",
				Teams: table.Teams{{ID: "team_tigers", Name: "Tigers", Members: []string{"mem_may", "mem_ana"}}},
			},
		},
		"one's own name in capitals": {
			func(g *Group) error { return g.EditMember("mem_may", MemberRequest{Name: new("MAY")}) },
			Changes{Members: Roster{{ID: "mem_may", Name: "MAY"}}},
		},
	} {
		g := friends(t)
		if err := c.write(g); err != nil || !reflect.DeepEqual(g.Changes, c.want) {
			t.Errorf("%s: got %+v and %v, want %+v", name, g.Changes, err, c.want)
		}
	}
}

func TestAWriteThatWouldMakeTwoAlikeIsRefused(t *testing.T) {
	t.Parallel()
	for want, write := range map[string]func(*Group) error{
		"roster.taken":    func(g *Group) error { return g.AddMember(NameRequest{"mei"}) },
		"roster.in_teams": func(g *Group) error { return g.Merge("mem_mei", MergeRequest{"mem_ana"}) },
		"team.same":       func(g *Group) error { return g.AddTeam(TeamRequest{NameRequest{"Cranes"}, []string{"Ana", "mem_mei"}}) },
		"team.taken":      func(g *Group) error { return g.AddTeam(TeamRequest{NameRequest{"tigers"}, []string{"May", "Kit"}}) },
		"player.twice":    func(g *Group) error { return g.AddTeam(TeamRequest{NameRequest{"Cranes"}, []string{"Kit", "kit"}}) },
	} {
		err := write(friends(t))
		if refused, ok := errors.AsType[*refusal.Error](err); !ok || refused.Message != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
