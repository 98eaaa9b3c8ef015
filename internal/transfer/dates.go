package transfer

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"tractor/engine/game"
)

// dateOrders is the layouts of the dates that are all digits and do not begin with a whole year.
var dateOrders = map[string][]string{
	"dmy": {"2/1/2006", "2/1/06", "2/1"},
	"mdy": {"1/2/2006", "1/2/06", "1/2"},
	"ymd": {"06/1/2", "1/2"},
}

var (
	allOrders   = []string{"dmy", "mdy", "ymd"}
	dateLayouts = []string{
		"2006/1/2", "20060102", "2/Jan/2006", "2/January/2006", "Jan/2/2006", "January/2/2006", "2/Jan/06", "2006/Jan/2",
		"2/Jan", "2/January", "Jan/2", "January/2",
	}
	weekday  = regexp.MustCompile(`\(?(\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(星期|周|週).)\)?`)
	ordinal  = regexp.MustCompile(`(\d)(st|nd|rd|th)\b`)
	dateGaps = regexp.MustCompile(`[\s,./年月日号號-]+`)
	dotted   = regexp.MustCompile(`^\d\d?\.\d\d?\.\d{4}`)
)

// datePart is a cell without its clock time, with slashes between the parts.
func datePart(text string) string {
	text = weekday.ReplaceAllString(clockPart.ReplaceAllString(game.NameKey(text), ""), "")
	return strings.Trim(dateGaps.ReplaceAllString(ordinal.ReplaceAllString(text, "$1"), "/"), "/")
}

func isDate(text string) bool { return len(readings(text, allOrders)) > 0 }

// readings is the different days that a cell can mean. One without a year is in year 0.
func readings(text string, orders []string) (days []time.Time) {
	if strings.Contains(text, "月") {
		orders = []string{"ymd"}
	}
	layouts, date := slices.Clone(dateLayouts), datePart(text)
	for _, order := range orders {
		layouts = append(layouts, dateOrders[order]...)
	}
	for _, layout := range layouts {
		if day, err := time.Parse(layout, date); err == nil && !slices.ContainsFunc(days, day.Equal) {
			days = append(days, day)
		}
	}
	return days
}
