package sheets

import (
	"cmp"
	"math"
	"time"

	"tractor/engine/refusal"
)

// dateCell is a cell that holds a date, by its row's number and its text.
type dateCell struct {
	row  int
	text string
}

// A date that is this many months before the one above it is in the next year. One this many after it is in the last.
const monthsBack, monthsOn = 6, 10

// findYears gives a year to each date that has none, so that 1/1 follows 12/25. They count from a date that has one, if there is any.
func (k *calendar) findYears(cells []dateCell) {
	var dates []dateCell
	var days []time.Time
	// turns is how many times the year has turned, from the first date to each.
	var turns []int
	first := 0
	for _, cell := range cells {
		m, err := k.read(cell.text)
		if err != nil || !m.hasDay {
			continue
		}
		turn := 0
		if last := len(days) - 1; last >= 0 {
			switch turn = turns[last]; {
			case days[last].Month()-m.day.Month() >= monthsBack:
				turn++
			case m.day.Month()-days[last].Month() > monthsOn:
				turn--
			}
		}
		if first == 0 && m.day.Year() > 0 {
			first = m.day.Year() - turn
		}
		dates, days, turns = append(dates, cell), append(days, m.day), append(turns, turn)
	}
	if first == 0 && dates != nil {
		first = k.firstYear(dates[0].text, days, turns)
	}
	for i, cell := range dates {
		if days[i].Year() > 0 {
			first = days[i].Year() - turns[i]
			continue
		}
		k.years[cell] = first + turns[i]
		if i > 0 && turns[i] < turns[i-1] {
			k.doubtYear(TopicCheck, cell.text, days[i], k.years[cell])
		}
	}
}

// firstYear gives the import's year to the date that is nearest to the import's day, and then goes back until none is in the future.
func (k *calendar) firstYear(text string, days []time.Time, turns []int) (first int) {
	nearest := time.Duration(math.MaxInt64)
	for i, day := range days {
		if gap := day.AddDate(k.playedAt.Year(), 0, 0).Sub(k.playedAt).Abs(); gap < nearest {
			nearest, first = gap, k.playedAt.Year()-turns[i]
		}
	}
	var topic Topic
	if k.options.PlayedAt.IsZero() {
		topic = TopicDay
	}
	for i, day := range days {
		for k.future(noon.on(day.AddDate(first+turns[i], 0, 0), k.zone, 0)) {
			first, topic = first-1, cmp.Or(topic, TopicCheck)
		}
	}
	if topic != "" {
		k.doubtYear(topic, text, days[0], first)
	}
	return first
}

func (k *calendar) doubtYear(topic Topic, text string, day time.Time, year int) {
	k.doubts.once(topic, refusal.Invalid("", "doubt.year", refusal.Args{"value": text, "day": day.AddDate(year, 0, 0).Format(time.DateOnly)}))
}

// inYear gives a date without a year the one that was found for it.
func (k *calendar) inYear(cell dateCell, day time.Time) (time.Time, error) {
	if day.Year() > 0 {
		return day, nil
	}
	dated := day.AddDate(cmp.Or(k.years[cell], k.playedAt.Year()), 0, 0)
	if dated.Day() != day.Day() {
		return dated, refusal.Invalid("", "sheet.date", refusal.Args{"value": cell.text})
	}
	return dated, nil
}
