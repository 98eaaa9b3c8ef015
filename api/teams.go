package api

import (
	"cmp"
	"net/http"

	"github.com/labstack/echo/v4"

	"tractor/engine/standings"
	"tractor/internal/service"
	"tractor/internal/table"
)

// groupTeamView is a lasting set of players with a name.
type groupTeamView struct {
	table.LastingTeam
	// Its players' names.
	Names []string `json:"names" example:"Mei,Ana"`
}

func viewTeam(team service.Team) groupTeamView { return groupTeamView(team) }

// teamList is a group's teams.
type teamList struct {
	// Oldest first.
	Teams []groupTeamView `json:"teams"`
}

// @Summary	List a group's teams
// @Tags		teams
// @Success	200	{object}	teamList	"The teams"
// @x-role		"viewer"
// @ID			listTeams
// @Router		/api/v1/groups/{group}/teams [get]
func (s *server) listTeams(c echo.Context) error {
	teams, err := s.service.Teams(c.Request().Context(), caller(c))
	return respondOK(c, teamList{each(teams, viewTeam)}, err)
}

// teamRequest is a new team.
type teamRequest struct {
	nameRequest
	// Two to six players, each a name or a roster id. A new name joins the roster.
	Players []string `json:"players" example:"Mei,Ana"`
}

// @Summary		Make a team
// @Description	It is recognised in every game where exactly these players sit as a fixed team, past games too.
// @Tags			teams
// @Param			body	body		teamRequest		true	"The team"
// @Success		201		{object}	groupTeamView	"The team"
// @x-role			"scorer"
// @x-write		"plain"
// @x-example		{"name": "Tigers", "players": ["Mei", "Ana"]}
// @ID				addTeam
// @Router			/api/v1/groups/{group}/teams [post]
func (s *server) addTeam(c echo.Context) error {
	var body teamRequest
	request, err := decodeWrite(c, &body)
	if err != nil {
		return err
	}
	team, err := s.service.AddTeam(c.Request().Context(), request, body.Name, body.Players)
	return respondCreated(c, viewTeam(team), err)
}

// teamProfileView is a team with its record.
type teamProfileView struct {
	groupTeamView
	table.OutcomesView
	// How many of those were walkovers or forfeits with no round played, which standings leave out.
	Unplayed int `json:"unplayed" example:"0"`
	// Its finished games against each other side. It has up to 1,000, and offset gives the rest.
	Opponents []opponentView `json:"opponents"`
	// How many opponents there are in all.
	OpponentCount int `json:"opponent_count" example:"3"`
}

// @Summary	Read a team and its record
// @Description	Its tournament matches count as their boards have them, whoever played them. Other games count if its present players played them.
// @Tags		teams
// @Param		offset	query	int	false	"How many opponents to skip"	minimum(0)	maximum(1000000)	default(0)
// @Success	200	{object}	teamProfileView	"The team"
// @x-role		"viewer"
// @ID			getTeam
// @Router		/api/v1/groups/{group}/teams/{team} [get]
func (s *server) getTeam(c echo.Context) error {
	offset, err := rowOffset(c)
	if err != nil {
		return err
	}
	p, err := s.service.Team(c.Request().Context(), caller(c), c.Param("team"))
	if err != nil {
		return err
	}
	view := teamProfileView{groupTeamView: viewTeam(p.Team), OutcomesView: table.OutcomesView(p.Total()), Unplayed: p.Unplayed, OpponentCount: len(p.Opponents)}
	view.Opponents = each(table.Window(p.Opponents, offset), func(o *standings.Opponent) opponentView {
		team := p.Lasting.Of(o.People)
		return opponentView{team.ID, cmp.Or(team.Name, o.Name, language(c).Team(p.People.Of(o.People))), o.Won, o.Lost, o.Drawn}
	})
	return respond(c, http.StatusOK, view)
}

// teamEditRequest changes a team. What it leaves out stays.
type teamEditRequest struct {
	// Up to 64 characters.
	Name *string `json:"name,omitempty" example:"Cranes"`
	// Two to six players, each a name or a roster id. In a tournament that is not over, the team keeps its size and shares no player.
	Players []string `json:"players,omitzero" validate:"optional" example:"Mei,Kit"`
}

// @Summary		Rename a team, or change its players
// @Description	A game that has begun keeps its name and its players.
// @Tags			teams
// @Param			body	body		teamEditRequest	true	"The change"
// @Success		200		{object}	groupTeamView	"The team"
// @x-role			"scorer"
// @x-write		"plain"
// @x-example		{"name": "Cranes"}
// @ID				renameTeam
// @Router			/api/v1/groups/{group}/teams/{team} [patch]
func (s *server) editTeam(c echo.Context) error {
	var body teamEditRequest
	request, err := decodeWrite(c, &body)
	if err != nil {
		return err
	}
	team, err := s.service.EditTeam(c.Request().Context(), request, c.Param("team"), body.Name, body.Players)
	return respondOK(c, viewTeam(team), err)
}

// @Summary		Delete a team
// @Description	Its players and games stay. A team that is in a tournament is refused.
// @Tags			teams
// @Success		204	"It is gone"
// @x-role			"scorer"
// @x-write		"plain"
// @ID				deleteTeam
// @Router			/api/v1/groups/{group}/teams/{team} [delete]
func (s *server) deleteTeam(c echo.Context) error {
	request, err := decodeWrite(c, nil)
	if err == nil {
		err = s.service.DeleteTeam(c.Request().Context(), request, c.Param("team"))
	}
	if err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}
