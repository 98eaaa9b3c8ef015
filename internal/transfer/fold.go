package transfer

import (
	"tractor/engine/cards"
	"tractor/engine/game"
	"tractor/engine/refusal"
	"tractor/engine/rules"
)

// fold is one game, as far as its rows have been read.
type fold struct {
	game   *game.Game
	events []game.Event
	names  game.Names
	// choice is the rules last asked for, to resolve again when the table changes size.
	choice rules.Choice
	// unsure is the players whose starting level is only assumed.
	unsure []game.Player
	sheet  *Sheet
	// number is the game's place in the file, from 1.
	number int
}

func (s *Sheet) readGame(p *part, number int) (Imported, error) {
	f := &fold{game: &game.Game{}, choice: s.options.Rules, sheet: s, number: number}
	first, last := p.rows[0], p.rows[len(p.rows)-1]
	continues, err := f.open(p)
	for i := 0; i < len(p.rows) && err == nil; i++ {
		err = f.read(p.rows[i])
	}
	if err == nil {
		err = f.checkStart(first)
	}
	if err != nil {
		return Imported{}, err
	}
	over := last.text(colStatus) == "" || word(last, colStatus, overOf, overWords, true, false)
	if (over || p.followed) && f.game.Ending() == "" {
		finished, err := f.game.Finish()
		if err != nil {
			return Imported{}, err
		}
		f.apply(finished)
	}
	imported := Imported{
		Events: f.events, Names: f.names, FirstRow: p.firstRow(), LastRow: max(first.Number, last.Number),
		Undated: !first.dated && first.text(colStarted) == "",
	}
	if continues {
		imported.Continues = p.before.firstRow()
	}
	if imported.Undated {
		s.doubts.once(TopicDay, refusal.Invalid("", "doubt.no_day", nil))
	}
	if p.before != nil {
		p.before.fold = nil
	}
	if p.followed {
		p.fold = f
	}
	return imported, last.err
}

func (p *part) firstRow() int { return min(p.rows[0].Number, p.rows[len(p.rows)-1].Number) }

func (f *fold) apply(event game.Event) {
	f.game, f.events = f.game.Apply(event), append(f.events, event)
}

// state has the engine bring the game into line with what a row says.
func (f *fold) state(statement game.Statement) error {
	events, err := f.game.AsStated(statement, f.names)
	for _, event := range events {
		f.apply(event)
	}
	return err
}

// read folds in one row: what it changes at the table, then its round.
func (f *fold) read(r *row) error {
	if err := f.arrange(r, beforeRound); err != nil {
		return err
	}
	if err := f.record(r); err != nil {
		return err
	}
	if err := f.checkOutcome(r); err != nil {
		return err
	}
	if err := f.arrange(r, afterRound); err != nil {
		return err
	}
	if f.game.Table().Rounds > game.MaxRounds || len(f.events) >= game.MaxEvents {
		return r.refuse(colGame, "sheet.long_game", refusal.Args{"high": game.MaxRounds})
	}
	return nil
}

func (f *fold) record(r *row) error {
	entry := game.RoundEntry{CountEntry: r.count(), Trump: r.trump(), EndedAt: r.ended}
	level, byHand := r.level(), r.yes(colByHand)
	statement := game.Statement{Round: &entry, Level: level}
	if entry.DefensePoints == nil {
		statement.OffensePoints = r.integer(colOffensePoints)
	}
	if trick := entry.LastTrick; trick != nil && trick.Lead == "" {
		trick.Lead = f.sheet.options.Lead
	}
	if r.err != nil {
		return r.err
	}
	// A row that states the levels is a record of what happened, not a claim to check.
	stated := r.text(colBefore) != ""
	// A new night may begin with a new bid, even where the levels carry on.
	initiator, err := f.initiator(r, level, entry.Trump, stated || byHand || f.game.Table().Rounds == 0)
	if err != nil {
		return err
	}
	if !stated && !byHand {
		if err := f.checkDue(r, initiator, level); err != nil {
			return err
		}
	}
	entry.Initiator = initiator.String()
	if entry.Partners, err = f.partners(r, initiator); err != nil {
		return err
	}
	statement.SetLevel = byHand && !stated
	return r.blame(f.state(statement))
}

// checkDue refuses a round that the rows before it do not lead to.
func (f *fold) checkDue(r *row, initiator game.Player, level cards.Rank) error {
	table := f.game.Table()
	if own := table.Level(initiator); level != 0 && level != own {
		return r.refuse(colLevel, "sheet.other_level", refusal.Args{"value": level, "name": f.names.Of(initiator), "level": own})
	}
	if f.game.Ending() != "" {
		return r.at(r.pointsColumn(), refusal.New(refusal.GameFinished, "", "sheet.over", refusal.Args{"last": table.Rounds}))
	}
	return nil
}
