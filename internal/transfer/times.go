package transfer

import (
	"fmt"
	"time"
)

// The times that a bundle can hold. Each can be written in any zone, and is a
// valid cursor of the history.
var (
	firstTime = time.Date(1971, 1, 1, 0, 0, 0, 0, time.UTC)
	lastTime  = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)
)

// clampTime keeps an impossible time that is already stored from spoiling a bundle.
func clampTime(t time.Time) time.Time {
	switch {
	case t.Before(firstTime):
		return firstTime
	case t.After(lastTime):
		return lastTime
	}
	return t
}

// checkTime accepts the zero time, which stands for "now".
func checkTime(t time.Time) error {
	if !t.IsZero() && !clampTime(t).Equal(t) {
		return fmt.Errorf("its time, %s, is impossible", t.Format(time.RFC3339))
	}
	return nil
}
