package assignments

import (
	"testing"
	"time"
)

func TestTheHourThatTheClocksRepeat(t *testing.T) {
	for zone, c := range map[string]struct {
		text  string
		first time.Time
	}{
		"Europe/Oslo":      {"2026-10-25T02:30", time.Date(2026, 10, 25, 0, 30, 0, 0, time.UTC)},
		"America/New_York": {"2026-11-01T01:30", time.Date(2026, 11, 1, 5, 30, 0, 0, time.UTC)},
	} {
		second := c.first.Add(time.Hour)
		for _, step := range []struct {
			field       timeField
			saved, want time.Time
		}{{opensField, time.Time{}, c.first}, {dueField, time.Time{}, second}, {opensField, second, second}, {dueField, c.first, c.first}} {
			if got, err := step.field.parse(c.text, zone, step.saved); err != nil || !got.Equal(step.want) {
				t.Errorf("the %s in %s, saved as %v, is %v (%v), want %v", step.field.what, zone, step.saved, got, err, step.want)
			}
		}
	}
}
