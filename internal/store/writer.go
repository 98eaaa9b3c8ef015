package store

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"time"
)

// job is a write that waits for the one connection.
type job struct {
	do   func(Tx) error
	err  error
	done chan struct{}
}

var errClosed = errors.New("the database has been closed")

// Write runs do, and returns once its changes are on the disk. If do fails, none of them is kept.
// It is not cancelled with its context, so the caller always knows whether it committed.
func (s *Store) Write(_ context.Context, do func(Tx) error) error {
	j := &job{do: do, done: make(chan struct{})}
	select {
	case s.jobs <- j:
		<-j.done
		return j.err
	case <-s.closing:
		return errClosed
	}
}

// writeUntilClosed is the only user of the writer. A sync costs far more than a round does,
// so the writes that are waiting share one transaction. None waits for another to arrive.
func (s *Store) writeUntilClosed() {
	for {
		select {
		case first := <-s.jobs:
			s.commitFrom(first)
		case <-s.closing:
			return
		}
	}
}

func (s *Store) commitFrom(first *job) {
	batch := []*job{first}
	err := s.transact(context.Background(), s.writer, func(tx Tx) error {
		began := time.Now()
		if err := first.run(tx); err != nil {
			return err
		}
		for time.Since(began) < turn {
			next := s.nextWaiting()
			if next == nil {
				break
			}
			batch = append(batch, next)
			if err := next.runBesideOthers(tx); err != nil {
				return err
			}
		}
		return nil
	})
	if fault(err) != nil {
		// The connection may be stuck in its transaction, or have opened the file read-only, so it is replaced.
		s.pools[0].SetMaxIdleConns(0)
		s.pools[0].SetMaxIdleConns(1)
	}
	for _, j := range batch {
		// Even a refusal may rest on a write that has now been lost.
		if err != nil {
			j.err = err
		}
		close(j.done)
	}
}

// nextWaiting yields once before it gives up. On a busy server the next write is often
// waiting for this very processor, and on an idle one yielding costs nothing.
func (s *Store) nextWaiting() *job {
	for yielded := false; ; yielded = true {
		select {
		case next := <-s.jobs:
			return next
		default:
			if yielded {
				return nil
			}
			runtime.Gosched()
		}
	}
}

// run makes an error of a panic, which on this goroutine would end the server.
func (j *job) run(tx Tx) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return j.do(tx)
}

// runBesideOthers takes back only this job's changes if it fails. It returns what fails the whole transaction.
func (j *job) runBesideOthers(tx Tx) error {
	if err := tx.exec(mark); err != nil {
		return err
	}
	if j.err = j.run(tx); fault(j.err) != nil {
		return j.err
	} else if j.err != nil {
		if err := tx.exec(dropMarked); err != nil {
			return err
		}
	}
	return tx.exec(keepMarked)
}
