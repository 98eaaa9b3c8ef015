package transfer

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"tractor/engine/refusal"
	"tractor/engine/standings"
	"tractor/internal/transfer/grid"
)

// calendar reads the dates and times of one file.
type calendar struct {
	*Sheet
	zone          *time.Location
	playedAt, now time.Time
	// orders is those that fit all of the file's dates.
	orders []string
	days   map[string]time.Time
}

func newCalendar(s *Sheet, rows []*row) *calendar {
	k := &calendar{
		Sheet: s, zone: cmp.Or(s.options.Zone, time.UTC), playedAt: s.options.PlayedAt, now: s.options.Now,
		orders: slices.Clone(allOrders), days: map[string]time.Time{},
	}
	if k.now.IsZero() {
		k.now = time.Now()
	}
	if k.playedAt.IsZero() || k.playedAt.After(k.now) {
		k.playedAt = k.now
	}
	k.playedAt = k.playedAt.In(k.zone)
	if s.options.DateOrder != "" {
		k.orders = []string{s.options.DateOrder}
		return k
	}
	seen := map[string]bool{"": true}
	for _, r := range rows {
		for _, text := range []string{cmp.Or(r.day, r).text(colDate), r.text(colEnded), r.text(colStarted)} {
			if !seen[text] && !yearFirst.MatchString(text) && len(k.past(text, allOrders)) > 0 {
				k.orders = slices.DeleteFunc(k.orders, func(order string) bool { return len(k.past(text, []string{order})) == 0 })
				seen[text] = true
			}
		}
	}
	return k
}

var (
	yearFirst = regexp.MustCompile(`^\d{4}-`)
	// serial is Excel's count of days, which a cell shows once it loses its format.
	serial = regexp.MustCompile(`^[3-6]\d{4}([.,]\d+)?$|^0[.,]\d{3,}$`)
)

// future allows a day's grace, which covers today's date before noon, and a mistaken zone.
func (k *calendar) future(at time.Time) bool { return at.After(k.now.Add(24 * time.Hour)) }

func (k *calendar) past(text string, orders []string) []time.Time {
	return slices.DeleteFunc(readings(text, orders), k.future)
}

func (k *calendar) day(text string) (day time.Time, err error) {
	days := k.past(text, k.orders)
	switch {
	case k.options.DateOrder != "":
	case dotted.MatchString(text) && len(days) != 1:
		// Nobody who writes dots puts the month first.
		days = k.past(text, []string{"dmy"})
	case len(days) == 0:
		days = k.past(text, allOrders)
	}
	recent := slices.DeleteFunc(slices.Clone(days), func(day time.Time) bool { return day.Year() > 0 && day.Year() < k.playedAt.Year()-1 })
	switch {
	case len(days) == 0 && len(readings(text, k.orders)) > 0:
		return day, refusal.Invalid("", "sheet.date_range", refusal.Args{"value": text})
	case len(days) == 0:
		return day, refusal.Invalid("", "sheet.date", refusal.Args{"value": text})
	case len(days) == 1:
		return k.inYear(text, days[0])
	case len(recent) == 1:
		k.doubts.once(TopicDateOrder, refusal.Invalid("", "doubt.date_order", refusal.Args{"value": text, "day": recent[0].Format(time.DateOnly)}))
		return recent[0], nil
	}
	choices := make([]string, len(days))
	for i, day := range days {
		choices[i] = day.AddDate(cmp.Or(day.Year(), k.playedAt.Year())-day.Year(), 0, 0).Format(time.DateOnly)
	}
	return day, refusal.Invalid("", "sheet.which_date", refusal.Args{"value": text, "choices": choices})
}

// inYear gives a date without a year the import's, or the year before if it is yet to come.
func (k *calendar) inYear(text string, day time.Time) (time.Time, error) {
	if day.Year() > 0 {
		return day, nil
	}
	dated := day.AddDate(k.playedAt.Year(), 0, 0)
	early := k.future(dated)
	if early {
		dated = day.AddDate(k.playedAt.Year()-1, 0, 0)
	}
	if dated.Day() != day.Day() {
		return dated, refusal.Invalid("", "sheet.date", refusal.Args{"value": text})
	}
	if said := refusal.Invalid("", "doubt.year", refusal.Args{"value": text, "day": dated.Format(time.DateOnly)}); early {
		k.doubts.once(TopicCheck, said)
	} else if k.options.PlayedAt.IsZero() {
		k.doubts.once(TopicDay, said)
	}
	return dated, nil
}

// moment is a date cell or a time cell. Either of its parts may be missing.
type moment struct {
	day   time.Time
	clock *clock
}

