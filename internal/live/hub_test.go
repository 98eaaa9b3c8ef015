package live

import (
	"errors"
	"testing"
)

var small = Limits{PerKey: 2, PerGroup: Limit{Viewers: 3, All: 4}, InAll: Limit{Viewers: 5, All: 6}}

func TestAStalledListenerIsCutOffAndHoldsNothingUp(t *testing.T) {
	hub := NewHub(small)
	stalled, _ := hub.Listen(Who{GroupID: "a"})
	reading, _ := hub.Listen(Who{GroupID: "a"})
	for version := range 10 * backlog {
		hub.Tell("a", News{Version: version})
		if news := <-reading.News; news.Version != version {
			t.Fatalf("heard %d, want %d", news.Version, version)
		}
	}
	heard := 0
	for range stalled.News {
		heard++
	}
	if heard != backlog {
		t.Errorf("the stalled listener was kept %d pieces of news", heard)
	}
}

func TestListenersAreLimited(t *testing.T) {
	hub := NewHub(small)
	viewer := func(group, key string) Who { return Who{GroupID: group, CountedAs: group + key, Viewer: true} }
	scorer := func(group string) Who { return Who{GroupID: group, CountedAs: group + "scorer"} }
	first, _ := hub.Listen(viewer("a", "1"))
	for i, c := range []struct {
		who  Who
		want error
	}{
		{viewer("a", "1"), nil}, {viewer("a", "1"), ErrKeyFull},
		{viewer("a", "2"), nil}, {viewer("a", "2"), ErrFull},
		{scorer("a"), nil}, {scorer("a"), ErrFull},
		{viewer("b", "1"), nil}, {viewer("b", "1"), ErrFull},
		{scorer("b"), nil}, {scorer("c"), ErrFull},
	} {
		if _, err := hub.Listen(c.who); !errors.Is(err, c.want) {
			t.Errorf("listener %d: got %v, want %v", i, err, c.want)
		}
	}
	hub.Leave(first)
	hub.Leave(first)
	if _, err := hub.Listen(scorer("c")); err != nil || hub.count != 6 || hub.byKey["a1"] != 1 {
		t.Errorf("after one left: %v, with %d listening, by key %v", err, hub.count, hub.byKey)
	}
	if hub.Close(); len(hub.byKey) != 0 {
		t.Errorf("keys are still counted: %v", hub.byKey)
	}
}
