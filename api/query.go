package api

import (
	"maps"
	"net/url"
	"slices"

	"github.com/labstack/echo/v4"

	"tractor/engine/refusal"
	"tractor/internal/table"
)

// checkQuery refuses a query that a handler would read only in part. Ignoring a misspelt dry_run would store the file.
func checkQuery(isList map[string]bool, next echo.HandlerFunc) echo.HandlerFunc {
	known := slices.Sorted(maps.Keys(isList))
	return func(c echo.Context) error {
		raw := c.Request().URL.RawQuery
		if raw == "" {
			return next(c)
		}
		query, err := url.ParseQuery(raw)
		if err != nil {
			return refusal.Invalid("", "query.malformed", refusal.Args{"cause": err.Error()})
		}
		if err := table.CheckParameters(query, known); err != nil {
			return err
		}
		for _, name := range known {
			if len(query[name]) > 1 && !isList[name] {
				return refusal.Invalid(name, "query.twice", nil)
			}
		}
		return next(c)
	}
}
