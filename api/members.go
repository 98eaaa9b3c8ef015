package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"tractor/internal/group"
)

// @Summary	List a group's people
// @Tags		groups
// @Success	200	{object}	group.MemberList	"The roster"
// @x-role		"viewer"
// @ID			listMembers
// @Router		/api/v1/groups/{group}/members [get]
func (s *server) listMembers(c echo.Context) error {
	return readGroup(s, c, http.StatusOK, (*group.Group).Members)
}

// @Summary	Add a person before they have played
// @Tags		groups
// @Param		body	body		group.NameRequest	true	"Their name"
// @Success	201		{object}	group.MemberView	"The person"
// @x-role		"scorer"
// @x-write	"plain"
// @x-example	{"name": "Lev"}
// @ID			addMember
// @Router		/api/v1/groups/{group}/members [post]
func (s *server) addMember(c echo.Context) error {
	id, err := changeGroup(s, c, (*group.Group).AddMember)
	if err != nil {
		return err
	}
	return readGroup(s, c, http.StatusCreated, func(g *group.Group) (group.MemberView, error) { return g.Member(id) })
}

// @Summary	Read a person and their record
// @Tags		groups
// @Success	200	{object}	group.MemberProfileView	"The person"
// @x-role		"viewer"
// @ID			getMember
// @Router		/api/v1/groups/{group}/members/{member} [get]
func (s *server) getMember(c echo.Context) error {
	return readHistory(s, c, func(g *group.Group) (group.MemberProfileView, error) { return g.MemberProfile(c.Param("member")) })
}

// @Summary	Rename or retire a person
// @Tags		groups
// @Param		body	body		group.MemberRequest	true	"The changes"
// @Success	200		{object}	group.View		"The group"
// @x-role		"scorer"
// @x-write	"plain"
// @x-example	{"name": "Mei Lin"}
// @ID			editMember
// @Router		/api/v1/groups/{group}/members/{member} [patch]
func (s *server) editMember(c echo.Context) error {
	if err := changeOne(s, c, "member", (*group.Group).EditMember); err != nil {
		return err
	}
	return s.getGroup(c)
}

// @Summary		Merge two entries that are one person
// @Description	This entry's games pass to the other, with no result changed. Two who shared a game are refused. It cannot be undone.
// @Tags			groups
// @Param			body	body		group.MergeRequest	true	"The entry that stays"
// @Success		200		{object}	group.View		"The group"
// @x-role			"scorer"
// @x-write		"plain"
// @ID				mergeMember
// @Router			/api/v1/groups/{group}/members/{member}/merge [post]
func (s *server) mergeMember(c echo.Context) error {
	if err := changeOne(s, c, "member", (*group.Group).Merge); err != nil {
		return err
	}
	return s.getGroup(c)
}
