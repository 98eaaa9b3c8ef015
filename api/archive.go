package api

import (
	"cmp"
	"errors"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/labstack/echo/v4"

	"tractor/engine/refusal"
	"tractor/engine/rules"
	"tractor/internal/archive"
	"tractor/internal/group"
	"tractor/internal/service"
	"tractor/internal/table"
	"tractor/internal/table/problem"
)

const maxArchive = 32 << 20

// importedGroupView is a group that has just been opened.
type importedGroupView struct {
	// The new group's id.
	GroupID string `json:"group_id" example:"grp_n2c7dq4xk5v3wj6e"`
	// Its keys. Absent from a retry after an hour.
	Keys *table.KeysView `json:"keys,omitempty"`
}

// @Summary		Open an empty group, or import a whole one
// @Description	Opens a new group from an export of up to 32 MiB, all of it or none. Like starting a game in a new group, it needs no key.
// @Description	A body with no `format`, and at most a `name` and `rules`, opens an empty group.
// @Description	A retry within the hour gets fresh keys. Once an owner key of the group is revoked, a retry is refused.
// @Tags			transfer
// @Param			body	body		archive.Group	true	"The export"
// @Success		201		{object}	importedGroupView	"The new group"
// @Failure		401,403,404	{object}	problem.Details
// @x-write		"new"
// @ID				importGroup
// @Router			/api/v1/groups [post]
func (s *server) importGroup(c echo.Context) error {
	if err := s.mayOpenGroup(c); err != nil {
		return err
	}
	var opened importedGroupView
	err := s.withUpload(c, maxArchive, func(data []byte) error {
		groupID, keys, err := s.openGroup(c, data)
		opened = importedGroupView{groupID, viewKeys(keys)}
		return err
	})
	return respondCreated(c, opened, err)
}

func (s *server) openGroup(c echo.Context, data []byte) (groupID string, keys service.Keys, err error) {
	var empty group.EditRequest
	if len(data) <= maxBody && table.Decode(data, &empty) == nil {
		name, house := cmp.Or(empty.Name, new("")), cmp.Or(empty.Rules, &rules.Choice{})
		return s.service.OpenGroup(c.Request().Context(), writeRequest(c, data), *name, *house)
	}
	if archive.IsSheet(data) {
		return "", nil, refusal.New(problem.MalformedJSON, "", "import.is_sheet", nil)
	}
	groupID, keys, err = s.service.ImportGroup(c.Request().Context(), writeRequest(c, data), data)
	if _, broken := errors.AsType[*jsontext.SyntacticError](err); broken {
		// What is not one JSON object is 400 here too.
		refused, _ := errors.AsType[*refusal.Error](err)
		refused.Code = problem.MalformedJSON
	}
	return groupID, keys, err
}
