package lanes

import (
	"context"
	"errors"
	"testing"
)

func TestAFullLaneHoldsUpOnlyItsOwnName(t *testing.T) {
	l := New(2)
	first, second, other := l.TryEnter("a"), l.TryEnter("a"), l.TryEnter("b")
	if first == nil || second == nil || other == nil || l.TryEnter("a") != nil {
		t.Fatal("a lane of two does not hold two")
	}
	gone, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := l.Enter(gone, "a"); !errors.Is(err, context.Canceled) {
		t.Errorf("a waiter who left got %v", err)
	}
	go first()
	third, err := l.Enter(t.Context(), "a")
	if err != nil {
		t.Fatal(err)
	}
	second()
	third()
	other()
	if l.join("b").users != 1 {
		t.Error("a lane still counts someone who left")
	}
}
