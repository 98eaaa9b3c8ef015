// Package referee rules on bids, leads, follows and tricks, with one to four decks.
//
// It counts sets by height and never enumerates subsets of a hand, so a
// follow or a trick is ruled on without allocating. Its methods take questions
// that can arise; Rules.Hand and Referee.CheckLead refuse those that cannot.
package referee

import (
	"tractor/engine/cards"
	"tractor/engine/refusal"
	"tractor/engine/rules"
)

// Referee rules on the plays of one round.
type Referee struct {
	Order   *cards.Order
	Rules   *rules.Rules
	Players int
	// Allies has bit n set if, in a called game, the player n seats after the leader is known to be on the leader's side.
	Allies uint16
}

// Verdict is the outcome of a lead or a trick.
type Verdict string

// The verdicts. A trick is Won or Split; a lead may be any but Won.
const (
	Stands  Verdict = "stands"
	Illegal Verdict = "illegal"
	Fails   Verdict = "fails"
	Split   Verdict = "split"
	Depends Verdict = "depends"
	Won     Verdict = "won"
)

// opposes reports whether the player so many seats after the leader is an
// opponent. Until the called partners are known, everyone counts as one.
func (r Referee) opposes(seatsOn int) bool {
	if r.Rules.Partnership == rules.Called {
		return r.Allies>>seatsOn&1 == 0
	}
	return seatsOn%2 == 1
}

// CheckLead refuses a lead that may not be made, and so cannot be followed.
func (r Referee) CheckLead(field string, lead cards.Hand) error {
	ruling := r.Lead(lead, nil)
	args := refusal.Args{"cards": r.Order.Sorted(lead)}
	switch {
	case ruling.Shape == Mixed:
		return refusal.New(refusal.Impossible, field, "referee.mixed_lead", args)
	case ruling.Verdict == Illegal:
		return refusal.New(refusal.Impossible, field, "referee.barred_lead", args)
	}
	return nil
}
