package polygon

import (
	"cmp"
	"math"
	"slices"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
)

// readPoints makes the problem a scoring one if any test or group has points.
// The tests go by the names given.
func (r *reader) readPoints(names []string) error {
	var groups []*problem.Grading
	for i, t := range r.set.Tests {
		at := slices.IndexFunc(groups, func(g *problem.Grading) bool { return g.Group == t.groupName() })
		if at < 0 {
			at, groups = len(groups), append(groups, &problem.Grading{Group: t.groupName(), Continue: true, AcceptIfAny: true})
		}
		groups[at].Parts = append(groups[at].Parts, problem.Part{Test: names[i], Points: t.Points})
		groups[at].Max += t.Points
	}
	root := problem.Grading{Continue: true, AcceptIfAny: true}
	for _, g := range groups {
		r.applyPolicy(g)
		root.Max += g.Max
	}
	if root.Max == 0 {
		return nil
	}
	if root.Max < 0 || math.IsNaN(root.Max) || math.IsInf(root.Max, 0) {
		return errs.Errorf(errs.Invalid, "the points in problem.xml add up to %g", root.Max)
	}
	// A group is graded after those that it depends on.
	for len(groups) > 0 {
		next := slices.IndexFunc(groups, func(g *problem.Grading) bool {
			return !slices.ContainsFunc(groups, func(other *problem.Grading) bool { return slices.Contains(g.Requires, other.Group) })
		})
		if next < 0 {
			return errs.Errorf(errs.Invalid, "the dependencies of %s in problem.xml lead in a circle", groups[0].Group)
		}
		root.Parts = append(root.Parts, problem.Part{Group: groups[next]})
		groups = slices.Delete(groups, next, next+1)
	}
	r.p.Scoring, r.p.Points = true, &problem.Points{Root: root, ValidatorScores: true, Percent: r.xml.Judging.Percent}
	return nil
}

// applyPolicy applies what problem.xml says of a group, if anything.
func (r *reader) applyPolicy(g *problem.Grading) {
	i := slices.IndexFunc(r.set.Groups, func(stated group) bool { return test{Group: stated.Name}.groupName() == g.Group })
	if i < 0 {
		return
	}
	stated := r.set.Groups[i]
	for _, dependency := range stated.Dependencies {
		g.Requires = append(g.Requires, test{Group: dependency.Group}.groupName())
	}
	if stated.Policy != "complete-group" {
		return
	}
	// Each test stands for the whole, so a checker's partial score lowers the group's.
	g.Max, g.Aggregation, g.Continue, g.AcceptIfAny = cmp.Or(stated.Points, g.Max), problem.Least, false, false
	for i := range g.Parts {
		g.Parts[i].Points = g.Max
	}
}
