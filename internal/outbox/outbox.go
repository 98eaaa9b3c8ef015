// Package outbox bounds the bytes that wait in memory for slow clients.
package outbox

import (
	"container/list"
	"io"
	"slices"
	"sync"
)

// piece is how much a client must take to show that it is still reading.
const piece = 32 << 10

// Outbox makes room for a new answer by cutting off the clients that have gone longest without reading.
// Refusing the new one instead would let those who stop reading shut out everyone else.
type Outbox struct {
	most int

	mu    sync.Mutex
	bytes int
	// waiting has the answer that moved last at its back.
	waiting list.List
}

type answer struct {
	size int
	// cut is nil once it has been called.
	cut func()
}

// New returns an outbox for so many bytes. One answer that is larger than that waits alone.
func New(most int) *Outbox { return &Outbox{most: most} }

// Send writes a body. cut must make a blocked write fail, and must not block. It is never called after Send has returned.
func (o *Outbox) Send(to io.Writer, body []byte, cut func()) error {
	place := o.enter(&answer{cap(body), cut})
	defer o.leave(place)
	for some := range slices.Chunk(body, piece) {
		if _, err := to.Write(some); err != nil {
			return err
		}
		o.mu.Lock()
		o.waiting.MoveToBack(place)
		o.mu.Unlock()
	}
	return nil
}

func (o *Outbox) enter(next *answer) *list.Element {
	o.mu.Lock()
	defer o.mu.Unlock()
	for o.bytes += next.size; o.bytes > o.most && o.waiting.Len() > 0; {
		stalest, _ := o.waiting.Remove(o.waiting.Front()).(*answer)
		stalest.cut()
		o.bytes, stalest.cut = o.bytes-stalest.size, nil
	}
	return o.waiting.PushBack(next)
}

func (o *Outbox) leave(place *list.Element) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if gone, _ := o.waiting.Remove(place).(*answer); gone.cut != nil {
		o.bytes -= gone.size
	}
}
