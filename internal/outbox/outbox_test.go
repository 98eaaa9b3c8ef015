package outbox

import (
	"errors"
	"io"
	"testing"
	"testing/synctest"
)

var errCut = errors.New("cut off")

// client is sent a body, which it reads only when the test does.
type client struct {
	*io.PipeReader
	sent chan error
}

func send(o *Outbox, pieces int) client {
	from, to := io.Pipe()
	c := client{from, make(chan error, 1)}
	go func() { c.sent <- o.Send(to, make([]byte, pieces*piece), func() { _ = from.CloseWithError(errCut) }) }()
	synctest.Wait()
	return c
}

func (c client) read(pieces int) error {
	_, err := io.CopyN(io.Discard, c, int64(pieces*piece))
	synctest.Wait()
	return err
}

func TestTheClientThatReadLongestAgoMakesRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		o := New(8 * piece)
		slow, stopped := send(o, 4), send(o, 4)
		first := slow.read(1)
		late := send(o, 4)
		if err := <-stopped.sent; !errors.Is(err, errCut) {
			t.Errorf("the client that stopped got %v", err)
		}
		if err := errors.Join(first, slow.read(3), late.read(4), <-slow.sent, <-late.sent); err != nil {
			t.Error(err)
		}
		if o.bytes != 0 || o.waiting.Len() != 0 {
			t.Errorf("%d bytes are still counted", o.bytes)
		}
	})
}

func TestAnAnswerLargerThanTheOutboxIsSent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		large := send(New(piece), 3)
		if err := errors.Join(large.read(3), <-large.sent); err != nil {
			t.Error(err)
		}
	})
}
