package main_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"tractor/engine/game"
	"tractor/internal/reconcile"
	"tractor/internal/table"
)

var nights = flag.Int("nights", 20, "how many random nights to play on phones that are cut off")

// played is a move that a phone made, as that phone understood it.
type played struct {
	event game.Event
	// names is by id, before the move.
	names game.Names
}

// cutOff is a phone that plays with no connection, and comes back now and then.
type cutOff struct {
	*phone
	t      *testing.T
	random *rand.Rand
	// seen counts the kinds of outcome, over all nights.
	seen map[string]int
}

func TestPhonesThatWereCutOffLoseNothingAndDoubleNothing(t *testing.T) {
	t.Parallel()
	s, seen := newSite(t), map[string]int{}
	for seed := range *nights {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { playNight(t, s, uint64(seed), seen) })
	}
	t.Log(seen)
	for _, outcome := range []string{"same", "unasked", "theirs", "mine", "both", "rounds"} {
		if seen[outcome] == 0 && seen["nights"] >= 20 {
			t.Errorf("no night had the outcome %q", outcome)
		}
	}
}

func playNight(t *testing.T, s *site, seed uint64, seen map[string]int) {
	seen["nights"]++
	random := rand.New(rand.NewPCG(seed, 1))
	opened := decoded[table.GameView](s.call("", post("/games", randomTable(random))).Body)
	phones := make([]cutOff, 2+random.IntN(2))
	for i := range phones {
		phones[i] = cutOff{&phone{site: s, engine: new(reconcile.Phone).Answer, id: opened.ID, key: opened.Keys.Scorer}, t, random, seen}
	}
	for spell := range 4 {
		// Phones at one table often enter the same things, at least at first.
		alike := random.Uint64()
		for _, p := range phones {
			s.minutes.Add(1)
			if len(p.queue) == 0 {
				p.refresh()
			}
			p.play(rand.New(rand.NewPCG(alike, 0)), random.IntN(3))
			p.play(random, random.IntN(4))
			if spell == 3 && random.IntN(3) == 0 {
				p.do(post("/again", object{"id": s.newID("game_"), "continue": random.IntN(2) == 0}))
			}
		}
		for _, i := range random.Perm(len(phones)) {
			if spell == 3 || random.IntN(4) > 0 {
				phones[i].reconnect()
			}
		}
	}
}

func (p cutOff) play(random *rand.Rand, acts int) {
	for range acts {
		player{random, p.site, p.do}.act()
	}
}

func (p cutOff) send(r reconcile.QueuedRequest, retryKey string) reply {
	headers := append(ifMatch(r.Path, r.Seen), "Idempotency-Key", retryKey)
	return p.call(p.key, p.inGame(request{r.Method, r.Path, string(r.Body)}), headers...)
}

func (p cutOff) serverSnapshot() reconcile.Snapshot {
	return strictly[reconcile.Snapshot](p.call(p.key, p.inGame(get("/snapshot"))).Body)
}

func strictly[T any](text []byte) (value T) {
	err := table.Decode(text, &value)
	return must(value, err)
}

func isNote(r reconcile.QueuedRequest) bool {
	return r.Path == "/progress" || strings.HasPrefix(r.Path, "/tracking")
}

// reconnect sends the queue as the page does, and settles what the server refuses.
// It returns the ids of the requests that were set aside, or that the server had from another phone.
func (p cutOff) reconnect() (unsent []string) {
	defer func() { p.queue = nil }()
	for i, r := range p.queue {
		if !p.send(r, r.ID).ok() {
			return p.settle(p.queue[i:])
		}
	}
	return nil
}

