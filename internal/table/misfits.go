package table

import (
	"cmp"
	"slices"
	"time"

	"tractor/engine/explain"
	"tractor/engine/game"
	"tractor/engine/refusal"
)

// mostTold is how many rounds a preview tells one by one.
const mostTold = 8

// Settling is the part of a request that answers for the rounds after the one that it changes.
type Settling struct {
	// What becomes of the rounds that no longer fit, this one included. as_entered: they were played so, and their warnings are cleared.
	// rework: they keep their points and get the initiator and the level that were due, and so do the games continued from this one.
	// Left out, they stay as entered and get warnings.
	LaterRounds game.Settlement `json:"later_rounds,omitempty"`
}

// settling is a revision that the table may answer for.
func (s Settling) settling(move Move) Move {
	move.unsettles, move.answer = true, s.LaterRounds
	return move
}

// Reworks reports whether the games that were continued from this one must follow the move, by Restart.
func (m Move) Reworks() bool { return m.answer == game.Rework }

// Restart has a continued game begin from where the one before it now stands.
func Restart(from *Game) Move {
	return revision(func(g *Game, _ time.Time) (game.Event, error) {
		return g.State.Restart(from.State.Table(), func(player game.Player) game.Player {
			return game.Player(1 + slices.Index(from.Members, g.member(player)))
		})
	})
}

// question is what a previewed move leaves for the table to answer.
type question struct {
	misfits []*game.Entry
	// affected adds those that fit now, and would be worked out again after a misfit was.
	affected []*game.Entry
	// continued is set if a later game began from levels that the move changes.
	continued         bool
	asEntered, rework *game.Game
}

// ask returns nil if an event leaves nothing to answer for.
func (g *Game) ask(event game.Event) (*question, error) {
	asEntered, enteredErr := g.State.Settle(event, game.AsEntered)
	rework, reworkErr := g.State.Settle(event, game.Rework)
	if err := cmp.Or(enteredErr, reworkErr); err != nil {
		return nil, err
	}
	q := &question{asEntered: g.State.Apply(asEntered), rework: g.State.Apply(rework)}
	// Those that an answer leaves come before the event, and are no part of the question.
	unanswered := g.State.Apply(event)
	q.misfits = unanswered.Misfits()[len(q.asEntered.Misfits()):]
	for i, entry := range unanswered.History() {
		if entry.Round != q.asEntered.History()[i].Round || entry.Round != q.rework.History()[i].Round {
			q.affected = append(q.affected, entry)
		}
	}
	q.continued = g.ContinuedIn != "" && g.State.Table().ContinuesOtherwise(q.rework.Table())
	if len(q.misfits) == 0 && !q.continued {
		return nil, nil
	}
	return q, nil
}

// LaterView is the question that a correction, an insertion or a removal raises.
type LaterView struct {
	// The numbers of the rounds that would no longer fit.
	Rounds []int `json:"rounds" example:"3,4"`
	// Whether a game was continued from this one, and would have begun differently.
	Continued bool `json:"continued" example:"false"`
	// Both in words.
	Explanation string `json:"explanation" example:"Rounds 3 and 4 no longer fit."`
	// What each value of later_rounds would do.
	Answers []LaterAnswerView `json:"answers"`
}

// LaterAnswerView is what one answer would do.
type LaterAnswerView struct {
	// The value of later_rounds.
	LaterRounds game.Settlement `json:"later_rounds"`
	// Who would have initiated each of the first few rounds, at which level, and who won it; then what becomes of a continued game.
	Explanation []string `json:"explanation"`
	// The players as it would leave them.
	Players []PlayerView `json:"players"`
	// Given by the server for a tournament's match: what it would do to the tournament.
	TournamentEffect *TournamentEffectView `json:"tournament_effect,omitempty"`
}

func (q *question) view(g *Game, l explain.Language) *LaterView {
	if q == nil {
		return nil
	}
	view := &LaterView{Rounds: Each(q.misfits, (*game.Entry).Number), Continued: q.continued}
	view.Explanation = l.Misfits(view.Rounds, mostTold, q.continued)
	for _, way := range []struct {
		answer game.Settlement
		state  *game.Game
	}{{game.AsEntered, q.asEntered}, {game.Rework, q.rework}} {
		var told []string
		for _, entry := range q.affected[:min(len(q.affected), mostTold)] {
			told = append(told, l.Sides(way.state.Entry(entry.Version), g.Names))
		}
		if more := len(q.affected) - mostTold; more > 0 {
			told = append(told, l.Say("misfit.more", refusal.Args{"count": more}))
		}
		if q.continued {
			told = append(told, l.Continued(way.answer, way.state.Table()))
		}
		answered := *g
		answered.State = way.state
		view.Answers = append(view.Answers, LaterAnswerView{way.answer, told, viewPlayers(&answered), g.effect(way.state)})
	}
	return view
}
