package transfer

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"tractor/engine/game"
	"tractor/engine/refusal"
	"tractor/engine/rules"
	"tractor/internal/transfer/grid"
)

// The name and version of the JSON that a whole group travels as. Every later release must read this version.
const (
	ArchiveFormat  = "tractor-group"
	ArchiveVersion = 1
)

// Archive is a whole group, without its keys. Its parts refer to each other by position, so it holds no ids.
type Archive struct {
	// Always "tractor-group".
	Format string `json:"format" example:"tractor-group"`
	// The version of this format.
	Version int `json:"version" example:"1"`
	// The group's name.
	Name string `json:"name"`
	// The house rules that it remembers.
	Rules rules.Choice `json:"rules"`
	// Its people.
	Roster []ArchivedMember `json:"roster"`
	// When each session began.
	Sessions []time.Time `json:"sessions"`
	// Its games, deleted ones too.
	Games []ArchivedGame `json:"games"`
	// The names of the sessions that have one, by their index in sessions.
	SessionNames map[int]string `json:"session_names,omitempty"`
	// Its teams.
	Teams []ArchivedTeam `json:"teams,omitempty"`
	// Its tournaments.
	Tournaments []ArchivedTournament `json:"tournaments,omitempty"`
}

// ArchivedMember is a person on the roster.
type ArchivedMember struct {
	// Their name.
	Name string `json:"name"`
	// Whether they are retired.
	Retired bool `json:"retired"`
	// Set for a name that is only in a game's log, because that person's joining was undone.
	Unlisted bool `json:"unlisted,omitzero,omitempty"`
	// Set for someone who was added by hand or is in a team.
	Added bool `json:"added,omitzero,omitempty"`
}

// ArchivedGame is a game and its whole log.
type ArchivedGame struct {
	// Its index in sessions.
	Session int `json:"session"`
	// The index in games of the game that it repeats or continues.
	Follows *int `json:"follows,omitempty"`
	// The index in tournaments of the one that it was played in.
	Tournament *int `json:"tournament,omitempty"`
	// The number of the match that it counts for.
	Match int `json:"match,omitzero,omitempty"`
	// The index in roster of p1, p2 and so on.
	Players []int `json:"players"`
	// When it was deleted, if it was.
	DeletedAt *time.Time `json:"deleted_at,omitempty" format:"date-time"`
	// Every write, oldest first.
	Log []ArchivedEvent `json:"log"`
	// The round in progress.
	Progress *game.Progress `json:"progress,omitzero,omitempty" swaggertype:"object"`
}

// ArchivedEvent is one write.
type ArchivedEvent struct {
	// When it was accepted.
	At time.Time `json:"at" format:"date-time"`
	// What it did.
	Event game.Event `json:"event" swaggertype:"object"`
}

// Events is the game's log without the times.
func (g *ArchivedGame) Events() []game.Event {
	events := make([]game.Event, len(g.Log))
	for i, logged := range g.Log {
		events[i] = logged.Event
	}
	return events
}

// Listed is how many people the roster shows.
func (a *Archive) Listed() (count int) {
	for _, member := range a.Roster {
		if !member.Unlisted {
			count++
		}
	}
	return count
}

// IsArchive tells a JSON export from a spreadsheet.
func IsArchive(data []byte) bool {
	text, _, err := grid.Text(data, archiveWords)
	return err == nil && isObject(text)
}

// IsSheet guesses from its first bytes whether what is no export is a spreadsheet.
func IsSheet(data []byte) bool {
	start := data[:min(len(data), 4<<10)]
	return !bytes.ContainsAny(start[:min(len(start), 16)], "{[") && (bytes.HasPrefix(start, []byte("PK")) || bytes.ContainsAny(start, ",;\t"))
}

var archiveWords = []string{ArchiveFormat}

func isObject(text []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(text), []byte("{"))
}

