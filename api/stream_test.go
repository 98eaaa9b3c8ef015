package api

import "testing"

// Caddy 2.6 compresses, and so holds back, any answer over 512 bytes that names no encoding.
func TestTheStreamTellsProxiesToLeaveItAlone(t *testing.T) {
	t.Parallel()
	g := newSite(t).open(four)
	stream := g.listen(g.viewer).response
	defer stream.Body.Close()
	for name, want := range map[string]string{"Content-Encoding": "identity", "Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"} {
		if got := stream.Header.Get(name); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}
