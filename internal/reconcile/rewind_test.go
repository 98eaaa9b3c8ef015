package reconcile

import (
	"slices"
	"testing"

	"tractor/engine/game"
)

func TestWhatARestoredServerLostIsMadeAgain(t *testing.T) {
	start := newGame()
	night := []string{
		record(1, 40, `,"initiator":"Mei","trump":"H"`),
		record(2, 120, ""),
		record(3, 60, ""),
		correct(2, 20, `,"later_rounds":"rework"`),
		correct(1, 100, `,"later_rounds":"as_entered"`),
		"POST /undo",
		"POST /redo",
		`POST /insertions {"round":2,"defense_points":45,"reason":"Forgotten"}`,
		`POST /removals {"round":2,"later_rounds":"rework"}`,
		`POST /changes {"rules":{"preset":"modern","jack_hook":true},"end":{"rounds":20},"team_names":["Tigers","Cranes"]}`,
		`POST /changes {"swap_names":["Mei","Jun"]}`,
		`POST /changes {"join":["Kit"],"seats":["Mei","Kit","Jun","Ana","Bo"],"levels":{"Kit":"5"},"initiator":"Kit"}`,
		record(4, 0, `,"partners":["Bo"]`),
		`POST /changes {"join":["Lev"],"leave":["Ana"]}`,
		"POST /undo",
		`POST /changes {"sit_out":["Mei"]}`,
		"POST /finish",
		"POST /reopen",
	}
	phone := start.after(t, night...)
	for kept := range night {
		server := start.after(t, night[:kept]...)
		r := must(phone.snapshot().rewind(server.events, english))
		if r.Snapshot.Version != len(server.events) || len(r.Inexact) > 0 || must(r.Snapshot.open()).game.State.Version() != r.Snapshot.Version {
			t.Fatalf("after %d writes, the phone goes back to version %d, without %q", kept, r.Snapshot.Version, r.Inexact)
		}
		answer := must((&Request{Requests: r.Requests, Names: r.Snapshot.Names}).Reconcile(server.snapshot(), english))
		mended := server.given(t, answer.Choices[0].Requests...)
		if answer.NeedsChoice || !sameJSON(mended.events, phone.events) || !slices.Equal(mended.game.Names, phone.game.Names) {
			t.Errorf("after %d writes, the server ends on %s with %v, and the notices %q", kept, mended.rounds(), mended.game.Names, answer.Choices[0].Notices)
		}
	}
}

func TestALogIsRewoundOnlyWhereTheServersDiffers(t *testing.T) {
	first := newGame().after(t, record(1, 40, `,"initiator":"Mei"`))
	phone := first.after(t, record(2, 60, ""))
	for want, logs := range map[int][][]game.Event{
		0: {phone.events, phone.after(t, "POST /undo").events},
		1: {first.events, first.after(t, record(2, 5, ""), record(3, 5, "")).events},
	} {
		for _, log := range logs {
			if r := must(phone.snapshot().rewind(log, english)); len(r.Requests) != want || (r.Snapshot != nil) != (want > 0) {
				t.Errorf("a log of %d events lacks %d of the phone's, want %d", len(log), len(r.Requests), want)
			}
		}
	}
}
