package sheets

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"

	"tractor/engine/refusal"
)

// halves gives each word for a part of the day the hour that the part begins at. A clock that is earlier than that has gone round.
var halves = map[string]int{
	"am": 0, "凌晨": 0, "清晨": 0, "早晨": 0, "早上": 0, "早": 0, "上午": 0, "中午": 10, "pm": 12, "下午": 12, "午后": 12, "傍晚": 12,
	"晚上": 17, "晚间": 17, "今晚": 17, "晚": 17, "夜里": 19, "夜裡": 19, "夜间": 19, "夜": 19, "深夜": 19, "半夜": 21, "午夜": 21,
}

const halfWords = `[ap]\.?m\.?|凌晨|[清早]晨|早上?|[上中下]午|午[后夜]|[傍今]晚|晚[上间]?|[深半]夜|夜[里裡间]?`

var (
	clockPart = regexp.MustCompile(`(?:(?P<iso>t)|(?P<half>` + halfWords + `) ?)?(?P<hour>\d{1,2})` +
		`(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?|[h时時点點](?:(?P<minute>\d\d?|半)分?(?:(?P<second>\d\d?)秒)?|[整钟鐘])?| o'clock|(?:\.(?P<minute>\d\d))? ?(?P<half>[ap]\.?m\.?))` +
		` ?(?P<half>` + halfWords + `)? ?(?P<utc>z|utc|gmt)? ?(?:(?P<east>[+-]\d\d?)(?P<colon>:)?(?P<eastMinutes>\d\d)?)?$`)
	// rangeStart is what stands before the second time in 8:00~9:00 or 8-9pm.
	rangeStart = regexp.MustCompile(`(^|\s)\d\d?[-–~]$|(\d:\d\d|\d ?[ap]m|\d[点點时時]半?) ?([-–—~至到]|to) ?$`)
)

// clock is a time of day as it was written.
type clock struct {
	// hour is 24 or more for the small hours that are written as part of the evening before.
	hour, minute, second int
	// zone is nil unless it gives one.
	zone *time.Location
	// eitherHalf is set if it could as well be in the afternoon.
	eitherHalf bool
}

// readClock is nil for a cell with no time in it.
func readClock(cell string) (*clock, error) {
	text := plainTime(cell)
	match := clockPart.FindStringSubmatch(text)
	if match == nil {
		return nil, nil
	}
	found := map[string]string{}
	for i, name := range clockPart.SubexpNames() {
		found[name] = cmp.Or(found[name], match[i])
	}
	number := func(name string) int { n, _ := strconv.Atoi(strings.Replace(found[name], "半", "30", 1)); return n }
	c := &clock{hour: number("hour"), minute: number("minute"), second: number("second")}
	// A minus sign begins a time zone only in the forms that programs write: GMT-5, T21:30-05:00, 21:30:00-05:00 and 21:30 -0500.
	written := len(found["east"]) == len("-05") && (found["iso"]+found["second"] != "" || found["colon"] == "" && found["eastMinutes"] != "")
	isRange := strings.HasPrefix(found["east"], "-") && found["utc"] == "" && !written
	switch {
	case isRange || rangeStart.MatchString(strings.TrimSuffix(text, match[0])):
		return nil, refusal.Invalid("", "sheet.time_range", refusal.Args{"value": cell})
	case c.hour > 24 || c.minute > 59 || c.second > 59 || max(number("east"), -number("east")) > 14:
		return nil, refusal.Invalid("", "sheet.date", refusal.Args{"value": cell})
	}
	if found["utc"]+found["east"] != "" {
		minutes := number("eastMinutes")
		if strings.HasPrefix(found["east"], "-") {
			minutes = -minutes
		}
		c.zone = time.FixedZone("", number("east")*3600+minutes*60)
	}
	from, told := halves[strings.ReplaceAll(found["half"], ".", "")]
	switch {
	case !told:
		c.eitherHalf = c.zone == nil && c.hour >= 1 && c.hour <= 12
	case c.hour <= 12:
		c.hour = from + (c.hour+24-from)%12
	}
	return c, nil
}

// on is the clock's time on a day, some hours on. Adding hours to the wall clock keeps it right when summer time changes.
func (c *clock) on(day time.Time, zone *time.Location, later int) time.Time {
	return time.Date(day.Year(), day.Month(), day.Day(), c.hour+later, c.minute, c.second, 0, cmp.Or(c.zone, zone))
}
