// Package live knows who is listening to which group.
package live

import (
	"errors"
	"sync"
)

// News says that something changed, and leaves the listener to fetch it.
type News struct {
	// GameID is empty for news of the group itself: its name, roster or keys.
	GameID          string
	FollowsID       string
	Version         int
	ProgressVersion int
	Finished        bool
	Deleted         bool
}

// backlog is how far a listener may fall behind before it is cut off. It loses
// nothing by that, since a new stream begins with the current versions.
const backlog = 32

// crowd is how much further the limits stretch for a club, where one write can start 32 games.
const crowd = 5

// The refusals of a listener beyond the limits.
var (
	ErrFull    = errors.New("too many listeners")
	ErrKeyFull = errors.New("too many listeners with one key")
)

// Limit is how many listeners there may be. A viewer is refused sooner, which keeps the rest for those who score.
type Limit struct{ Viewers, All int }

func (l Limit) of(who Who) int {
	if who.Viewer {
		return l.Viewers
	}
	return l.All
}

// Limits bound a hub's listeners.
type Limits struct {
	PerKey          int
	PerGroup, InAll Limit
}

// Who describes a listener.
type Who struct {
	GroupID, KeyID string
	// CountedAs is the key whose limit the listener counts towards.
	CountedAs string
	Viewer    bool
	// InClub is set in a group that holds tournaments.
	InClub bool
}

// Hub passes news to listeners, and never waits for one.
type Hub struct {
	limits Limits

	mu     sync.Mutex
	groups map[string]map[*Listener]struct{}
	byKey  map[string]int
	count  int
	closed bool
}

// Listener is one open stream.
type Listener struct {
	// News is closed when the listener is cut off. A group's listeners share each value, which keeps their backlogs small.
	News <-chan *News

	news chan *News
	who  Who
}

// NewHub returns a hub with limits on its listeners.
func NewHub(limits Limits) *Hub {
	return &Hub{limits: limits, groups: map[string]map[*Listener]struct{}{}, byKey: map[string]int{}}
}

// Listen adds a listener, which must Leave in the end.
func (h *Hub) Listen(who Who) (*Listener, error) {
	stretch := 1
	if who.InClub {
		stretch = crowd
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case h.byKey[who.CountedAs] >= stretch*h.limits.PerKey:
		return nil, ErrKeyFull
	case h.closed || h.count >= h.limits.InAll.of(who) || len(h.groups[who.GroupID]) >= stretch*h.limits.PerGroup.of(who):
		return nil, ErrFull
	}
	news := make(chan *News, stretch*backlog)
	listener := &Listener{News: news, news: news, who: who}
	if h.groups[who.GroupID] == nil {
		h.groups[who.GroupID] = map[*Listener]struct{}{}
	}
	h.groups[who.GroupID][listener] = struct{}{}
	h.byKey[who.CountedAs]++
	h.count++
	return listener, nil
}

// Leave removes a listener, if it has not been cut off already.
func (h *Hub) Leave(listener *Listener) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.remove(listener)
}

// Tell passes news to a group's listeners.
func (h *Hub) Tell(groupID string, news News) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for listener := range h.groups[groupID] {
		select {
		case listener.news <- &news:
		default:
			h.remove(listener)
		}
	}
}

// CutOff ends the streams that were opened with a key.
func (h *Hub) CutOff(groupID, keyID string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for listener := range h.groups[groupID] {
		if listener.who.KeyID == keyID {
			h.remove(listener)
		}
	}
}

// Close ends every stream, and takes no more.
func (h *Hub) Close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.closed = true
	for _, listeners := range h.groups {
		for listener := range listeners {
			h.remove(listener)
		}
	}
}

func (h *Hub) remove(listener *Listener) {
	listeners := h.groups[listener.who.GroupID]
	if _, listening := listeners[listener]; !listening {
		return
	}
	close(listener.news)
	delete(listeners, listener)
	h.count--
	if h.byKey[listener.who.CountedAs]--; h.byKey[listener.who.CountedAs] == 0 {
		delete(h.byKey, listener.who.CountedAs)
	}
	if len(listeners) == 0 {
		delete(h.groups, listener.who.GroupID)
	}
}