func (p cutOff) settle(unsent []reconcile.QueuedRequest) []string {
	snapshot := strictly[reconcile.Snapshot]([]byte(p.snapshot))
	body := must(table.Encode(reconcile.Request{Requests: unsent, Names: snapshot.Names}))
	answer := p.call(p.key, p.inGame(request{"POST", "/reconcile", string(body)}))
	if !answer.ok() {
		p.t.Fatalf("%s: %s", body, answer.Body)
	}
	p.sendJumbled(snapshot.Names, uint64(len(body)))
	result := strictly[reconcile.Reconciliation](answer.Body)
	// The last choices keep the most, and so have the most to get wrong.
	taken := result.Choices[max(p.random.IntN(len(result.Choices)), p.random.IntN(len(result.Choices)))]
	failf := func(format string, args ...any) {
		p.t.Helper()
		p.t.Fatalf("%s\nqueue %s\ntheirs %q\nsame %q\ntaken %s", fmt.Sprintf(format, args...), body, result.Theirs, result.Same, must(table.Encode(taken)))
	}
	mine := movesOf(snapshot, p.queue)
	for id, move := range mine {
		move.names = p.namesNow(move.names, snapshot.Names)
		mine[id] = move
	}
	for _, choice := range result.Choices {
		if fault := checkAccounts(unsent, result, choice); fault != "" {
			failf("%s: %s", choice.Choice, fault)
		}
	}
	if fault := checkSame(unsent, mine, result); fault != "" {
		failf("%s", fault)
	}
	for _, r := range taken.Requests {
		before := p.serverSnapshot()
		if sent := p.send(r, p.newID("once")); !sent.ok() {
			failf("%s %s %s was refused: %s", r.Method, r.Path, r.Body, sent.Body)
		}
		if move, own := mine[r.ID]; own && move.event.Round != nil {
			p.seen["rounds"]++
			events := p.serverSnapshot().Events
			if fault := checkRound(move, played{events[len(events)-1], before.Names}, taken, result.NeedsChoice); fault != "" {
				failf("%s: %s", r.ID, fault)
			}
		}
	}
	if got := decoded[table.GameView](p.call(p.key, p.inGame(get(""))).Body).Players; levels(got) != levels(taken.Players) {
		failf("the game ends on %s", levels(got))
	}
	if fault := checkTrumps(mine, result, must(game.Replay(result.Snapshot.Events)), taken); fault != "" {
		failf("%s", fault)
	}
	p.seen["same"] += len(result.Same)
	if result.NeedsChoice {
		p.seen[taken.Choice]++
	} else {
		p.seen["unasked"]++
	}
	return slices.Concat(result.Same, taken.SetAsideIDs)
}

// namesNow follows the players of the phone's snapshot through what they have been called since.
func (p cutOff) namesNow(names game.Names, known []string) game.Names {
	names = slices.Clone(names)
	for _, renamed := range p.renames[p.renamesSeen:] {
		if i := slices.Index(names, renamed[0]); i >= 0 && i < len(known) {
			names[i] = renamed[1]
		}
	}
	return names
}

// sendJumbled reconciles queues that no page would have. The server must answer those too.
func (p cutOff) sendJumbled(names []string, seed uint64) {
	random := rand.New(rand.NewPCG(seed, 2))
	for range 3 {
		jumble := reconcile.Request{Names: shuffled(random, append([]string{"", "p2", "Mei", "Zed"}[:random.IntN(5)], names...))[random.IntN(4):]}
		for range 1 + random.IntN(12) {
			r := oneOf(random, p.queue...)
			if random.IntN(3) == 0 {
				r.Seen = seen{Version: random.IntN(12) - 1, Round: random.IntN(5) - 1, Plays: random.IntN(5) - 2}
			}
			if random.IntN(8) == 0 {
				r.Body = oneOf(random, p.queue...).Body
			}
			jumble.Requests = append(jumble.Requests, r)
		}
		body := string(must(table.Encode(jumble)))
		if answer := p.call(p.key, p.inGame(request{"POST", "/reconcile", body})); !answer.ok() {
			p.t.Fatalf("%s: %s", body, answer.Body)
		}
	}
}

func levels(players []table.PlayerView) string {
	players = slices.Clone(players)
	for i := range players {
		// A newcomer has none until the server enrols them.
		players[i].MemberID = ""
	}
	return toJSON(players)
}

// checkAccounts holds that each move is in exactly one place, and that none is set aside unasked.
func checkAccounts(unsent []reconcile.QueuedRequest, result reconcile.Reconciliation, choice reconcile.ChoiceView) string {
	ids := slices.Concat(result.Same, choice.SetAsideIDs)
	for _, r := range choice.Requests {
		ids = append(ids, r.ID)
	}
	for _, r := range unsent {
		places := len(ids) - len(slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return id == r.ID }))
		if places > 1 || places == 0 && !isNote(r) {
			return fmt.Sprint(r.ID, " is in ", places, " places")
		}
		if !result.NeedsChoice && !isNote(r) && slices.Contains(choice.SetAsideIDs, r.ID) {
			return r.ID + " is set aside unasked"
		}
	}
	if len(choice.SetAside) < len(choice.SetAsideIDs) || !result.NeedsChoice && len(result.Choices) != 1 {
		return "the choices do not add up"
	}
	return ""
}

