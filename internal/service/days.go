package service

import (
	"time"

	"tractor/engine/refusal"
)

// ParseZone reads a time zone's name. None is UTC.
func ParseZone(field, name string) (*time.Location, error) {
	zone, err := time.LoadLocation(name)
	if err != nil {
		return nil, refusal.Invalid(field, "value.zone", refusal.Args{"value": name})
	}
	return zone, nil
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
