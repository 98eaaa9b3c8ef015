package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"tractor/engine/refusal"
	"tractor/internal/group"
)

// @Summary	Read a group
// @Tags		groups
// @Success	200	{object}	group.View	"The group"
// @x-role		"viewer"
// @ID			getGroup
// @Router		/api/v1/groups/{group} [get]
func (s *server) getGroup(c echo.Context) error {
	return readHistory(s, c, (*group.Group).View)
}

// @Summary	Name a group, or set its house rules
// @Tags		groups
// @Param		body	body		group.EditRequest	true	"The changes"
// @Success	200		{object}	group.View		"The group"
// @x-role		"scorer"
// @x-write	"plain"
// @x-example	{"name": "Friday table"}
// @ID			editGroup
// @Router		/api/v1/groups/{group} [patch]
func (s *server) editGroup(c echo.Context) error {
	if _, err := changeGroup(s, c, (*group.Group).Edit); err != nil {
		return err
	}
	return s.getGroup(c)
}

// @Summary		Delete a group
// @Description	Removes its games, roster and keys for good.
// @Tags			groups
// @Param			confirm	query	string	true	"The group's id again"
// @Success		204		"It is gone"
// @x-role			"owner"
// @x-write		"plain"
// @ID				deleteGroup
// @Router			/api/v1/groups/{group} [delete]
func (s *server) deleteGroup(c echo.Context) error {
	request, err := decodeWrite(c, nil)
	if err != nil {
		return err
	}
	if c.QueryParam("confirm") != request.GroupID {
		return refusal.Missing("confirm", "group.confirm", refusal.Args{"id": request.GroupID})
	}
	if err := s.service.DeleteGroup(c.Request().Context(), request); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}
