package reconcile

import (
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/go-json-experiment/json/jsontext"

	"tractor"
	"tractor/engine/game"
	"tractor/internal/ops"
)

func TestOnlyTheFieldsThatNamePlayersAreRewritten(t *testing.T) {
	from, to := game.Names{"Mei", "Jun", "Ana", "Bo", "Kit", `Li "Ace"`, "p7"}, game.Names{"Jun", "Mei", "Ana", "Bo", "Lin", "Kit", "Wu"}
	for body, want := range map[string]string{
		`{"initiator":"p1","partners":["p5","Jun"]}`:               `{"initiator":"p2","partners":["p6","Jun"]}`,
		`{"partners":[],"initiator":null,"round":1}`:               `{"initiator":null,"partners":[],"round":1}`,
		`{"levels":{"p1":"5","p2":7,"p6":"J"}}`:                    `{"levels":{"Li \"Ace\"":"J","p1":7,"p2":"5"}}`,
		`{"reason":"p1","seats":["p1"],"team_names":["p2","p6"]}`:  `{"reason":"p1","seats":["p2"],"team_names":["p2","p6"]}`,
		`{"reason":"ask \"p1"}`:                                    `{"reason":"ask \"p1"}`,
		`{"take":{"id":"p1","player":"p1"},"take_back":"p2"}`:      `{"take":{"id":"p1","player":"p2"},"take_back":"p2"}`,
		`{"bids":[{"by":"p2","cards":"2S"},{"by":"p3"}]}`:          `{"bids":[{"by":"p1","cards":"2S"},{"by":"p3"}]}`,
		`{"initiator":" p1 ","player":"\u00702"}`:                  `{"initiator":"p2","player":"p1"}`,
		`{"join":["p7"],"leave":["p9"]}`:                           `{"join":["P7"],"leave":["p9"]}`,
		`{"levels":{"p6":"5","Li \"Ace\"":"6"},"initiator":["p1"`:  `{"levels":{"p6":"5","Li \"Ace\"":"6"},"initiator":["p1"`,
		`{"levels":{"p6":"5","Li \"Ace\"":"6"},"initiator":12.50}`: `{"initiator":12.50,"levels":{"Li \"Ace\"":"6","p6":"5"}}`,
		``: ``,
	} {
		if got := string(byName(jsontext.Value(body), from, to)); got != want {
			t.Errorf("%s became\n%s, want\n%s", body, got, want)
		}
	}
}

// textFields is the fields of queued requests that take free text, and name no player.
var textFields = []string{".reason", ".team_names", ".id", ".take.id", ".take_back", ".cards", ".led", ".bids.cards", ".calls.card"}

func TestEveryFieldThatCouldNameAPlayerIsDeclared(t *testing.T) {
	spec, err := openapi3.NewLoader().LoadFromData([]byte(tractor.OpenAPI))
	if err != nil {
		t.Fatal(err)
	}
	found := map[string]bool{}
	for _, op := range ops.All {
		if op.Does != ops.Writes && op != ops.PlayAgain {
			continue
		}
		item := spec.Paths.Find("/api/v1/games/{game}" + strings.ReplaceAll(op.Path, ":n", "{n}"))
		if body := item.GetOperation(op.Method).RequestBody; body != nil {
			findText(body.Value.Content.Get("application/json").Schema.Value, "", found)
		}
	}
	declared := slices.Concat(playerFields, textFields)
	for field := range found {
		if !slices.Contains(declared, field) {
			t.Errorf("add %q to playerFields if it names players, and otherwise to textFields", field)
		}
	}
	for _, field := range declared {
		if !found[field] {
			t.Errorf("no queued request has the field %q", field)
		}
	}
}

// findText marks the fields in which any text may stand, as a value or as an object's key.
func findText(schema *openapi3.Schema, field string, found map[string]bool) {
	if schema.Type.Is("string") && schema.Enum == nil && schema.Format == "" || schema.AdditionalProperties.Schema != nil {
		found[field] = true
	}
	for name, property := range schema.Properties {
		findText(property.Value, field+"."+name, found)
	}
	for _, inner := range slices.Concat(schema.AllOf, schema.AnyOf, schema.OneOf, openapi3.SchemaRefs{schema.Items}) {
		if inner != nil {
			findText(inner.Value, field, found)
		}
	}
}
