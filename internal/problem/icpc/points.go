package icpc

import (
	"cmp"
	"context"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
)

// node is a group, or a test in its place among the groups. Identical tests are
// one test of the problem, but each has a node, since each counts.
type node struct {
	// dir is the path in the package, for a test without its ending.
	dir string
	// test is the name of the problem's test, and empty for a group.
	test     string
	children []*node
	settings
}

// place adds a test to the tree of groups.
func (t *testReader) place(base, name string, s settings) {
	group := t.groupNode("data/" + s.group.Name)
	group.children = append(group.children, &node{dir: base, test: name})
}

func (t *testReader) groupNode(dir string) *node {
	if t.nodes[dir] == nil {
		t.nodes[dir] = &node{dir: dir, settings: t.folders[dir]}
		if above := path.Dir(dir); dir != "data" {
			if above != "data" {
				above = "data/" + t.folders[above].group.Name
			}
			parent := t.groupNode(above)
			parent.children = append(parent.children, t.nodes[dir])
		}
	}
	return t.nodes[dir]
}

// name is the group's name in the problem, which is empty for the root.
func (n *node) name() string { return strings.TrimPrefix(strings.TrimPrefix(n.dir, "data"), "/") }

func (n *node) sorted() []*node {
	return slices.SortedFunc(slices.Values(n.children), func(a, b *node) int { return cmp.Compare(a.dir, b.dir) })
}

// readPoints reads how the groups are graded.
func (t *testReader) readPoints(ctx context.Context) (err error) {
	if !t.pkg.Scoring {
		return nil
	}
	if t.config.get("grading", "scoring").get("objective").text() == "min" {
		t.pkg.Warn("Its best score is the lowest (grading.objective), which standings here cannot rank, so it gives verdicts and no points.")
		return nil
	}
	points := new(problem.Points)
	t.pkg.Points = points
	if !t.legacy {
		points.ValidatorScores = len(t.pkg.OutputValidators) > 0 || t.pkg.Interactor != nil
		points.BoundedScores = true
		points.Root, err = t.gradeRoot(t.nodes["data"])
	} else {
		points.ValidatorScores = t.declares("score")
		points.Root, _, err = t.gradeLegacy(ctx, t.nodes["data"])
	}
	if err == nil && points.Root.Max == 0 {
		t.pkg.Warn("It has no highest score. In an assignment its score counts as it is, up to the points that you give the problem there.")
	}
	return err
}

// gradeLegacy reads a group's testdata.yaml. It also reports whether the most
// that the group can earn is known.
func (t *testReader) gradeLegacy(ctx context.Context, n *node) (g problem.Grading, bounded bool, err error) {
	// The oldest packages have some of the keys in problem.yaml, for all groups.
	old := t.config.get("grading")
	number := func(key, text string, fallback float64) float64 {
		if text == "" {
			return fallback
		}
		x, parseErr := strconv.ParseFloat(text, 64)
		if parseErr != nil || math.IsNaN(x) || math.IsInf(x, 0) && key != "range" {
			err = cmp.Or(err, errs.Errorf(errs.Invalid, "%s of %s has %.40q, which is not a number", key, n.dir, text))
		}
		return x
	}
	setting := func(key string) string { return cmp.Or(old.get(key).text(), n.inherited(key).text()) }
	accept, top := number("accept_score", setting("accept_score"), 1), math.Inf(1)
	if ends := strings.Fields(setting("range")); len(ends) > 0 {
		top = number("range", ends[len(ends)-1], top)
	}
	g = problem.Grading{
		Group: n.name(), RejectPoints: number("reject_score", setting("reject_score"), 0),
		Continue: slices.Contains([]string{"continue", "grade"}, setting("on_reject")), Custom: n.inherited("grading").text() == "custom",
	}
	if flags := n.inherited("grader_flags").words(); g.Custom {
		g.GraderFlags, err = flags, cmp.Or(err, t.readGrader(ctx))
	} else {
		applyGraderFlags(&g, flags)
	}

	var most []float64
	var known []bool
	for _, child := range n.sorted() {
		if child.test != "" {
			g.Parts = append(g.Parts, problem.Part{Test: child.test, Points: accept})
			most, known = append(most, accept), append(known, !t.pkg.Points.ValidatorScores)
			continue
		}
		group, bounded, groupErr := t.gradeLegacy(ctx, child)
		g.Parts, err = append(g.Parts, problem.Part{Group: &group}), cmp.Or(err, groupErr)
		most, known = append(most, group.Max), append(known, bounded)
	}
	if g.IgnoreSample {
		most, known = most[len(most)-1:], known[len(known)-1:]
	}
	// A range is often far too wide, so it is the second choice. An inherited one says nothing of a group.
	switch bounded = !g.Custom && !slices.Contains(known, false); {
	case bounded && (t.pkg.Points.ValidatorScores || t.pkg.Points.Grader != nil):
		g.Max = min(top, g.Aggregation.Of(most))
	case bounded:
		if g.Max = g.Aggregation.Of(most); g.Group == "" && !math.IsInf(top, 0) && !(problem.Range{Min: top, Max: top}).Contains(g.Max) {
			t.pkg.Warn("Its tests give %g points, though its range goes to %g. Some tests may be missing.", g.Max, top)
		}
	case !math.IsInf(top, 0) && (g.Group == "" || n.own("range").text() != ""):
		g.Max, bounded = top, true
	}
	return g, bounded, err
}

// applyGraderFlags reads the default grader's flags. Like the format's own grader,
// it takes the last of each kind, and passes over those that it does not know.
func applyGraderFlags(g *problem.Grading, flags []string) {
	for _, flag := range flags {
		switch flag {
		case "worst_error", "no_errors", "first_error", "always_accept":
			g.FirstError, g.AcceptAlways = flag == "first_error", flag == "always_accept"
		case "sum":
			g.Aggregation = problem.Sum
		case "avg", "min", "max":
			g.Aggregation = problem.Aggregation(flag)
		case "accept_if_any_accepted":
			g.AcceptIfAny = true
		case "ignore_sample":
			g.IgnoreSample = g.Group == "" // the groups inherit it, and have no samples
		}
	}
}

func (t *testReader) readGrader(ctx context.Context) error {
	if t.pkg.Points.Grader != nil {
		return nil
	}
	graders, err := t.validators(ctx, "graders", false)
	if err == nil && len(graders) != 1 {
		err = errs.Errorf(errs.Invalid, "it says \"grading: custom\", so graders must hold one program, and it holds %d", len(graders))
	}
	if err == nil {
		t.pkg.Points.Grader = &graders[0]
	}
	return err
}
