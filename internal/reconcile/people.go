package reconcile

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"tractor/engine/game"
)

// playerFields is the fields of queued requests that name players: as a string, a list of them, or the keys of an
// object. A dot leads into an object, or into each object of a list. A test fails for a new field that could be one.
var playerFields = []string{
	".initiator", ".partners", ".player", ".take.player", ".bids.by",
	".join", ".sit_out", ".leave", ".seats", ".levels", ".swap_names",
}

// byName gives the players in a body the ids that their names have in another list. Anyone who is
// not in it is written by name, since their id may be someone else's there.
func byName(body jsontext.Value, from, to game.Names) jsontext.Value {
	return withPlayers(body, "", func(reference string) string {
		player := from.Lookup(reference)
		if player == 0 || player.String() != strings.TrimSpace(reference) {
			return reference
		}
		name := from.Of(player)
		if same := slices.IndexFunc(to, func(other string) bool { return sameName(name, other) }); same >= 0 {
			return game.Player(same + 1).String()
		}
		if to.Lookup(name) != 0 {
			// They are called "p5", which is someone else's id here. "P5" is the same name, and no id.
			return strings.ToUpper(name)
		}
		return name
	})
}

// withPlayers rewrites each player that is named in the value of a field, or of a whole body.
func withPlayers(value jsontext.Value, field string, rewrite func(string) string) jsontext.Value {
	namesPlayers := slices.Contains(playerFields, field)
	holdsPlayers := slices.ContainsFunc(playerFields, func(inner string) bool { return strings.HasPrefix(inner, field+".") })
	switch kind := value.Kind(); {
	case !namesPlayers && !holdsPlayers:
	case kind == '"' && namesPlayers:
		return edited(value, func(reference string) any { return rewrite(reference) })
	case kind == '[':
		return edited(value, func(items []jsontext.Value) any {
			for i, item := range items {
				// No request has a list of lists, and a deep one would be read once for each level.
				if item.Kind() != '[' {
					items[i] = withPlayers(item, field, rewrite)
				}
			}
			return items
		})
	case kind == '{':
		return edited(value, func(written map[string]jsontext.Value) any {
			members := map[string]jsontext.Value{}
			for name, member := range written {
				if namesPlayers {
					members[rewrite(name)] = member
				} else {
					members[name] = withPlayers(member, field+"."+name, rewrite)
				}
			}
			if len(members) < len(written) {
				// One player was named twice, which is for the request's own check to refuse.
				return written
			}
			return members
		})
	}
	return value
}

// samePeople reports whether two lists hold the same names, in any order.
func samePeople(a, b []string) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(name string) bool {
		return !slices.ContainsFunc(b, func(other string) bool { return sameName(name, other) })
	})
}
