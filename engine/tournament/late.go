package tournament

import (
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"tractor/engine/refusal"
)

const maxLate, maxLateInMatch = 100, 3

// Late is what a table entered for a match that had closed. It waits for the organiser to accept or refuse it.
type Late struct {
	ID    string    `json:"id"`
	Match int       `json:"match"`
	At    time.Time `json:"at"`
	// Requests is as the table's phone sent them.
	Requests jsontext.Value `json:"requests"`
}

// HandIn passes late entries to the organiser.
func (e *Event) HandIn(late Late) error {
	same := slices.DeleteFunc(slices.Clone(e.Late), func(other Late) bool { return other.Match != late.Match })
	if len(e.Late) >= maxLate || len(same) >= maxLateInMatch {
		return refusal.New(refusal.LimitReached, "", "limit.late", refusal.Args{"match": maxLateInMatch, "all": maxLate})
	}
	e.Late = append(e.Late, late)
	return nil
}

// TakeLate removes late entries from those that wait, and returns them.
func (e *Event) TakeLate(id string) (Late, error) {
	i := slices.IndexFunc(e.Late, func(late Late) bool { return late.ID == id })
	if i < 0 {
		return Late{}, refusal.New(refusal.NotFound, "", "thing.none", refusal.Args{"value": id})
	}
	late := e.Late[i]
	e.Late = slices.Delete(e.Late, i, i+1)
	return late, nil
}
