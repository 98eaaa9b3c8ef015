// Package lanes limits how much may go on at once under one name, such as a group's id or a client's address.
package lanes

import (
	"context"
	"sync"
)

// Lanes keeps a lane only while someone is in it or waiting for it.
type Lanes struct {
	width int
	mu    sync.Mutex
	named map[string]*lane
}

type lane struct {
	places chan struct{}
	users  int
}

// New returns lanes that each hold so many at once.
func New(width int) *Lanes { return &Lanes{width: width, named: map[string]*lane{}} }

// Enter waits for a place, first come first served.
func (l *Lanes) Enter(ctx context.Context, name string) (leave func(), err error) {
	in := l.join(name)
	select {
	case in.places <- struct{}{}:
		return func() { <-in.places; l.part(name, in) }, nil
	case <-ctx.Done():
		l.part(name, in)
		return nil, ctx.Err()
	}
}

// TryEnter returns nil if the lane is full.
func (l *Lanes) TryEnter(name string) (leave func()) {
	in := l.join(name)
	select {
	case in.places <- struct{}{}:
		return func() { <-in.places; l.part(name, in) }
	default:
		l.part(name, in)
		return nil
	}
}

func (l *Lanes) join(name string) *lane {
	l.mu.Lock()
	defer l.mu.Unlock()
	in := l.named[name]
	if in == nil {
		in = &lane{places: make(chan struct{}, l.width)}
		l.named[name] = in
	}
	in.users++
	return in
}

func (l *Lanes) part(name string, in *lane) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if in.users--; in.users == 0 {
		delete(l.named, name)
	}
}