func (k *calendar) read(text string) (m moment, err error) {
	if serial.MatchString(text) {
		days, _ := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
		text = grid.SerialTime(days, false)
	}
	var ok bool
	if m.clock, ok = readClock(text); !ok {
		return m, refusal.Invalid("", "sheet.date", refusal.Args{"value": text})
	}
	if m.clock != nil && datePart(text) == "" {
		return m, nil
	}
	if m.day, ok = k.days[text]; !ok {
		if m.day, err = k.day(text); err == nil && m.clock == nil {
			k.days[text] = m.day
		}
	}
	return m, err
}

// noon stands for a date alone, being on the same day in most zones.
var noon = &clock{hour: 12}

// cell reads a row's date or time. A time alone is on a given day.
func (k *calendar) cell(r *row, c column, day time.Time) (time.Time, moment, error) {
	m, err := k.read(r.text(c))
	if day = day.In(k.zone); !m.day.IsZero() {
		day = m.day
	}
	at := cmp.Or(m.clock, noon).on(day, k.zone, 0)
	if err == nil && (at.Unix() < 0 || k.future(at) && !m.day.IsZero()) {
		err = refusal.Invalid("", "sheet.date_range", refusal.Args{"value": r.text(c)})
	}
	return at.In(k.zone), m, r.at(c, err)
}

// stamp gives each of a game's rows its time. above is the round that the file has before them, or nil.
func (k *calendar) stamp(rows []*row, above *row) error {
	for _, r := range rows {
		if err := k.stampRow(r, cmp.Or(above, &row{})); err != nil {
			return err
		}
		above = r
	}
	return nil
}

func (k *calendar) stampRow(r, last *row) error {
	r.ended, r.dated = k.playedAt, !k.options.PlayedAt.IsZero()
	if !last.ended.IsZero() {
		r.ended, r.dated, r.clocked, r.onDay = last.ended, last.dated, last.clocked, last.onDay
	}
	day := r.ended
	if r.day != nil {
		at, m, err := k.cell(r.day, colDate, day)
		switch {
		case r.day.heading && !k.trustsHeading(r.day, at, err):
		case err != nil:
			return err
		default:
			if r.onDay, r.dated = cmp.Or(m.day, r.onDay), r.dated || !m.day.IsZero(); !m.day.IsZero() {
				day = noon.on(m.day, k.zone, 0)
			}
			// A row with no time of its own is no earlier than the round before it on the same date.
			if r.newDay = !r.onDay.Equal(last.onDay); r.newDay || m.clock != nil && r.day == r {
				r.ended, r.clocked = at, m.clock != nil
			}
			if m.clock != nil && r.day == r && !r.newDay && m.clock.zone == nil {
				r.ended = k.forward(m.clock, day, last)
			}
		}
	}
	if r.text(colEnded) == "" {
		return nil
	}
	at, m, err := k.cell(r, colEnded, day)
	r.ended, r.clocked = at, m.clock != nil
	if !m.day.IsZero() {
		r.dated, r.newDay, r.onDay = true, !m.day.Equal(last.onDay), m.day
	}
	if err == nil && m.clock != nil && !last.ended.IsZero() && (m.day.IsZero() || !r.newDay && m.clock.eitherHalf) {
		if !m.day.IsZero() {
			day = at
		}
		r.ended = k.forward(m.clock, day, last)
	}
	return err
}

// trustsHeading decides on a date that stands above the whole file, and may be when it was printed. The import's own day comes first.
func (k *calendar) trustsHeading(heading *row, at time.Time, err error) bool {
	given := !k.options.PlayedAt.IsZero()
	if err != nil || given && !sameDay(k.options.PlayedAt.In(k.zone), at) {
		k.doubts.once(TopicCheck, refusal.Invalid("", "doubt.heading", refusal.Args{"row": heading.Number, "value": heading.Cells[0]}))
	}
	return err == nil && !given
}

// forward is the reading of a clock that comes soon after the last round: past midnight, or in the other half of the day.
func (k *calendar) forward(c *clock, day time.Time, last *row) time.Time {
	day = day.In(k.zone)
	written := c.on(day, k.zone, 0).In(k.zone)
	shifts := []int{0, 24}
	switch {
	case c.hour >= 24:
		shifts = []int{0, -24}
	case c.eitherHalf && c.hour == 12:
		shifts = []int{0, 12, -12}
	case c.eitherHalf:
		shifts = []int{0, 12, 24}
	}
	for _, hours := range shifts {
		if at := c.on(day, k.zone, hours); last.clocked && !at.Before(last.ended) && at.Sub(last.ended) <= standings.NightGap {
			return at.In(k.zone)
		}
	}
	// A clock that jumps back by half a day has passed midnight, however long the pause.
	if gap := last.ended.Sub(written); gap > 12*time.Hour && gap < 36*time.Hour && (last.onDay.IsZero() || !day.Before(noon.on(last.onDay, k.zone, -12))) {
		return written.AddDate(0, 0, 1)
	}
	return written
}

func (k *calendar) notAfterNow(at time.Time) time.Time {
	if at.After(k.now) {
		return k.now.UTC()
	}
	return at.UTC()
}
