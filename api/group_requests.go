package api

import (
	"github.com/labstack/echo/v4"

	"tractor/internal/group"
	"tractor/internal/service"
)

// readGroup answers a question about the caller's group.
func readGroup[View any](s *server, c echo.Context, status int, ask func(*group.Group) (View, error)) error {
	view, err := service.Read(c.Request().Context(), s.service, caller(c), ask)
	if err != nil {
		return err
	}
	return respond(c, status, view)
}

// readHistory is readGroup for a question that goes through games.
func readHistory[View any](s *server, c echo.Context, ask func(*group.Group) (View, error)) error {
	view, err := service.ReadHistory(c.Request().Context(), s.service, caller(c), ask)
	return respondOK(c, view, err)
}

// changeGroup decodes a write on the caller's group and makes it. It returns the id of what that made.
func changeGroup[Body any](s *server, c echo.Context, change func(*group.Group, Body) error) (made string, err error) {
	var body Body
	request, err := decodeWrite(c, &body)
	if err != nil {
		return "", err
	}
	return s.service.Change(c.Request().Context(), request, func(g *group.Group) error { return change(g, body) })
}

// changeOne is changeGroup for a write on what a parameter of the path names.
func changeOne[Body any](s *server, c echo.Context, parameter string, change func(*group.Group, string, Body) error) error {
	_, err := changeGroup(s, c, func(g *group.Group, body Body) error { return change(g, c.Param(parameter), body) })
	return err
}
