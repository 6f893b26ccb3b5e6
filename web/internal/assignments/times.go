package assignments

import (
	"strings"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/text/typed"
)

// localLayout is how a datetime-local field holds a time.
const localLayout = "2006-01-02T15:04"

func formatLocal(t time.Time, zone *time.Location) string { return t.In(zone).Format(localLayout) }

// parseLocal reads a time on the clocks of a zone, and calls it what.
func parseLocal(what, text, zoneName string) (time.Time, error) {
	zone, err := typed.Zone(typed.OneLine(zoneName), time.UTC)
	if err != nil {
		return time.Time{}, err
	}
	text = strings.Replace(typed.OneLine(text), " ", "T", 1)
	t, err := time.ParseInLocation(localLayout, text, zone)
	switch {
	case err != nil || t.Year() < 2000 || t.Year() > 2999:
		return t, errs.Errorf(errs.Invalid, "the %s needs a date and a time, such as 2026-03-31 17:00", what)
	case t.Format(localLayout) != text:
		return t, errs.Errorf(errs.Invalid, "the clocks of %s skip that %s: choose another", zone, what)
	}
	return t, nil
}