// ReadArchive reads an export, and refuses one whose parts do not fit together.
func ReadArchive(data []byte) (*Archive, error) {
	// A shell or an editor on Windows may have saved it as UTF-16, or with a byte order mark.
	data, _, err := grid.Text(data, archiveWords)
	if err != nil || !isObject(data) {
		return nil, refusal.Invalid("", "archive.foreign", nil)
	}
	var head struct {
		Format  string `json:"format"`
		Version int    `json:"version"`
	}
	if err := json.Unmarshal(data, &head); err != nil {
		return nil, damaged("", err)
	}
	if head.Format != ArchiveFormat || head.Version < 1 {
		return nil, refusal.Invalid("format", "archive.foreign", nil)
	}
	if head.Version > ArchiveVersion {
		return nil, refusal.Invalid("version", "archive.newer", refusal.Args{"value": head.Version, "high": ArchiveVersion})
	}
	// A field that is not known here would be lost, so it is refused.
	archive := &Archive{}
	if err := json.Unmarshal(data, archive, json.RejectUnknownMembers(true)); err != nil {
		return nil, damaged("", err)
	}
	return archive, archive.check()
}

func damaged(field string, cause error) error {
	var told any = cause.Error()
	if refused, ok := errors.AsType[*refusal.Error](cause); ok {
		told = refused
	}
	if bad, ok := errors.AsType[*json.SemanticError](cause); ok {
		field = string(bad.JSONPointer)
	}
	return refusal.Invalid(field, "archive.damaged", refusal.Args{"cause": told})
}

func (a *Archive) check() error {
	if a.Name != "" {
		if _, err := game.CleanName("name", a.Name); err != nil {
			return err
		}
	}
	seen := map[string]bool{}
	for i := range a.Roster {
		field := refusal.Item("roster", i)
		name, err := game.CleanName(field, a.Roster[i].Name)
		if err != nil {
			return err
		}
		if a.Roster[i].Name = name; a.Roster[i].Unlisted {
			continue
		}
		if seen[game.NameKey(name)] {
			return refusal.Invalid(field, "player.twice", refusal.Args{"value": name})
		}
		seen[game.NameKey(name)] = true
	}
	if err := checkTimes(a.Sessions...); err != nil {
		return damaged("sessions", err)
	}
	for i := range a.Games {
		if err := a.checkGame(i); err != nil {
			return damaged(refusal.Item("games", i), err)
		}
	}
	return cmp.Or(a.checkClub(), a.Rules.Check())
}

func (a *Archive) checkGame(i int) error {
	g := &a.Games[i]
	state, err := game.Replay(g.Events())
	if err != nil {
		return err
	}
	players := len(state.Start().Players)
	times := []time.Time{g.Log[0].Event.Start.At}
	if g.DeletedAt != nil {
		times = append(times, *g.DeletedAt)
	}
	for _, logged := range g.Log {
		if times = append(times, logged.At); logged.Event.Round != nil {
			times = append(times, logged.Event.Round.EndedAt)
		}
		if change := logged.Event.Change; change != nil {
			for _, player := range slices.Concat(change.Seats, change.Unseated) {
				players = max(players, int(player))
			}
		}
	}
	people := slices.Compact(slices.Sorted(slices.Values(g.Players)))
	if len(g.Players) != players || len(people) != players {
		return fmt.Errorf("players must list %d different people", players)
	}
	if g.Follows != nil {
		err = refusal.Range("follows", *g.Follows, 0, i-1)
	}
	if err == nil && g.Progress != nil {
		err = state.CheckProgress(*g.Progress, players)
	}
	err = cmp.Or(err, checkTimes(times...),
		refusal.Range("session", g.Session, 0, len(a.Sessions)-1),
		refusal.Range("players", people[0], 0, len(a.Roster)-1),
		refusal.Range("players", people[players-1], 0, len(a.Roster)-1))
	if err == nil && slices.ContainsFunc(state.Table().Players, func(p game.Player) bool { return a.Roster[g.Players[p-1]].Unlisted }) {
		return errors.New("one of its players is unlisted")
	}
	return err
}

// checkTimes keeps out the years that a change of zone would take beyond four digits.
func checkTimes(times ...time.Time) error {
	for _, at := range times {
		if err := refusal.Range("year", at.Year(), 1900, 9000); err != nil {
			return err
		}
	}
	return nil
}
