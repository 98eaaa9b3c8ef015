package table

import (
	"tractor/engine/explain"
	"tractor/engine/game"
)

// OutlookView is what the running count comes to, and what could still change that.
type OutlookView struct {
	// False while a called partner's points may still be among the defense's.
	SidesKnown bool `json:"sides_known" example:"true"`
	// The result if the round ended here.
	Now ResultView `json:"now"`
	// The next result up, at the lowest score that brings it; null if there is none.
	Next *ResultView `json:"next" extensions:"x-nullable"`
	// The points that the defense lacks for `next`; null if there is none.
	PointsToNext *int `json:"points_to_next" extensions:"x-nullable" example:"15"`
	// The score at which the defense wins or, once it has that, rises further; null if there is none.
	Goal *int `json:"goal" extensions:"x-nullable" example:"80"`
	// How the stack alone could bring the score to the goal, given the points not yet counted.
	StackWays []StackWayView `json:"stack_ways"`
	// Whether that is worth telling: the sides are known, the goal is the next result up, and the stack could reach it.
	StackMatters bool `json:"stack_matters" example:"true"`
	// What the stack could do, in words.
	Explanation string `json:"explanation" example:"To reach 80, the stack must hold 30 (single, ×2) or 15 (pair, ×4)."`
}

// ResultView is what a defense score comes to.
type ResultView struct {
	// The score, fines included.
	DefenseScore int `json:"defense_score" example:"25"`
	// The side that wins on it.
	Winner game.Side `json:"winner"`
	// Its rise.
	Levels int `json:"levels" example:"2"`
}

// StackWayView is a last lead with which the stack could bring the score to the goal.
type StackWayView struct {
	MultiplierView
	// The fewest points that the stack must hold.
	StackPoints int `json:"stack_points" example:"15"`
}

func viewOutlook(o game.Outlook, l explain.Language) OutlookView {
	result := func(score game.Score) ResultView { return ResultView{score.Total, score.Winner, score.Levels} }
	view := OutlookView{
		SidesKnown: o.SidesKnown, Now: result(o.Now), Goal: OrNull(o.Goal), Explanation: l.Outlook(o), StackMatters: o.StackMatters(),
		StackWays: Each(o.Ways, func(way game.StackWay) StackWayView { return StackWayView{viewMultiplier(way.Multiplier), way.Points} }),
	}
	if o.Next != nil {
		view.Next, view.PointsToNext = new(result(*o.Next)), new(o.Next.Total-o.Now.Total)
	}
	return view
}
