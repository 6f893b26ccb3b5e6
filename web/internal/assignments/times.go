package assignments

import (
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// localLayout is how a datetime-local field holds a time.
const localLayout = "2006-01-02T15:04"

func formatLocal(t time.Time, zone *time.Location) string { return t.In(zone).Format(localLayout) }

// zoneOf returns the zone in which a form shows an assignment's times.
func zoneOf(c echo.Context, s assignmentdb.Settings) *time.Location {
	if zone, err := typed.Zone(s.Zone, nil); err == nil && zone != nil {
		return zone
	}
	return httpx.ReaderZone(c)
}

// A timeField is a field for a time on the clocks of a zone.
type timeField struct {
	what string
	// shift leads from the first to the second of two instants that the clocks show
	// alike, when they go back, or the other way. It picks the one that suits students.
	shift time.Duration
}

var (
	opensField = timeField{"opening time", -time.Hour}
	dueField   = timeField{"due time", time.Hour}
)

// parse reads the field. A text that stands for the saved time leaves that as it is.
func (f timeField) parse(text, zoneName string, saved time.Time) (time.Time, error) {
	zone, err := typed.Zone(typed.OneLine(zoneName), time.UTC)
	if err != nil {
		return time.Time{}, err
	}
	text = strings.Replace(typed.OneLine(text), " ", "T", 1)
	t, err := time.ParseInLocation(localLayout, text, zone)
	if err != nil || t.Year() < 2000 || t.Year() > 2999 {
		return t, errs.Errorf(errs.Invalid, "the %s needs a date and a time, such as 2026-03-31 17:00", f.what)
	}
	for _, candidate := range []time.Time{saved, t.Add(f.shift), t} {
		if formatLocal(candidate, zone) == text {
			return candidate, nil
		}
	}
	return t, errs.Errorf(errs.Invalid, "the clocks of %s skip that %s: choose another", zone, f.what)
}

// ParseStart reads a start as the form of an assignment reads its opening time.
func ParseStart(text, zoneName string) (time.Time, error) {
	return timeField{"start", opensField.shift}.parse(text, zoneName, time.Time{})
}

// shownDue returns the time in the form's second field. A contest has its end there.
func shownDue(s assignmentdb.Settings) time.Time {
	if s.IsContest() {
		return assignmentdb.LateFrom(s.Due)
	}
	return s.Due
}
