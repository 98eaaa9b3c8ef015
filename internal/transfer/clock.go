package transfer

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"tractor/engine/game"
)

const halfWords = `[ap]\.?m\.?|凌晨|早上|上午|中午|下午|傍晚|晚上|夜里|半夜`

var clockPart = regexp.MustCompile(`(?:t|(?P<half>` + halfWords + `) ?)?(?P<hour>\d{1,2})` +
	`(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?|[时時点點](?:(?P<minute>\d\d?|半)分?(?:(?P<second>\d\d?)秒)?)?|(?:\.(?P<minute>\d\d))? ?(?P<half>[ap]\.?m\.?))` +
	` ?(?P<half>` + halfWords + `)? ?(?P<utc>z|utc|gmt)? ?(?:(?P<east>[+-]\d\d?):?(?P<eastMinutes>\d\d)?)?$`)

// clock is a time of day as it was written.
type clock struct {
	// hour is 24 or more for the small hours that are written as part of the evening before.
	hour, minute, second int
	// zone is nil unless it gives one.
	zone *time.Location
	// eitherHalf is set if it could as well be in the afternoon.
	eitherHalf bool
}

// readClock is nil for a cell with no time in it. ok is false for a time that no clock shows.
func readClock(text string) (c *clock, ok bool) {
	match := clockPart.FindStringSubmatch(game.NameKey(text))
	if match == nil {
		return nil, true
	}
	found := map[string]string{}
	for i, name := range clockPart.SubexpNames() {
		found[name] = cmp.Or(found[name], match[i])
	}
	number := func(name string) int { n, _ := strconv.Atoi(strings.Replace(found[name], "半", "30", 1)); return n }
	c = &clock{hour: number("hour"), minute: number("minute"), second: number("second")}
	ok = c.hour < 24 && c.minute < 60 && c.second < 60 && max(number("east"), -number("east")) <= 14
	if found["utc"]+found["east"] != "" {
		minutes := number("eastMinutes")
		if strings.HasPrefix(found["east"], "-") {
			minutes = -minutes
		}
		c.zone = time.FixedZone("", number("east")*3600+minutes*60)
	}
	half, small := strings.ReplaceAll(found["half"], ".", ""), c.hour%12 < 5 && c.hour <= 12
	switch {
	case half == "":
		c.eitherHalf = c.zone == nil && c.hour >= 1 && c.hour <= 12
	case slices.Contains([]string{"晚上", "夜里", "半夜"}, half) && small:
		c.hour = c.hour%12 + 24
	case slices.Contains([]string{"am", "凌晨", "早上", "上午"}, half):
		c.hour %= 12
	case half != "中午" || small:
		c.hour = c.hour%12 + 12
	}
	return c, ok
}

// on is the clock's time on a day, some hours on. Adding hours to the wall clock keeps it right when summer time changes.
func (c *clock) on(day time.Time, zone *time.Location, later int) time.Time {
	return time.Date(day.Year(), day.Month(), day.Day(), c.hour+later, c.minute, c.second, 0, cmp.Or(c.zone, zone))
}
