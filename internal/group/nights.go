package group

import (
	"cmp"
	"time"

	"tractor/engine/standings"
	"tractor/internal/table"
)

// Night is one evening's games. The API calls it a session.
type Night struct {
	ID, Name  string
	StartedAt time.Time
	// Apart keeps other games from joining a night whose day is unknown.
	Apart bool
}

// FindNight refuses an id that is no night of the group's.
func FindNight(records Records, field, id string) (*Night, error) {
	night, err := records.Night(id)
	if night == nil {
		return nil, cmp.Or(err, notFound(field, id))
	}
	return night, nil
}

// NightAround is the night that had play close to a time, or nil.
func NightAround(records Records, at time.Time) (found *Night, err error) {
	err = records.EachGameAround(at, standings.NightGap, func(night Night, summary *standings.Summary) bool {
		if summary.SittingAt(night.StartedAt).Near(at) {
			found = &night
		}
		return found == nil
	})
	return found, err
}

// NightAfter is the id of the night for the next game at a table: with two nights open
// at once it stays in its own. It is empty if that night is over.
func NightAfter(records Records, last *table.Game, at time.Time) (string, error) {
	night, err := FindNight(records, "", last.SessionID)
	if err != nil || !standings.Summarize(last.State).SittingAt(night.StartedAt).Near(at) {
		return "", err
	}
	return night.ID, nil
}

// StartWithout is when a night begins without one of its games, or the zero time if it has no other.
// The game played nearest to the old start sets the date, so that one moved in from another week does not.
func StartWithout(records Records, nightID, gameID string) (start time.Time, err error) {
	night, err := records.Night(nightID)
	if night == nil {
		return start, err
	}
	away := func(at time.Time) time.Duration { return at.Sub(night.StartedAt).Abs() }
	err = records.EachGame(Scope{SessionID: nightID}, func(p *Played) bool {
		if began := p.Summary.SittingAt(night.StartedAt).Start(); p.ID != gameID && (start.IsZero() || away(began) < away(start)) {
			start = began
		}
		return start.Unix() != night.StartedAt.Unix()
	})
	return start, err
}

// NameNight names a night, or with an empty name clears it.
func (g *Group) NameNight(id string, wanted NameRequest) (err error) {
	if g.Changes.Night, err = FindNight(g.records, "", id); err == nil {
		g.Changes.Night.Name, err = OptionalName("name", wanted.Name)
	}
	return err
}
