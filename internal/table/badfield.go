package table

import (
	"encoding"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"tractor/engine/refusal"
	"tractor/internal/table/problem"
)

// badField turns the decoder's complaint into a refusal that names the field, the value and the mend.
func badField(body []byte, bad *json.SemanticError) error {
	field, value := locate(body, bad.JSONPointer)
	if _, own := errors.AsType[*refusal.Error](bad.Err); own {
		return refusal.At(field, bad.Err)
	}
	if errors.Is(bad.Err, json.ErrUnknownName) {
		return unknownField(field, bad.JSONPointer.LastToken(), fieldNames(bad.GoType))
	}
	const most = 80
	shown := []rune(string(value))
	if len(shown) > most {
		shown = append(shown[:most], '…')
	}
	return refusal.New(problem.WrongType, field, "body.wrong_type",
		refusal.Args{"json": string(shown), "wanted": &refusal.Error{Message: "type." + typeName(bad.GoType)}})
}

// locate follows a JSON pointer, and gives it as a path such as "bids[0].by".
func locate(value jsontext.Value, pointer jsontext.Pointer) (path string, _ jsontext.Value) {
	for token := range pointer.Tokens() {
		var items []jsontext.Value
		var members map[string]jsontext.Value
		if index, err := strconv.Atoi(token); err == nil && json.Unmarshal(value, &items) == nil && index < len(items) {
			path, value = refusal.Item(path, index), items[index]
		} else if json.Unmarshal(value, &members) == nil {
			path, value = strings.TrimPrefix(path+"."+token, "."), members[token]
		}
	}
	return path, value
}

func unknownField(field, name string, known []string) error {
	if len(known) == 0 {
		return refusal.New(problem.UnknownField, field, "body.no_fields", nil)
	}
	if meant := misspelt(name, known); meant != "" {
		return refusal.New(problem.UnknownField, field, "body.misspelt_field", refusal.Args{"name": meant})
	}
	return refusal.New(problem.UnknownField, field, "body.unknown_field", refusal.Args{"fields": known})
}

// CheckParameters refuses a query that has a parameter other than those known.
func CheckParameters(query map[string][]string, known []string) error {
	for _, name := range slices.Sorted(maps.Keys(query)) {
		switch meant := misspelt(name, known); {
		case slices.Contains(known, name):
		case len(known) == 0:
			return refusal.New(problem.UnknownField, name, "query.none", nil)
		case meant != "":
			return refusal.New(problem.UnknownField, name, "query.misspelt", refusal.Args{"name": meant})
		default:
			return refusal.New(problem.UnknownField, name, "query.unknown", refusal.Args{"fields": known})
		}
	}
	return nil
}

// misspelt is the known name that a name is a slip for, or empty.
func misspelt(name string, known []string) string {
	for _, candidate := range known {
		if len(name) < 2*len(candidate) && levenshtein.ComputeDistance(strings.ToLower(name), candidate) <= 1+len(candidate)/8 {
			return candidate
		}
	}
	return ""
}

func fieldNames(of reflect.Type) (names []string) {
	if of == nil || of.Kind() != reflect.Struct {
		return nil
	}
	for _, field := range reflect.VisibleFields(of) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func typeName(of reflect.Type) string {
	switch {
	case of == nil:
		return "object"
	case of == reflect.TypeFor[time.Time]():
		return "time"
	case of.Kind() == reflect.String || reflect.PointerTo(of).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return "string"
	case of.Kind() == reflect.Int:
		return "integer"
	case of.Kind() == reflect.Bool:
		return "boolean"
	case of.Kind() == reflect.Slice:
		return "list"
	}
	return "object"
}
