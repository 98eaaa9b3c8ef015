package reconcile

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tractor/engine/explain"
	"tractor/engine/game"
	"tractor/engine/rules"
	"tractor/internal/table"
)

var (
	english = explain.Negotiate("en")
	evening = time.Date(2027, 1, 1, 20, 0, 0, 0, time.UTC)
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// copyOfGame is a game as the server or one phone has it, with the requests that were made on that copy.
type copyOfGame struct {
	state
	events []game.Event
	queue  []QueuedRequest
}

func newGame() copyOfGame {
	first, names, err := (&table.GameRequest{Players: strings.Fields("Mei Jun Ana Bo")}).Begin(rules.Choice{}, evening)
	events := must([]game.Event{first}, err)
	return copyOfGame{state: state{game: must(table.Replay(table.Filing{}, events, names, nil))}, events: events}
}

// after makes requests, each written as "METHOD /path body".
func (c copyOfGame) after(t *testing.T, lines ...string) copyOfGame {
	t.Helper()
	c.queue = nil
	for i, line := range lines {
		parts := append(strings.SplitN(line, " ", 3), "")
		c = c.given(t, QueuedRequest{ID: fmt.Sprint("r", i), Method: parts[0], Path: parts[1], Body: []byte(parts[2]), At: evening, Seen: c.seen()})
	}
	return c
}

func (c copyOfGame) given(t *testing.T, requests ...QueuedRequest) copyOfGame {
	t.Helper()
	for _, request := range requests {
		done := c.step(&request)
		if done.err != nil {
			t.Fatalf("%s %s %s: %s", request.Method, request.Path, request.Body, reason(done.err, english))
		}
		if c.state, c.queue = done.after, append(slices.Clip(c.queue), request); done.event.Kind != "" {
			c.events = append(slices.Clip(c.events), done.event)
		}
	}
	return c
}

func (c copyOfGame) snapshot() *Snapshot {
	return SnapshotOf(c.game, c.events, c.stored, c.progressVersion)
}

// rounds is each round's points and trump.
func (c copyOfGame) rounds() string {
	var rounds []string
	for _, entry := range c.game.State.History() {
		if round := entry.Round; round != nil {
			trump := "-"
			if round.Trump != 0 {
				trump = round.Trump.String()
			}
			rounds = append(rounds, fmt.Sprint(*round.Count.Entry().DefensePoints, trump))
		}
	}
	return strings.Join(rounds, " ")
}

func record(number, points int, more string) string {
	return fmt.Sprintf(`POST /rounds {"round":%d,"defense_points":%d%s}`, number, points, more)
}

func correct(number, points int, more string) string {
	return fmt.Sprintf(`PUT /rounds/%d {"defense_points":%d%s}`, number, points, more)
}

func TestATrumpThatOnlyOnePhoneNotedIsKeptUnasked(t *testing.T) {
	const hearts, spades = `,"trump":"H"`, `,"trump":"S"`
	shared := newGame().after(t, record(1, 40, `,"initiator":"Mei"`+spades))
	for name, c := range map[string]struct {
		mine, theirs []string
		want         string // Empty if a person must choose.
	}{
		"on mine":                     {[]string{record(2, 60, hearts)}, []string{record(2, 60, "")}, "40S 60H"},
		"on theirs":                   {[]string{record(2, 60, "")}, []string{record(2, 60, hearts)}, "40S 60H"},
		"no trump on mine":            {[]string{record(2, 60, `,"trump":"NT"`)}, []string{record(2, 60, "")}, "40S 60NT"},
		"on each in turn":             {[]string{record(2, 60, hearts), record(3, 5, ""), record(4, 10, "")}, []string{record(2, 60, ""), record(3, 5, spades)}, "40S 60H 5S 10-"},
		"they played on":              {[]string{record(2, 60, hearts)}, []string{record(2, 60, ""), record(3, 5, "")}, "40S 60H 5-"},
		"they stopped":                {[]string{record(2, 60, hearts)}, []string{record(2, 60, ""), "POST /finish"}, "40S 60H"},
		"they mended a typo":          {[]string{record(2, 60, hearts)}, []string{record(2, 65, ""), correct(2, 60, "")}, "40S 60H"},
		"they corrected it later":     {[]string{record(2, 60, hearts)}, []string{record(2, 60, ""), correct(2, 65, "")}, "40S 65H"},
		"I corrected it later":        {[]string{record(2, 60, ""), correct(2, 65, "")}, []string{record(2, 60, hearts)}, "40S 65H"},
		"I took an older trump away":  {[]string{record(2, 60, ""), correct(1, 40, "")}, []string{record(2, 60, hearts)}, "40- 60H"},
		"the two noted other trumps":  {[]string{record(2, 60, hearts)}, []string{record(2, 60, spades)}, ""},
		"the two counted differently": {[]string{record(2, 60, hearts)}, []string{record(2, 65, "")}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			phone, server := shared.after(t, c.mine...), shared.after(t, c.theirs...)
			answer := must((&Request{Requests: phone.queue}).Reconcile(server.snapshot(), english))
			got := ""
			if !answer.NeedsChoice {
				got = server.given(t, answer.Choices[0].Requests...).rounds()
			}
			if got != c.want {
				t.Errorf("the rounds are %q, want %q", got, c.want)
			}
		})
	}
}

