package tester

import (
	"context"

	"github.com/dustin/go-humanize"
)

// A Grader is a [Problem] whose verdict may be more than that of the first failure.
type Grader interface {
	// Graded reports whether Grade is to be used.
	Graded() bool
	// Grade asks for the result of each test that counts, and for no other.
	Grade(ctx context.Context, result func(test string) (Result, error)) (Grade, error)
}

// A Grade replaces the fields of the same names in a [Report].
type Grade struct {
	Verdict Verdict
	Score
	JudgeMessage string
	Groups       []Group
	EasiestGroup string
	Note         string
}

// A Score is what a program earns in all, or in one group.
type Score struct {
	Points    *float64 `json:"points,omitempty"`     // nil on a problem without points
	MaxPoints *float64 `json:"max_points,omitempty"` // nil also if there is no known bound
}

// PointsText returns words such as "30 of 100 points", or "" if there are no points.
func (s Score) PointsText() string {
	if s.Points == nil {
		return ""
	}
	const decimals = 3 // cut, not rounded, so that nearly all the points never read as all
	text, last := humanize.FtoaWithDigits(*s.Points, decimals), *s.Points
	if s.MaxPoints != nil {
		text, last = text+" of "+humanize.FtoaWithDigits(*s.MaxPoints, decimals), *s.MaxPoints
	}
	if last == 1 {
		return text + " point"
	}
	return text + " points"
}

// A Rating is what a validator says that an accepted output is worth, if it says.
type Rating struct {
	Score      *float64 `json:"score,omitempty"`
	Multiplier *float64 `json:"score_multiplier,omitempty"` // of the test's points
}