// facts is an event without its time, without its trump, which one phone may lack, and without whether it was entered afresh or redone.
func facts(event game.Event) string {
	event.Redoes = 0
	if event.Round != nil {
		event.Round = new(*event.Round)
		event.Round.EndedAt, event.Round.Trump = time.Time{}, 0
	}
	return string(must(table.Encode(event)))
}

// checkSame holds that the moves which are dropped are the server's next events, or lead to the very entries that it has.
func checkSame(unsent []reconcile.QueuedRequest, mine map[string]played, result reconcile.Reconciliation) string {
	server, since := result.Snapshot.Events, unsent[0].Seen.Version
	own := slices.Clone(server[:since])
	for _, id := range result.Same {
		if event := mine[id].event; event.Kind != "" {
			own = append(own, event)
		}
	}
	if len(own) <= len(server) && slices.EqualFunc(own, server[:len(own)], func(a, b game.Event) bool { return facts(a) == facts(b) }) {
		return ""
	}
	entries := func(events []game.Event) (all []string) {
		g := must(game.Replay(events))
		for _, entry := range g.History() {
			all = append(all, facts(game.Event{Round: entry.Round, Change: entry.Change, Reason: entry.Reason}))
		}
		return append(all, string(g.Ending()))
	}
	if !slices.Equal(entries(own), entries(server)) {
		return fmt.Sprint("the phone had ", entries(own), ", and the server has ", entries(server))
	}
	return ""
}

// checkTrumps holds that a dropped round's trump is the server's too, or is sent, or is set aside in words.
func checkTrumps(mine map[string]played, result reconcile.Reconciliation, server *game.Game, choice reconcile.ChoiceView) string {
	for _, id := range result.Same {
		own := mine[id].event
		if own.Kind != game.Recorded || own.Round.Trump == 0 {
			continue
		}
		has := func(trumped bool) bool {
			return slices.ContainsFunc(server.History(), func(e *game.Entry) bool {
				return e.Round != nil && facts(game.Event{Round: e.Round}) == facts(game.Event{Round: own.Round}) && trumped == (e.Round.Trump != 0)
			})
		}
		sent := slices.ContainsFunc(choice.Requests, func(r reconcile.QueuedRequest) bool {
			return r.Method == "PUT" && strings.Contains(string(r.Body), `"trump":`+toJSON(own.Round.Trump))
		})
		if has(false) && !has(true) && !sent && !strings.Contains(strings.Join(choice.SetAside, " "), "The trump was") {
			return id + " lost its trump"
		}
	}
	return ""
}

// checkRound holds that a round is stored as it was entered, for the same people, or that a notice tells otherwise.
func checkRound(entered, stored played, choice reconcile.ChoiceView, asked bool) string {
	was, is := entered.event.Round, stored.event.Round
	told := func(words string) bool {
		return asked && slices.ContainsFunc(choice.Notices, func(notice string) bool { return strings.Contains(notice, words) })
	}
	offense := func(p played) []string { return slices.Sorted(slices.Values(p.names.List(p.event.Round.Offense))) }
	initiator := stored.names.Of(is.Initiator)
	switch {
	case entered.names.Of(was.Initiator) != initiator:
		if !told(initiator + " initiates round") {
			return "the initiator became " + initiator
		}
	case !slices.Equal(offense(entered), offense(stored)):
		if !told("The offense in round") {
			return fmt.Sprint("the offense became ", offense(stored))
		}
	case was.Level != is.Level && !told("is played at level"):
		return fmt.Sprint("the level became ", is.Level)
	}
	if entered.event.Kind == game.Recorded && was.Tracked != nil && is.Tracked == nil && !told("are left out") {
		return "the plays were lost"
	}
	if toJSON(was.Count) != toJSON(is.Count) || was.Trump != is.Trump && (was.Trump != 0 || !asked) {
		return "it became " + facts(stored.event)
	}
	return ""
}
