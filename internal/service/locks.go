package service

import "sync"

// locks is a mutex for each name, kept only while someone holds it or waits for it.
type locks struct {
	mu    sync.Mutex
	named map[string]*namedLock
}

type namedLock struct {
	sync.Mutex
	users int
}

func (l *locks) lock(name string) (unlock func()) {
	l.mu.Lock()
	held := l.named[name]
	if held == nil {
		if held = new(namedLock); l.named == nil {
			l.named = map[string]*namedLock{}
		}
		l.named[name] = held
	}
	held.users++
	l.mu.Unlock()

	held.Lock()
	return func() {
		held.Unlock()
		l.mu.Lock()
		defer l.mu.Unlock()
		if held.users--; held.users == 0 {
			delete(l.named, name)
		}
	}
}
