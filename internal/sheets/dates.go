package sheets

import (
	"cmp"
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
		"2006/1/2", "20060102", "2/Jan/2006", "2/January/2006", "Jan/2/2006", "January/2/2006", "2/Jan/06", "2/January/06", "Jan/2/06", "2Jan2006", "2Jan06", "2006/January/2", "2006/Jan/2",
		"2/Jan", "2/January", "Jan/2", "January/2",
	}
	weekday  = regexp.MustCompile(`\(?(\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(星期|礼拜|禮拜|周|週).)\)?`)
	ordinal  = regexp.MustCompile(`(\d)(st|nd|rd|th)\b`)
	dateGaps = regexp.MustCompile(`[\s,./年月日号號-]+`)
	dotted   = regexp.MustCompile(`^\d\d?\.\d\d?\.\d{4}`)
	fillers  = regexp.MustCompile(`\b(the|of|at)\b|(` + halfWords + `)$`)
	numerals = regexp.MustCompile(`[〇零一二两兩三四五六七八九十]+([年月日号號点點时時分]|$)`)
	words    = strings.NewReplacer("september", "sep", "sept", "sep", "12 noon", "12pm", "12 midnight", "24:00", "noon", "12pm", "midnight", "24:00", "一刻", "15", "三刻", "45")
	tens     = regexp.MustCompile(`\d?十\d?`)
	digits   = strings.NewReplacer("〇", "0", "零", "0", "一", "1", "二", "2", "两", "2", "兩", "2", "三", "3", "四", "4", "五", "5", "六", "6", "七", "7", "八", "8", "九", "9")
)

// plainTime is a cell without its weekday, and with its numbers in digits.
func plainTime(cell string) string {
	text := words.Replace(weekday.ReplaceAllString(game.NameKey(cell), ""))
	if isASCII(text) {
		return strings.TrimSpace(text)
	}
	return strings.TrimSpace(numerals.ReplaceAllStringFunc(text, func(number string) string {
		return tens.ReplaceAllStringFunc(digits.Replace(number), func(found string) string {
			ten, one, _ := strings.Cut(found, "十")
			return cmp.Or(ten, "1") + cmp.Or(one, "0")
		})
	}))
}

// datePart is a cell without its clock time, with slashes between the parts.
func datePart(cell string) string {
	text := fillers.ReplaceAllString(clockPart.ReplaceAllString(plainTime(cell), ""), "")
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
