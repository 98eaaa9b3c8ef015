package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"tractor/internal/group"
)

// @Summary	List a group's teams
// @Tags		teams
// @Success	200	{object}	group.TeamList	"The teams"
// @x-role		"viewer"
// @ID			listTeams
// @Router		/api/v1/groups/{group}/teams [get]
func (s *server) listTeams(c echo.Context) error {
	return readGroup(s, c, http.StatusOK, (*group.Group).Teams)
}

// @Summary		Make a team
// @Description	It is recognised in every game where exactly these players sit as a fixed team, past games too.
// @Tags			teams
// @Param			body	body		group.TeamRequest		true	"The team"
// @Success		201		{object}	group.TeamView	"The team"
// @x-role			"scorer"
// @x-write		"plain"
// @x-example		{"name": "Tigers", "players": ["Mei", "Ana"]}
// @ID				addTeam
// @Router			/api/v1/groups/{group}/teams [post]
func (s *server) addTeam(c echo.Context) error {
	id, err := changeGroup(s, c, (*group.Group).AddTeam)
	if err != nil {
		return err
	}
	return readGroup(s, c, http.StatusCreated, func(g *group.Group) (group.TeamView, error) { return g.Team(id) })
}

// @Summary	Read a team and its record
// @Description	Its tournament matches count as their boards have them, whoever played them. Other games count if its present players played them.
// @Tags		teams
// @Param		offset	query	int	false	"How many opponents to skip"	minimum(0)	maximum(1000000)	default(0)
// @Success	200	{object}	group.TeamProfileView	"The team"
// @x-role		"viewer"
// @ID			getTeam
// @Router		/api/v1/groups/{group}/teams/{team} [get]
func (s *server) getTeam(c echo.Context) error {
	offset, err := rowOffset(c)
	if err != nil {
		return err
	}
	return readHistory(s, c, func(g *group.Group) (group.TeamProfileView, error) {
		return g.TeamProfile(c.Param("team"), offset, language(c))
	})
}

// @Summary		Rename a team, or change its players
// @Description	A game that has begun keeps its name and its players.
// @Tags			teams
// @Param			body	body		group.TeamEditRequest	true	"The change"
// @Success		200		{object}	group.TeamView	"The team"
// @x-role			"scorer"
// @x-write		"plain"
// @x-example		{"name": "Cranes"}
// @ID				renameTeam
// @Router			/api/v1/groups/{group}/teams/{team} [patch]
func (s *server) editTeam(c echo.Context) error {
	if err := changeOne(s, c, "team", (*group.Group).EditTeam); err != nil {
		return err
	}
	return readGroup(s, c, http.StatusOK, func(g *group.Group) (group.TeamView, error) { return g.Team(c.Param("team")) })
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
		_, err = s.service.Change(c.Request().Context(), request, func(g *group.Group) error { return g.DeleteTeam(c.Param("team")) })
	}
	if err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}
