package ask

import (
	"tractor/engine/explain"
	"tractor/engine/game"
	"tractor/engine/rules"
)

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

// ScoreQuestion asks what a round comes to.
type ScoreQuestion struct {
	// The points in the defense's tricks, without the stack: a multiple of 5, at most 100 a deck.
	DefensePoints *int `json:"defense_points" minimum:"0" maximum:"400" example:"65"`
	// Left out, the offense won the last trick.
	LastTrick *LastTrick `json:"last_trick,omitempty"`
	// Fines, added to the defense's score: a multiple of 5 within ±100 a deck.
	FinePoints int `json:"fine_points,omitempty" minimum:"-400" maximum:"400" example:"0"`
	// The house rules, with up to four decks; classic unless given.
	Rules rules.Choice `json:"rules,omitempty"`
	// The table's size; 4 unless given.
	Players *int `json:"players,omitempty" minimum:"4" maximum:"12" example:"4"`
}

// ScoreAnswer says who wins a round, and by how much.
type ScoreAnswer struct {
	// Tricks, stack and fines together.
	DefenseScore int `json:"defense_score" example:"75"`
	// The side that wins.
	Winner game.Side `json:"winner"`
	// Its rise.
	Levels int `json:"levels" example:"1"`
	Ruling
}

// Answer scores the round.
func (q *ScoreQuestion) Answer(l explain.Language) (*ScoreAnswer, error) {
	house, players, err := HouseRules(q.Rules, q.Players, 0)
	if err != nil {
		return nil, err
	}
	count, err := game.CountEntry{DefensePoints: q.DefensePoints, LastTrick: q.LastTrick.Entry(), FinePoints: q.FinePoints}.Resolve(house, players)
	if err != nil {
		return nil, err
	}
	score, rule := count.Score(house), rules.ScoreBands
	if count.Capture != nil {
		rule = rules.ScoreStack
	}
	return &ScoreAnswer{
		DefenseScore: score.Total, Winner: score.Winner, Levels: score.Levels,
		Ruling: ruled(l, rule, l.Score(count, score), house, func(other *rules.Rules) bool {
			otherwise := count.Score(other)
			return otherwise.Winner == score.Winner && otherwise.Levels == score.Levels
		}, "stack_multiplier", "capped", "full_score_levels", "takeover_levels"),
	}, nil
}
