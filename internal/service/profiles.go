package service

import (
	"cmp"
	"context"
	"slices"

	"tractor/engine/standings"
	"tractor/internal/table"
)

// Profile is a person's or a team's games, added up.
type Profile struct {
	Standings
	*standings.Rivalry
}

func (h *history) profile(scope Scope) (Profile, error) {
	rivalry := standings.NewRivalry(scope.Members...)
	added, err := h.addUp(scope, func(g *pastGame) { rivalry.Add(&g.Played) })
	return Profile{added, rivalry}, err
}

// MemberProfile is a person with their teams and their record.
type MemberProfile struct {
	Member
	OwnTeams []Team
	Profile
}

// Member returns one person of the caller's roster.
func (s *Service) Member(ctx context.Context, caller Caller, id string) (MemberProfile, error) {
	return readHistory(ctx, s, caller, func(h *history) (p MemberProfile, err error) {
		member, err := memberByID(h.roster, "", id)
		if err != nil {
			return p, err
		}
		p.Member = memberOf(member)
		p.Profile, err = h.profile(Scope{Members: []string{id}})
		for _, team := range h.teams {
			if slices.Contains(team.Members, id) {
				p.OwnTeams = append(p.OwnTeams, Team{team, p.People.Of(team.Members)})
			}
		}
		return p, err
	})
}

// TeamProfile is a team with its record.
type TeamProfile struct {
	Team
	Profile
	// Unplayed is the matches in that record that had no round, and so are in no standings.
	Unplayed int
}

// Team returns one of the caller's teams. Its matches count as their boards have them, whoever played them.
func (s *Service) Team(ctx context.Context, caller Caller, id string) (TeamProfile, error) {
	return readHistory(ctx, s, caller, func(h *history) (p TeamProfile, err error) {
		if p.Team, err = findTeam(h.Tx, h.groupID, "", id); err != nil {
			return p, err
		}
		if p.Profile, err = h.profile(Scope{Members: p.Members, NoMatches: true}); err != nil {
			return p, err
		}
		members := map[string][]string{}
		for _, team := range h.teams {
			members[team.ID] = team.Members
		}
		err = s.eachBoardOf(h.Tx, h.groupID, id, func(t *Tournament) error {
			own := t.number(id)
			for _, match := range t.Board.RecordOf(own) {
				outcome := standings.Outcomes{Won: 1}
				if match.Lost(own) {
					outcome = standings.Outcomes{Lost: 1}
				}
				if p.Count(members[t.Teams[match.Opponent(own)-1]], "", outcome); !match.HasRounds() {
					p.Unplayed++
				}
			}
			return nil
		})
		return p, err
	})
}

// GameQuery asks for a page of a group's games. Its zero parts pick all.
type GameQuery struct {
	Unfinished, Finished        bool
	MemberID, TeamID, SessionID string
	// Before is the id of the last game of the page before.
	Before string
	Size   int
}

// GamePage is some games, newest first.
type GamePage struct {
	Games  []Brief
	People table.People
	// More is set if there are older ones.
	More bool
}

// GamePage lists the caller's games.
func (s *Service) GamePage(ctx context.Context, caller Caller, query GameQuery) (GamePage, error) {
	return readHistory(ctx, s, caller, func(h *history) (page GamePage, err error) {
		scope, team, err := h.gameScope(query)
		for page.People = h.people; err == nil && len(page.Games) <= query.Size; {
			// The store knows who was in a game, but only its summary says who played and on which side.
			var briefs []Brief
			oldest := ""
			err = h.each(scope, func(g *pastGame) {
				oldest = cmp.Or(oldest, g.ID)
				if (team == nil || g.HasTeam(team)) && (query.MemberID == "" || slices.Contains(g.Company(), query.MemberID)) {
					briefs = append(briefs, g.brief())
				}
			})
			if oldest == "" {
				break
			}
			slices.Reverse(briefs)
			page.Games, scope.Before = append(page.Games, briefs...), oldest
		}
		if page.More = len(page.Games) > query.Size; page.More {
			page.Games = page.Games[:query.Size]
		}
		return page, err
	})
}

// gameScope also returns the members of the team that is asked for.
func (h *history) gameScope(query GameQuery) (scope Scope, team []string, err error) {
	scope = Scope{Unfinished: query.Unfinished, Finished: query.Finished, Before: query.Before, Newest: query.Size + 1}
	if scope.SessionID = query.SessionID; query.SessionID != "" {
		if night, err := h.Session(h.groupID, query.SessionID); night == nil {
			return scope, nil, cmp.Or(err, notFound("session", query.SessionID))
		}
	}
	if query.TeamID != "" {
		found, err := findTeam(h.Tx, h.groupID, "team", query.TeamID)
		if err != nil {
			return scope, nil, err
		}
		team, scope.Members = found.Members, slices.Clone(found.Members)
	}
	if query.MemberID != "" {
		if _, err := memberByID(h.roster, "member", query.MemberID); err != nil {
			return scope, nil, err
		}
		scope.Members = append(scope.Members, query.MemberID)
	}
	if query.Before != "" {
		if last, err := h.Game(h.groupID, query.Before); err != nil {
			return scope, nil, err
		} else if last == nil {
			return scope, nil, notFound("before", query.Before)
		}
	}
	return scope, team, nil
}
