package icpc

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
)

// gradeRoot reads the scores of the 2025-09 format. The samples are run, and
// the problem's score is that of secret.
func (t *testReader) gradeRoot(data *node) (problem.Grading, error) {
	root := problem.Grading{Continue: true, IgnoreSample: true}
	earlier := map[string]bool{"sample": true}
	for _, child := range data.sorted() {
		group, err := t.gradeGroup(child, earlier)
		if err != nil {
			return root, err
		}
		root.Parts, root.Max = append(root.Parts, problem.Part{Group: &group}), group.Max
	}
	return root, nil
}

// gradeGroup reads a group's test_group.yaml, whose keys for scores are not inherited.
func (t *testReader) gradeGroup(n *node, earlier map[string]bool) (problem.Grading, error) {
	g := problem.Grading{Group: n.name()}
	invalid := func(format string, args ...any) (problem.Grading, error) {
		return g, errs.Errorf(errs.Invalid, "%s: "+format, append([]any{n.dir}, args...)...)
	}
	// The draft of 2023-07 has the same under other names.
	draft := n.own("scoring")
	most := cmp.Or(n.own("max_score").text(), draft.get("score").text())
	aggregation := cmp.Or(n.own("score_aggregation").text(), draft.get("aggregation").text())
	switch g.Group {
	case "sample":
		most, aggregation = "0", "pass-fail"
	case "secret":
		most, aggregation = cmp.Or(most, "100"), cmp.Or(aggregation, "sum")
	}
	unbounded := most == "" || most == "unbounded"
	if !unbounded {
		var err error
		if g.Max, err = strconv.ParseFloat(most, 64); err != nil || g.Max < 0 || math.IsNaN(g.Max) || math.IsInf(g.Max, 0) {
			return invalid("max_score is %.40q; it must be a number, or unbounded", most)
		}
	}
	each := g.Max
	switch aggregation {
	case "", "pass-fail":
		if g.Aggregation, each = problem.AllOrNothing, 0; unbounded {
			return invalid("a pass-fail group needs a max_score")
		}
	case "min":
		g.Aggregation = problem.Least
	case "sum":
		g.Continue, g.AcceptIfAny, each = true, true, g.Max/float64(len(n.children))
	default:
		return invalid("score_aggregation is %.40q; it must be pass-fail, sum or min", aggregation)
	}
	for _, name := range slices.Concat(n.own("require_pass").words(), draft.get("require_pass", "require-pass").words()) {
		if !earlier[name] && !strings.HasPrefix(name, "secret/") {
			name = "secret/" + name
		}
		if !earlier[name] {
			return invalid("require_pass names %.40q, which is not an earlier group", name)
		}
		g.Requires = append(g.Requires, name)
	}

	var parts []float64
	for _, child := range n.sorted() {
		if child.test != "" {
			g.Parts = append(g.Parts, problem.Part{Test: child.test, Points: each, NeedsScore: unbounded})
			continue
		}
		group, err := t.gradeGroup(child, earlier)
		if err != nil {
			return g, err
		}
		g.Parts, parts = append(g.Parts, problem.Part{Group: &group}), append(parts, group.Max)
	}
	if total := g.Aggregation.Of(parts); !unbounded && g.Aggregation == problem.Sum && !(problem.Range{Max: g.Max}).Contains(total) {
		return invalid("its groups give %g points, which is more than its max_score of %g", total, g.Max)
	}
	if unbounded && !t.pkg.Points.ValidatorScores && len(parts) == 0 {
		return invalid("it has no max_score, and there is no output validator to give scores")
	}
	earlier[g.Group] = true
	return g, nil
}
