package sheets

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"tractor/engine/cards"
	"tractor/engine/game"
	"tractor/engine/refusal"
	"tractor/internal/sheets/grid"
)

// row is a record under a header. Its readers note the first fault in err,
// so that a whole row can be read before anything is checked.
type row struct {
	grid.Row
	header *header
	err    error
	// day is the row that gives this one its date: itself, or one above.
	day *row
	// ended is when its round ended, and onDay the date that the file last gave.
	ended, onDay time.Time
	// dated is set if the day is known, and clocked if the time is. newDay marks a date other than the last row's.
	dated, clocked, newDay bool
	// parted is set if a gap or a remark stands between it and the round above.
	parted bool
	// heading marks a day that stands above the whole file.
	heading bool
}

func (r *row) raw(c column) string {
	if place, ok := r.header.places[c]; ok && place < len(r.Cells) {
		return r.Cells[place]
	}
	return ""
}

// text is a cell, with a dash or the like read as blank.
func (r *row) text(c column) string {
	if text := r.raw(c); text != "" && !isBlank[game.NameKey(text)] && !strings.EqualFold(text, "n/a") {
		return text
	}
	return ""
}

// at lays a refusal to a cell of this row. Nil passes through.
func (r *row) at(c column, err error) error {
	refused, ok := errors.AsType[*refusal.Error](refusal.At("", err))
	if !ok {
		return err
	}
	topic := TopicColumn
	switch refused.Message {
	case "sheet.which_date":
		topic = TopicDateOrder
	case "sheet.no_players":
		topic = TopicPlayers
	}
	if !r.header.has(c) {
		return About(topic, 0, refusal.New(refused.Code, "", "sheet.absent",
			refusal.Args{"row": r.Number, "english": headers[c][0], "chinese": headers[c][1], "problem": refused}))
	}
	return About(topic, r.header.number(c), refusal.New(refused.Code, "", "sheet.cell",
		refusal.Args{"row": r.Number, "column": r.header.title(r.header.places[c]), "problem": refused}))
}

func (r *row) refuse(c column, message string, args refusal.Args) error {
	return r.at(c, refusal.Invalid("", message, args))
}

var (
	wholeNumber = regexp.MustCompile(`^(?:第|#|r|round)? ?([+-]?\d{1,9})(?:[.,]00?|\.)? ?(?:分|局|级|张|pts?|points?)?$`)
	// Excel's accounting and scientific formats.
	accounting = regexp.MustCompile(`^\((\d+)\)$|^(\d+)-$`)
	decimal    = regexp.MustCompile(`^[+-]?\d[\d.,]*%?$`)
	scientific = regexp.MustCompile(`^-?\d([.,]\d+)?e\+?0?\d$`)
)

func isNumber(text string) bool {
	_, whole := parseInt(text)
	return whole || decimal.MatchString(text)
}

func parseInt(text string) (int, bool) {
	if value, err := strconv.Atoi(text); text == "" || err == nil && len(text) < 10 {
		return value, err == nil
	}
	text = strings.ReplaceAll(game.NameKey(strings.TrimPrefix(text, "'")), "−", "-")
	if scientific.MatchString(text) {
		value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
		return int(value), err == nil && value == math.Trunc(value)
	}
	match := wholeNumber.FindStringSubmatch(accounting.ReplaceAllString(text, "-$1$2"))
	if match == nil {
		return 0, false
	}
	value, err := strconv.Atoi(match[1])
	return value, err == nil
}

// integer is nil for a blank cell.
func (r *row) integer(c column) *int {
	text := r.text(c)
	if text == "" {
		return nil
	}
	value, ok := parseInt(text)
	if !ok {
		r.err = cmp.Or(r.err, r.refuse(c, "sheet.number", refusal.Args{"value": text}))
	}
	return &value
}

func word[T comparable](r *row, c column, meanings map[string]T, words map[T]spellings, choices ...T) T {
	text := r.text(c)
	meaning, ok := meanings[wordKey(text)]
	if !ok && text != "" && text != "无" {
		var offered []string
		for _, choice := range choices {
			offered = append(offered, words[choice][0]+" ("+words[choice][1]+")")
		}
		r.err = cmp.Or(r.err, r.refuse(c, "value.one_of", refusal.Args{"value": text, "choices": offered}))
	}
	return meaning
}

func (r *row) yes(c column) bool { return word(r, c, yesOf, yesWords, true, false) }