func take(id, player string, points int) string {
	return fmt.Sprintf(`PATCH /progress {"round":1,"take":{"id":%q,"player":%q,"points":%d}}`, id, player, points)
}

func TestPointsThatTwoPhonesCountedApartAreNotDoubledUnasked(t *testing.T) {
	shared := newGame().after(t, `PATCH /progress {"round":1,"initiator":"Mei"}`, take("old", "Jun", 10))
	for name, c := range map[string]struct {
		mine, theirs []string
		want         string // Each choice, with the defense's points after it.
	}{
		"the same":                {[]string{take("a", "Jun", 10)}, []string{take("x", "Jun", 10)}, "count_once 20, count_both 30"},
		"mine went on":            {[]string{take("a", "", 10), take("b", "", 10), take("c", "", 5)}, []string{take("x", "", 10)}, "count_once 35, count_both 45"},
		"theirs went on":          {[]string{take("a", "", 5)}, []string{take("x", "", 5), take("y", "", 5)}, "count_once 20, count_both 25"},
		"a player and his side":   {[]string{take("a", "", 10)}, []string{take("x", "Bo", 10)}, "count_once 20, count_both 30"},
		"more than the decks":     {[]string{take("a", "", 100)}, []string{take("x", "", 100)}, "count_once 110"},
		"the other side":          {[]string{take("a", "", 10)}, []string{take("x", "Ana", 10)}, "both 20"},
		"other players":           {[]string{take("a", "Jun", 10)}, []string{take("x", "Bo", 10)}, "both 30"},
		"other cards":             {[]string{take("a", "Jun", 5)}, []string{take("x", "Jun", 10)}, "both 25"},
		"my two taps for one":     {[]string{take("a", "Jun", 5), take("b", "Jun", 5), take("c", "Jun", 5)}, []string{take("x", "Jun", 10)}, "count_once 25, count_both 35"},
		"their two taps for one":  {[]string{take("a", "Jun", 10)}, []string{take("x", "Jun", 5), take("y", "Jun", 5)}, "count_once 20, count_both 30"},
		"the same tap goes first": {[]string{take("a", "Jun", 5), take("b", "Jun", 5), take("c", "Jun", 10)}, []string{take("x", "Jun", 10)}, "count_once 30, count_both 40"},
		"only mine, twice":        {[]string{take("a", "Jun", 10), take("b", "Jun", 10)}, nil, "both 30"},
		"my answer was lost":      {[]string{take("a", "Jun", 10), take("b", "Jun", 10)}, []string{take("a", "Jun", 10)}, "both 30"},
		"I took mine back":        {[]string{take("a", "Jun", 10), `PATCH /progress {"round":1,"take_back":"a"}`}, []string{take("x", "Jun", 10)}, "both 20"},
	} {
		t.Run(name, func(t *testing.T) {
			phone, server := shared.after(t, c.mine...), shared.after(t, c.theirs...)
			answer := must((&Request{Requests: phone.queue, Counted: []string{"old"}}).Reconcile(server.snapshot(), english))
			var got []string
			for _, choice := range answer.Choices {
				got = append(got, fmt.Sprint(choice.Choice, " ", server.given(t, choice.Requests...).progress().View(english).DefensePoints))
				if choice.Choice == "count_once" && !strings.Contains(strings.Join(choice.Notices, " "), "counted once") {
					t.Errorf("points are left out with the notices %q", choice.Notices)
				}
			}
			if strings.Join(got, ", ") != c.want || answer.NeedsChoice != (len(got) > 1) {
				t.Errorf("the choices are %q, want %q; a person is asked: %v", got, c.want, answer.NeedsChoice)
			}
		})
	}
}
