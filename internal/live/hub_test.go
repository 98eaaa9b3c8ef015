package live

import (
	"errors"
	"testing"
)

func TestAStalledListenerIsCutOffAndHoldsNothingUp(t *testing.T) {
	hub := NewHub(2, 3)
	stalled, _ := hub.Listen("a", "")
	reading, _ := hub.Listen("a", "")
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
	hub := NewHub(2, 3)
	first, _ := hub.Listen("a", "")
	for _, c := range []struct {
		group string
		want  error
	}{{"a", nil}, {"a", ErrFull}, {"b", nil}, {"c", ErrFull}} {
		if _, err := hub.Listen(c.group, ""); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", c.group, err, c.want)
		}
	}
	hub.Leave(first)
	hub.Leave(first)
	if _, err := hub.Listen("c", ""); err != nil || hub.count != 3 {
		t.Errorf("after one left: %v, with %d listening", err, hub.count)
	}
}
