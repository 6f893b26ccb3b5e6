package problem

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// ErrGrading marks a fault of the problem's grader or validator, which is a judge error.
var ErrGrading = errors.New("the points cannot be worked out")

// Outcome is the result of one test.
type Outcome struct {
	Verdict Verdict
	// Score is the points that a validator gave, and Multiplier the share of the
	// test's points. Each is nil if it gave none.
	Score, Multiplier *float64
}

// Score is the result of one group.
type Score struct {
	Group string
	// Verdict is the grading's: it can be AC though some tests fail. A skipped group has none.
	Verdict Verdict
	// Max is zero if the most points are not known.
	Points, Max float64
	// Passed is set if every test that counts was accepted.
	Passed bool
	// Skipped is set if an earlier failure kept the group from being run.
	Skipped bool
}

// Grade gives the score of the whole problem, and then that of each group,
// parents first. It calls test for the tests that count, in order, so a caller
// need run no others. It calls grader to run the problem's Grader.
func (p *Points) Grade(test func(name string) (Outcome, error), grader func(flags []string, input string) (string, error)) ([]Score, error) {
	g := grading{Points: p, test: test, grader: grader}
	if _, err := g.group(&p.Root, false); err != nil {
		return nil, err
	}
	return g.scores, nil
}

// grading is one call of Grade.
type grading struct {
	*Points
	test   func(name string) (Outcome, error)
	grader func(flags []string, input string) (string, error)
	scores []Score
}

func (g *grading) group(group *Grading, skip bool) (Score, error) {
	skip = skip || slices.ContainsFunc(g.scores, func(s Score) bool { return !s.Passed && slices.Contains(group.Requires, s.Group) })
	score, at := Score{Group: group.Group, Max: group.Max, Skipped: skip}, len(g.scores)
	g.scores = append(g.scores, score)
	var parts []Score
	for _, part := range group.Parts {
		var result Score
		var err error
		if part.Group != nil {
			result, err = g.group(part.Group, skip)
		} else if !skip {
			result, err = g.scoreTest(part, group)
		}
		if err != nil {
			return score, err
		}
		if !skip {
			parts = append(parts, result)
			skip = result.Verdict != AC && !group.Continue
		}
	}
	if score.Skipped {
		return score, nil
	}
	if group.IgnoreSample && len(parts) > 0 {
		parts = parts[len(parts)-1:]
	}
	err := g.combine(&score, group, parts)
	g.scores[at] = score
	return score, err
}

func (g *grading) scoreTest(part Part, group *Grading) (Score, error) {
	outcome, err := g.test(part.Test)
	score := Score{Verdict: outcome.Verdict, Points: part.Points, Passed: outcome.Verdict == AC}
	switch {
	case err != nil || !score.Passed:
		score.Points = group.RejectPoints
	case outcome.Score != nil && g.Percent:
		score.Points *= *outcome.Score / 100
	case outcome.Score != nil && g.BoundedScores && (*outcome.Score < 0 || part.Points > 0 && exceeds(*outcome.Score, part.Points)):
		err = fmt.Errorf("%w: the validator gave %g points for %s, which is outside its range", ErrGrading, *outcome.Score, part.Test)
	case outcome.Score != nil:
		score.Points = *outcome.Score
	case part.NeedsScore:
		err = fmt.Errorf("%w: the validator gave no score for %s", ErrGrading, part.Test)
	case outcome.Multiplier != nil && (*outcome.Multiplier < 0 || *outcome.Multiplier > 1):
		err = fmt.Errorf("%w: the validator's multiplier for %s is not from 0 to 1", ErrGrading, part.Test)
	case outcome.Multiplier != nil:
		score.Points *= *outcome.Multiplier
	}
	return score, err
}

// combine fills in a group's score from those of its parts.
func (g *grading) combine(score *Score, group *Grading, parts []Score) (err error) {
	score.Passed = !slices.ContainsFunc(parts, func(s Score) bool { return !s.Passed })
	if group.Custom && len(parts) > 0 {
		score.Verdict, score.Points, err = g.runGrader(group, parts)
	} else {
		score.Verdict, score.Points = group.verdict(parts), group.points(parts, score.Passed)
	}
	switch {
	case err != nil:
		return err
	case score.Verdict != AC:
		score.Points = 0
	case math.IsNaN(score.Points) || math.IsInf(score.Points, 0) || group.Max > 0 && exceeds(score.Points, group.Max):
		return fmt.Errorf("%w: %s got %g points, which is outside its range", ErrGrading, cmp.Or(group.Group, "the problem"), score.Points)
	case !exceeds(group.Max, score.Points) && group.Max > 0:
		score.Points = group.Max // three thirds are the whole
	}
	return nil
}

// worstFirst is the order in which the ICPC format ranks verdicts.
var worstFirst = []Verdict{RTE, TLE, WA, AC}

func (group *Grading) verdict(parts []Score) Verdict {
	verdict := AC
	for _, part := range parts {
		switch {
		case group.AcceptAlways || group.AcceptIfAny && part.Verdict == AC:
			return AC
		case part.Skipped && verdict == AC: // it counts as not accepted
			verdict = WA
		case part.Skipped:
		case verdict == AC || !group.FirstError && slices.Index(worstFirst, part.Verdict) < slices.Index(worstFirst, verdict):
			verdict = part.Verdict
		}
	}
	return verdict
}

func (group *Grading) points(parts []Score, passed bool) float64 {
	if group.Aggregation == AllOrNothing {
		if passed {
			return group.Max
		}
		return 0
	}
	points := make([]float64, len(parts))
	for i, part := range parts {
		points[i] = part.Points
	}
	return group.Aggregation.Of(points)
}

// runGrader gives the grader a line for each part, such as "AC 12.5", and reads one such line.
func (g *grading) runGrader(group *Grading, parts []Score) (Verdict, float64, error) {
	var input strings.Builder
	for _, part := range parts {
		fmt.Fprintln(&input, part.Verdict, strconv.FormatFloat(part.Points, 'f', -1, 64))
	}
	output, err := g.grader(group.GraderFlags, input.String())
	if err != nil {
		return "", 0, err
	}
	if words := strings.Fields(output); len(words) == 2 && slices.Contains(worstFirst, Verdict(words[0])) {
		if points, err := strconv.ParseFloat(words[1], 64); err == nil {
			return Verdict(words[0]), points, nil
		}
	}
	return "", 0, fmt.Errorf("%w: the grader printed %.40q, not a verdict and a number", ErrGrading, output)
}

// exceeds reports whether a is more than b, by more than rounding explains.
func exceeds(a, b float64) bool { return a > b+1e-9*max(1, math.Abs(b)) }
