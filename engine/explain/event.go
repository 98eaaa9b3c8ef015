package explain

import (
	"cmp"

	"tractor/engine/game"
)

// Event tells what one write did. was and is are the entry that it touched, before and after.
func (l Language) Event(kind game.Kind, was, is *game.Entry, _ game.Names) string {
	entry := cmp.Or(is, was)
	if entry == nil {
		return l.Say("event."+string(kind), nil)
	}
	return l.Say("event."+string(kind), args{"round": entry.Number()})
}
