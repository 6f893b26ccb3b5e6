package typed

import (
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // readers' zones must load on a machine that has none

	"github.com/contestarchive/contest-archive/internal/errs"
)

var zones sync.Map // name → *time.Location, for the names that loaded

// Zone returns the time zone with a name such as "Australia/Brisbane" or an
// offset such as "+10:00", or fallback for an empty name.
func Zone(name string, fallback *time.Location) (*time.Location, error) {
	if name == "" {
		return fallback, nil
	}
	if zone, ok := zones.Load(name); ok {
		return zone.(*time.Location), nil
	}
	// An offset loses its plus sign in a URL that does not escape it.
	for _, offset := range []string{name, "+" + name} {
		if t, err := time.Parse("-07:00", offset); err == nil {
			_, seconds := t.Zone()
			return time.FixedZone(offset, seconds), nil
		}
	}
	// Only plain names are tried, so that the cache is bounded.
	if name != "Local" && !strings.Contains(name, ".") && !strings.Contains(name, "//") {
		if zone, err := time.LoadLocation(name); err == nil {
			zones.Store(name, zone)
			return zone, nil
		}
	}
	return nil, errs.Errorf(errs.Invalid, "%q is not a time zone: name one as Australia/Brisbane, or as +10:00", name)
}

// StartOfDay returns the first instant of a date in a zone.
func StartOfDay(date time.Time, zone *time.Location) time.Time {
	year, month, day := date.Date()
	start := time.Date(year, month, day, 0, 0, 0, 0, zone)
	if start.Day() != day { // the clocks skipped midnight
		_, start = start.ZoneBounds()
	}
	return start
}
