package transfer

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"tractor/engine/game"
	"tractor/engine/refusal"
)

// calendar reads the dates and times of one file.
type calendar struct {
	zone          *time.Location
	playedAt, now time.Time
	// orders is the layouts that fit all of the file's dates such as 25/01/2026.
	orders []string
}

var (
	dateOrders  = []string{"2/1/2006", "1/2/2006", "2/1/06", "1/2/06", "06/1/2"}
	dateLayouts = []string{
		"2006/1/2", "20060102", "2/Jan/2006", "2/January/2006", "Jan/2/2006", "January/2/2006", "2/Jan/06", "2006/Jan/2",
	}
	clockPart = regexp.MustCompile(`(?:t|(上午|下午|晚上) ?)?(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?([ap]m)? ?(z|utc|gmt)? ?(?:([+-]\d\d?):?(\d\d)?)?$`)
	weekday   = regexp.MustCompile(`\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(星期|周).`)
	ordinal   = regexp.MustCompile(`(\d)(st|nd|rd|th)\b`)
	dateGaps  = regexp.MustCompile(`[\s,./年月日号-]+`)
	dotted    = regexp.MustCompile(`^\d\d?\.\d\d?\.\d{4}`)
	serial    = regexp.MustCompile(`^[3-6]\d{4}([.,]\d+)?$`)
)

func newCalendar(options SheetOptions, rows []*row) *calendar {
	k := &calendar{zone: cmp.Or(options.Zone, time.UTC), playedAt: options.PlayedAt, now: options.Now, orders: slices.Clone(dateOrders)}
	if k.now.IsZero() {
		k.now = time.Now()
	}
	if k.playedAt.IsZero() || k.playedAt.After(k.now) {
		k.playedAt = k.now
	}
	for _, r := range rows {
		for _, c := range []column{colDate, colEnded, colStarted} {
			if date := datePart(r.text(c)); date != "" && len(readings(date, dateOrders)) > 0 {
				k.orders = slices.DeleteFunc(k.orders, func(order string) bool { return len(readings(date, []string{order})) == 0 })
			}
		}
	}
	return k
}

// datePart is a cell without its clock time, with slashes between the parts.
func datePart(text string) string {
	text = weekday.ReplaceAllString(clockPart.ReplaceAllString(game.NameKey(text), ""), "")
	return strings.Trim(dateGaps.ReplaceAllString(ordinal.ReplaceAllString(text, "$1"), "/"), "/")
}

func isDate(text string) bool {
	return len(readings(datePart(text), slices.Concat(dateLayouts, dateOrders))) > 0
}

// readings is the different days that a date can mean.
func readings(date string, layouts []string) (days []time.Time) {
	for _, layout := range layouts {
		if day, err := time.Parse(layout, date); err == nil && !slices.ContainsFunc(days, day.Equal) {
			days = append(days, day)
		}
	}
	return days
}

func (k *calendar) day(text string) (time.Time, error) {
	date := datePart(text)
	days := readings(date, slices.Concat(dateLayouts, k.orders))
	switch {
	case dotted.MatchString(text) && len(days) != 1:
		// Nobody who writes dots puts the month first.
		days = readings(date, dateOrders[:1])
	case days == nil:
		days = readings(date, dateOrders)
	}
	switch len(days) {
	case 0:
		return time.Time{}, refusal.Invalid("", "sheet.date", refusal.Args{"value": text})
	case 1:
		return days[0], nil
	}
	var choices []string
	for _, day := range days {
		choices = append(choices, day.Format(time.DateOnly))
	}
	return time.Time{}, refusal.Invalid("", "sheet.which_date", refusal.Args{"value": text, "choices": choices})
}

// parse reads a date, a clock time on a given day, or both. A date alone is
// noon, which is on the same day in most zones.
func (k *calendar) parse(text string, day time.Time) (at time.Time, err error) {
	if serial.MatchString(text) {
		// Excel's count of days, which a cell shows once it loses its format.
		days, _ := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
		at = time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC).Add(time.Duration(days * 24 * float64(time.Hour))).Round(time.Second)
		if len(text) == 5 {
			at = at.Add(12 * time.Hour)
		}
		text = at.Format(time.DateTime)
	}
	clock := clockPart.FindStringSubmatch(game.NameKey(text))
	if clock == nil || datePart(text) != "" {
		if day, err = k.day(text); err != nil {
			return at, err
		}
	}
	if clock == nil {
		return time.Date(day.Year(), day.Month(), day.Day(), 12, 0, 0, 0, k.zone), nil
	}
	part := func(i int) int { n, _ := strconv.Atoi(clock[i]); return n }
	hour, zone := part(2), k.zone
	if hour > 23 || part(3) > 59 || part(4) > 59 || max(part(7), -part(7)) > 14 {
		return at, refusal.Invalid("", "sheet.date", refusal.Args{"value": text})
	}
	switch clock[1] + clock[5] {
	case "am", "上午":
		hour %= 12
	case "pm", "下午", "晚上":
		hour = hour%12 + 12
	}
	if strings.HasPrefix(clock[7], "-") {
		zone = time.FixedZone("", part(7)*3600-part(8)*60)
	} else if clock[6]+clock[7] != "" {
		zone = time.FixedZone("", part(7)*3600+part(8)*60)
	}
	return time.Date(day.Year(), day.Month(), day.Day(), hour, part(3), part(4), 0, zone), nil
}

func (k *calendar) cell(r *row, c column, day time.Time) (time.Time, error) {
	at, err := k.parse(r.text(c), day.In(k.zone))
	switch {
	case err != nil:
		return at, r.at(c, err)
	// A day's grace covers today's date before noon, and a mistaken zone.
	case at.Unix() < 0 || at.After(k.now.Add(24*time.Hour)):
		return at, r.refuse(c, "sheet.date_range", refusal.Args{"value": r.text(c)})
	}
	return at, nil
}

// ended is when a row's round ended. last is the answer for the round before, or zero.
func (k *calendar) ended(r *row, last time.Time) (at time.Time, err error) {
	at = k.playedAt
	if r.day != nil {
		if at, err = k.cell(r.day, colDate, at); err != nil {
			return at, err
		}
	} else if !last.IsZero() {
		at = last
	}
	text := r.text(colEnded)
	if text == "" {
		if last.After(at) && last.Sub(at) < 24*time.Hour && r.day != nil && !clockPart.MatchString(game.NameKey(r.day.text(colDate))) {
			return last, nil
		}
		return at, nil
	}
	at, err = k.cell(r, colEnded, at)
	// A clock that jumps back by half a day has passed midnight.
	if gap := last.Sub(at); datePart(text) == "" && gap > 12*time.Hour && gap < 36*time.Hour {
		at = at.In(k.zone).AddDate(0, 0, 1)
	}
	return at, err
}

func (k *calendar) notAfterNow(at time.Time) time.Time {
	if at.After(k.now) {
		return k.now.UTC()
	}
	return at.UTC()
}
