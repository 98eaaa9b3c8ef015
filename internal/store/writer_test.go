package store

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"gorm.io/gorm"

	"tractor/migrations"
	"tractor/models"
)

func TestWritesThatShareATransactionFailOneByOne(t *testing.T) {
	s := must(Open(t.Context(), filepath.Join(t.TempDir(), "tractor.db"), true))
	refused := errors.New("refused")
	transactions := map[*gorm.DB]bool{}
	var writers sync.WaitGroup
	for i := range 300 {
		writers.Go(func() {
			id := fmt.Sprint(i)
			err := s.Write(t.Context(), func(tx Tx) error {
				transactions[tx.db] = true
				if err := tx.Add(&models.Group{ID: id}); err != nil || i%3 == 0 {
					return err
				}
				if i%3 == 1 {
					panic("a bug")
				}
				return refused
			})
			var stored *models.Group
			readErr := s.Read(t.Context(), func(tx Tx) (err error) { stored, err = tx.Group(id); return err })
			if readErr != nil || (stored != nil) != (i%3 == 0) || (err == nil) != (i%3 == 0) || errors.Is(err, refused) != (i%3 == 2) {
				t.Errorf("write %d gave %v, and left %v: %v", i, err, stored, readErr)
			}
		})
	}
	if writers.Wait(); len(transactions) == 300 {
		t.Error("no two writes shared a transaction")
	}
	if err := s.Close(); err != nil || !errors.Is(addGroups(t, s, 1), errClosed) {
		t.Errorf("closing: %v", err)
	}
}

func TestAFullDiskFailsEveryWriteThatItLoses(t *testing.T) {
	// This store has no writer of its own, so the test chooses what shares a transaction.
	s := &Store{path: filepath.Join(t.TempDir(), "tractor.db"), jobs: make(chan *job, 1), closing: make(chan struct{})}
	if err := s.open(t.Context(), true, migrations.Files); err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	must(s.pools[0].Exec("PRAGMA max_page_count = 1"))
	add := func(id string, size int) *job {
		return &job{done: make(chan struct{}), do: func(tx Tx) error { return tx.Add(&models.Group{ID: id, Name: strings.Repeat("x", size)}) }}
	}
	small, large := add("small", 1), add("large", 1<<20)
	s.jobs <- large
	s.commitFrom(small)
	// On a slow machine the first write's turn may be over before the second is taken.
	if shared := len(s.jobs) == 0; shared && (!errors.Is(small.err, ErrFull) || !errors.Is(large.err, ErrFull)) || (countGroups(t, s) == 0) != shared {
		t.Errorf("the writes gave %v and %v, and %d were kept", small.err, large.err, countGroups(t, s))
	}
}
