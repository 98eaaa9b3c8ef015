package group

import (
	"strings"
	"time"

	"tractor/engine/refusal"
)

// ParseZone reads a time zone: a name, an offset such as +08:00, or both as RFC 9557 writes them, +08:00[Asia/Shanghai].
// The name then counts if it is known, since only it tells of summer time. None is UTC.
func ParseZone(field, text string) (*time.Location, error) {
	// A plus sign that was not escaped in a query arrives as a space.
	offset, name, both := strings.Cut(strings.ReplaceAll(text, " ", "+"), "[")
	if !both {
		name = offset
	}
	fixed := fixedZone(offset)
	name, closed := strings.CutSuffix(name, "]")
	named, err := time.LoadLocation(name)
	switch {
	case both != closed || both && (fixed == nil || name == ""):
	case err == nil && name != "Local": // which would be the server's own zone
		return named, nil
	case fixed != nil:
		return fixed, nil
	case name == "Etc/Unknown": // what a browser calls a zone that it cannot name
		return time.UTC, nil
	}
	return nil, refusal.Invalid(field, "value.zone", refusal.Args{"value": text})
}

// fixedZone is nil for what is no offset.
func fixedZone(offset string) *time.Location {
	for _, layout := range []string{"-07:00", "-0700", "-07"} {
		if at, err := time.Parse(layout, offset); err == nil {
			if _, east := at.Zone(); (time.Duration(east) * time.Second).Abs() < 24*time.Hour {
				return time.FixedZone(offset, east)
			}
		}
	}
	return nil
}

// ParseDay reads a date as its first moment in a zone. None is the zero time.
func ParseDay(field, date string, zone *time.Location) (time.Time, error) {
	if date == "" {
		return time.Time{}, nil
	}
	day, err := time.ParseInLocation(time.DateOnly, date, zone)
	if err != nil || day.Year() < 1970 || day.Year() > 9000 {
		return time.Time{}, refusal.Invalid(field, "value.date", refusal.Args{"value": date})
	}
	return day, nil
}

// ParseNoon reads a date as its noon in a zone, which is when a game that has only a date is taken to be played.
func ParseNoon(field, date string, zone *time.Location) (time.Time, error) {
	day, err := ParseDay(field, date, zone)
	if day.IsZero() {
		return day, err
	}
	return day.Add(12 * time.Hour), nil
}
