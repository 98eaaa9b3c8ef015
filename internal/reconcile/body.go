package reconcile

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// set returns a body with one member replaced, or with nil removed. The others stay as they were written.
func set(body jsontext.Value, name string, value any) jsontext.Value {
	return edited(body, func(written map[string]jsontext.Value) any {
		members := map[string]any{}
		for other, text := range written {
			members[other] = text
		}
		if members[name] = value; value == nil {
			delete(members, name)
		}
		return members
	})
}

// edited reads a value as a T, and writes what edit makes of that. A value of another
// shape stays as it is, and its request will be refused for what is wrong with it.
func edited[T any](value jsontext.Value, edit func(T) any) jsontext.Value {
	var read T
	if json.Unmarshal(value, &read) != nil {
		return value
	}
	written, err := json.Marshal(edit(read), json.Deterministic(true))
	if err != nil {
		return value
	}
	return written
}
