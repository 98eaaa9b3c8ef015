package ask

import "tractor/engine/game"

// LastTrick is the last trick of a round. Leave it out if the offense won it.
type LastTrick struct {
	// The side that won the last trick.
	WonBy game.Side `json:"won_by"`
	// The points in the hidden stack: a multiple of 5, at most 10 a card. Required if the defense won.
	StackPoints *int `json:"stack_points,omitempty" minimum:"0" maximum:"400" example:"10"`
	// The shape that was led. Required if the defense won.
	Lead game.Shape `json:"lead,omitempty"`
	// The number of cards led, at most a hand. Unless given, a tractor has 4 and a throw 3.
	Cards *int `json:"cards,omitempty" minimum:"1" maximum:"53" example:"1"`
	// The cards in the lead's largest unit. Unless given, a tractor is all one unit, and a throw's is 2.
	LargestUnit *int `json:"largest_unit,omitempty" minimum:"1" maximum:"32" example:"1"`
	// Whether the trick was won with a jack, for the house rule jack_hook.
	WithJack bool `json:"with_jack,omitempty" example:"false"`
}

// Entry is the engine's form, and nil for nil.
func (t *LastTrick) Entry() *game.LastTrickEntry { return (*game.LastTrickEntry)(t) }
