package group

import (
	"cmp"
	"slices"

	"tractor/engine/explain"
	"tractor/engine/standings"
	"tractor/internal/table"
)

// MemberProfileView is a person with their record.
type MemberProfileView struct {
	MemberView
	// The teams that they are in.
	Teams []TeamView `json:"teams"`
	// Their finished games against each person. Whoever finished higher won.
	Opponents []OpponentView `json:"opponents"`
	// Their rounds on one side with each person, the most wins first.
	Partners []PartnerRecordView `json:"partners"`
}

// OpponentView is the finished games against a person or a team.
type OpponentView struct {
	// The person's or the team's id. It is empty for a side that is none of the group's teams.
	ID string `json:"id" example:"mem_w4e6ry2ud7k3ps5g"`
	// Their name.
	Name string `json:"name" example:"Jun"`
	// Games won against them.
	Won int `json:"won" example:"2"`
	// Games lost to them.
	Lost int `json:"lost" example:"1"`
	// Games finished level with them.
	Drawn int `json:"drawn" example:"0"`
}

// PartnerRecordView is the rounds on one side with a person.
type PartnerRecordView struct {
	// Their id on the roster.
	ID string `json:"id" example:"mem_w4e6ry2ud7k3ps5g"`
	// Their name.
	Name string `json:"name" example:"Ana"`
	table.RecordView
}

// MemberProfile adds up a person's games.
func (g *Group) MemberProfile(id string) (view MemberProfileView, err error) {
	if view.MemberView, err = g.Member(id); err != nil {
		return view, err
	}
	rivalry := standings.NewRivalry(id)
	added, err := g.addUp(Scope{Members: []string{id}}, func(p *Played) { rivalry.Add(&p.Played) })
	view.Teams = table.Each(g.teamsOf(id), g.viewTeam)
	view.Opponents = table.Each(rivalry.Opponents, func(o *standings.Opponent) OpponentView {
		return OpponentView{o.People[0], g.people[o.People[0]], o.Won, o.Lost, o.Drawn}
	})
	for _, pair := range added.Pairs {
		if own := slices.Index(pair.People[:], id); own >= 0 {
			partner := pair.People[1-own]
			view.Partners = append(view.Partners, PartnerRecordView{partner, g.people[partner], table.RecordView(pair.Record)})
		}
	}
	return view, err
}

// TeamProfileView is a team with its record.
type TeamProfileView struct {
	TeamView
	table.OutcomesView
	// How many of those were walkovers or forfeits with no round played, which standings leave out.
	Unplayed int `json:"unplayed" example:"0"`
	// Its finished games against each other side. It has up to 1,000, and offset gives the rest.
	Opponents []OpponentView `json:"opponents"`
	// How many opponents there are in all.
	OpponentCount int `json:"opponent_count" example:"3"`
}

// TeamProfile adds up a team's games. Its matches count as their boards have them, whoever played them.
func (g *Group) TeamProfile(id string, offset int, l explain.Language) (view TeamProfileView, err error) {
	if view.TeamView, err = g.Team(id); err != nil {
		return view, err
	}
	rivalry := standings.NewRivalry(view.Members...)
	if err := g.each(Scope{Members: view.Members, NoMatches: true}, func(p *Played) { rivalry.Add(&p.Played) }); err != nil {
		return view, err
	}
	err = g.eachTournamentOf(id, func(t *Tournament) error {
		own := t.number(id)
		for _, match := range t.Board.RecordOf(own) {
			outcome := standings.Outcomes{Won: 1}
			if match.Lost(own) {
				outcome = standings.Outcomes{Lost: 1}
			}
			if rivalry.Count(t.team(match.Opponent(own)).Members, "", outcome); !match.HasRounds() {
				view.Unplayed++
			}
		}
		return nil
	})
	view.OutcomesView, view.OpponentCount = table.OutcomesView(rivalry.Total()), len(rivalry.Opponents)
	view.Opponents = table.Each(table.Window(rivalry.Opponents, offset), func(o *standings.Opponent) OpponentView {
		team := g.teams.Of(o.People)
		return OpponentView{team.ID, cmp.Or(team.Name, o.Name, l.Team(g.people.Of(o.People))), o.Won, o.Lost, o.Drawn}
	})
	return view, err
}
