package main

import (
	"io"
	"log/slog"
	"sync"
	"time"
)

const (
	// logBacklog is some 8,000 lines. As much again may be on its way to the terminal.
	logBacklog = 1 << 20
	// terminalPatience is how long a server that is stopping waits for its terminal.
	terminalPatience = 2 * time.Second
)

// logQueue is a writer that never waits. A terminal takes nothing while text is selected in it
// on Windows, or after Ctrl-S, and neither does a pipe that is not being read.
type logQueue struct {
	mu      sync.Mutex
	changed *sync.Cond
	waiting []byte
	dropped int
	closed  bool
	drained chan struct{}
}

func newLogQueue(to io.Writer) *logQueue {
	q := &logQueue{drained: make(chan struct{})}
	q.changed = sync.NewCond(&q.mu)
	go q.drain(to)
	return q
}

// Write takes one whole line. After dropping one it drops the rest too, so that the gap is where it is reported.
func (q *logQueue) Write(line []byte) (int, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.dropped > 0 || len(q.waiting)+len(line) > logBacklog {
		q.dropped++
	} else {
		q.waiting = append(q.waiting, line...)
	}
	q.changed.Signal()
	return len(line), nil
}

func (q *logQueue) drain(to io.Writer) {
	defer close(q.drained)
	direct := slog.New(slog.NewTextHandler(to, nil))
	for {
		lines, dropped, last := q.take()
		if len(lines) > 0 {
			_, _ = to.Write(lines) // there is nowhere else to report a failure
		}
		if dropped > 0 {
			direct.Warn("dropped log lines, because the output was not being read", "lines", dropped)
		}
		if last {
			return
		}
	}
}

func (q *logQueue) take() (lines []byte, dropped int, last bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.waiting) == 0 && q.dropped == 0 && !q.closed {
		q.changed.Wait()
	}
	lines, dropped = q.waiting, q.dropped
	q.waiting, q.dropped = nil, 0
	return lines, dropped, q.closed
}

// close writes out what is waiting, unless the terminal is stuck.
func (q *logQueue) close() {
	q.mu.Lock()
	q.closed = true
	q.changed.Signal()
	q.mu.Unlock()
	awaitTerminal(q.drained)
}

func awaitTerminal(written <-chan struct{}) {
	select {
	case <-written:
	case <-time.After(terminalPatience):
	}
}
