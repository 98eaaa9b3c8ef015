package api

import (
	"maps"
	"regexp"
	"slices"
	"testing"

	"github.com/labstack/echo/v4"

	"tractor"
	"tractor/web"
)

func TestTheSpecAndTheServerHaveTheSameRoutes(t *testing.T) {
	t.Parallel()
	e := echo.New()
	(&server{}).route(e)
	pages := web.Embedded().Files
	var served, described []string
	for _, route := range e.Routes() {
		// HEAD goes with every GET, and is not described apart.
		if pages[route.Path] == nil && route.Method != echo.HEAD {
			served = append(served, route.Method+" "+regexp.MustCompile(`:(\w+)`).ReplaceAllString(route.Path, "{$1}"))
		}
	}
	for path, item := range strictSpec().Paths.Map() {
		for method := range item.Operations() {
			described = append(described, method+" "+path)
		}
	}
	for _, route := range slices.Concat(served, described) {
		if !slices.Contains(described, route) || !slices.Contains(served, route) {
			t.Errorf("%s is not both served and in openapi.yaml", route)
		}
	}
}

func TestTheSpecIsServedAsItIs(t *testing.T) {
	t.Parallel()
	if a := newSite(t).call("GET", "/openapi.yaml", "", "").is(200); string(a.body) != tractor.OpenAPI {
		t.Error("/openapi.yaml differs from the file")
	}
}

func TestEveryFieldInTheSpecIsDescribed(t *testing.T) {
	t.Parallel()
	for name, schema := range strictSpec().Components.Schemas {
		for _, field := range slices.Sorted(maps.Keys(schema.Value.Properties)) {
			if schema.Value.Properties[field].Value.Description == "" {
				t.Errorf("%s.%s has no description", name, field)
			}
		}
	}
}

// In OpenAPI 3.0, nullable does not widen an enum or a referenced schema. Our validator is more lenient than others.
func TestNullIsAllowedInAFormThatStrictValidatorsAccept(t *testing.T) {
	t.Parallel()
	schemas := strictSpec().Components.Schemas
	for name, schema := range schemas {
		for field, property := range schema.Value.Properties {
			if p := property.Value; p.Nullable && (len(p.AllOf) > 0 || len(p.Enum) > 0 && !slices.Contains(p.Enum, nil)) {
				t.Errorf("%s.%s is nullable, but its allOf or enum refuses null", name, field)
			}
		}
	}
	for _, row := range []struct {
		field string
		value any
		valid bool
	}{
		{"ending", nil, true}, {"ending", "stopped", true}, {"ending", "bored", false},
		{"next", nil, true}, {"next", map[string]any{}, false}, {"rules", nil, false},
	} {
		if err := schemas["Game"].Value.Properties[row.field].Value.VisitJSON(row.value); (err == nil) != row.valid {
			t.Errorf("Game.%s = %v: want valid %t, got %v", row.field, row.value, row.valid, err)
		}
	}
}
