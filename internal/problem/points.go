package problem

import "slices"

// Points say how the results of the tests become a verdict and points. The
// groups form a tree, and each is graded from its parts. [Points.Grade] does that.
type Points struct {
	Root Grading `json:"root"`
	// Grader is run for the groups that are Custom.
	Grader *Program `json:"grader,omitempty"`
	// ValidatorScores is set if a validator may say what an accepted test earns.
	ValidatorScores bool `json:"validator_scores,omitempty"`
	// BoundedScores is set if such a score must be from 0 to the test's points, where it has any.
	BoundedScores bool `json:"bounded_scores,omitempty"`
	// Percent is set if such a score is a percentage of the test's points.
	Percent bool `json:"percent,omitempty"`
}

// Grading is how one group is graded. By default it ends at its first failure,
// gets the worst verdict of its parts and, if that is AC, the sum of their points.
type Grading struct {
	// Group is the group's name, and empty for the whole problem.
	Group string `json:"group,omitempty"`
	Parts []Part `json:"parts,omitempty"`
	// Max is the most that the group can earn. It is zero if that is not known.
	Max float64 `json:"max,omitempty"`
	// Requires names earlier groups whose tests must all pass, or this one is skipped.
	Requires []string `json:"requires,omitempty"`
	// Continue is set if the parts after a failure count too.
	Continue bool `json:"continue,omitempty"`
	// RejectPoints are for a test that fails.
	RejectPoints float64 `json:"reject_points,omitempty"`

	Aggregation Aggregation `json:"aggregation,omitempty"`
	// FirstError gives the group the verdict of its first failure, not of its worst.
	FirstError bool `json:"first_error,omitempty"`
	// AcceptAlways accepts the group, and AcceptIfAny does if one part is accepted.
	AcceptAlways bool `json:"accept_always,omitempty"`
	AcceptIfAny  bool `json:"accept_if_any,omitempty"`
	// IgnoreSample lets only the last part count. The samples before it are still run.
	IgnoreSample bool `json:"ignore_sample,omitempty"`

	// Custom is set if the problem's grader decides, given GraderFlags.
	Custom      bool     `json:"custom,omitempty"`
	GraderFlags []string `json:"grader_flags,omitempty"`
}

// Part is a test or a group within a group.
type Part struct {
	// Test is the name of one of the problem's tests. It may be in several parts.
	Test string `json:"test,omitempty"`
	// Points are what the test earns if it is accepted, and no validator scores it.
	Points float64 `json:"points,omitempty"`
	// NeedsScore is set if a validator must score the test.
	NeedsScore bool `json:"needs_score,omitempty"`

	Group *Grading `json:"group,omitempty"`
}

// Aggregation is how a group's points follow from those of its parts.
type Aggregation string

// The aggregations. AllOrNothing gives the group's Max if every test passes.
const (
	Sum          Aggregation = ""
	Average      Aggregation = "avg"
	Least        Aggregation = "min"
	Most         Aggregation = "max"
	AllOrNothing Aggregation = "all"
)

// Of combines the points of some parts. No parts give no points.
func (a Aggregation) Of(points []float64) float64 {
	var sum float64
	for _, p := range points {
		sum += p
	}
	switch {
	case len(points) == 0:
		return 0
	case a == Average:
		return sum / float64(len(points))
	case a == Least:
		return slices.Min(points)
	case a == Most:
		return slices.Max(points)
	}
	return sum
}