// side also reads "no", which is no side.
func (r *row) side(c column) game.Side {
	if yes, ok := yesOf[wordKey(r.text(c))]; ok && !yes {
		return ""
	}
	return word(r, c, sideOf, sideWords, game.Offense, game.Defense)
}

func (r *row) level() cards.Rank {
	text := strings.TrimPrefix(r.text(colLevel), "打")
	if text == "" {
		return 0
	}
	if number, ok := parseInt(text); ok {
		text = strconv.Itoa(number)
	}
	level, err := cards.ParseRank(text)
	r.err = cmp.Or(r.err, r.at(colLevel, err))
	return level
}

func (r *row) trump() cards.Trump {
	text := r.text(colTrump)
	if text == "" {
		// Elsewhere "none" is a blank; here it is a trump.
		trump, _ := cards.ParseTrump(r.raw(colTrump))
		return trump
	}
	trump, err := cards.ParseTrump(text)
	r.err = cmp.Or(r.err, r.at(colTrump, err))
	return trump
}

func (r *row) count() game.CountEntry {
	count := game.CountEntry{Forfeit: r.side(colForfeit), LastTrick: r.lastTrick()}
	if isShutout[r.text(colPoints)] || isShutout[r.text(colOffensePoints)] {
		count.DefensePoints = new(0)
	} else {
		count.DefensePoints = r.integer(colPoints)
	}
	if fine := r.integer(colFine); fine != nil {
		count.FinePoints = *fine
	}
	if levels := r.integer(colForfeitLevels); levels != nil && (*levels != 0 || count.Forfeit != "") {
		count.ForfeitLevels = levels
	}
	return count
}

// lastTrick takes stack points or a lead to mean that the defense won it, unless the row says who did.
func (r *row) lastTrick() *game.LastTrickEntry {
	trick := &game.LastTrickEntry{
		StackPoints: r.integer(colStack), Cards: r.integer(colCards), LargestUnit: r.integer(colUnit), WithJack: r.yes(colJack),
		Lead: word(r, colLead, shapeOf, shapeWords, game.Single, game.Pair, game.Tractor, game.Throw),
	}
	said := wordKey(r.text(colLastTrick))
	captured, isYesOrNo := yesOf[said]
	switch {
	case isYesOrNo:
	case shapeOf[said] != "":
		captured, trick.Lead = true, cmp.Or(trick.Lead, shapeOf[said])
	case said != "":
		captured = r.side(colLastTrick) == game.Defense
	default:
		captured = trick.Lead != "" || trick.WithJack || trick.StackPoints != nil && *trick.StackPoints != 0
	}
	if !captured {
		return nil
	}
	trick.WonBy = game.Defense
	return trick
}

var columnOfField = map[string]column{
	"initiator": colInitiator, "bid_level": colLevel, "trump": colTrump, "partners": colPartners,
	"defense_points": colPoints, "offense_points": colOffensePoints, "fine_points": colFine, "forfeit": colForfeit, "forfeit_levels": colForfeitLevels,
	"last_trick.stack_points": colStack, "last_trick.lead": colLead, "last_trick.cards": colCards,
}

// blame lays one of the engine's refusals to the column that its field came from.
func (r *row) blame(err error) error {
	refused, ok := errors.AsType[*refusal.Error](err)
	if !ok {
		return err
	}
	field, _, _ := strings.Cut(refused.Field, "[")
	c, ok := columnOfField[field]
	if !ok || c == colPoints {
		c = r.pointsColumn()
	}
	if field == "last_trick.lead" && refused.Code == refusal.MissingField && r.header.has(colStack) {
		return About(TopicLead, r.header.number(colStack), refusal.Missing("", "sheet.which_lead",
			refusal.Args{"row": r.Number, "column": r.header.title(r.header.places[colStack])}))
	}
	// These mends speak of the API's fields.
	switch refused.Message {
	case "partners.missing":
		err = refusal.Missing("", "sheet.no_partner", nil)
	case "initiator.bid":
		err = refusal.Missing("", "sheet.who_bid", refused.Args)
	case "initiator.not_due":
		err = refusal.Invalid("", "sheet.or_by_hand", refusal.Args{"problem": refusal.At("", err)})
	}
	return r.at(c, err)
}

// pointsColumn is the one that a row's points are read from.
func (r *row) pointsColumn() column {
	if r.header.has(colOffensePoints) && r.text(colPoints) == "" {
		return colOffensePoints
	}
	return colPoints
}
