package packaged

import (
	"cmp"
	"slices"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/tester"
)

// A grading puts the format's scores into the terms of a report.
type grading struct {
	scoring  bool
	verdicts map[string]tester.Verdict // of the tests that were asked for
	scores   map[string]problem.Score  // by group

	groups []tester.Group
	// failing are the groups with a failed test, and ignored are those of them that do not count.
	failing, ignored []tester.Group
}

func (g *grading) grade(root *problem.Grading) tester.Grade {
	g.addGroups(root, true)
	whole := g.scores[root.Group]
	grade := tester.Grade{Verdict: tester.Accepted, Score: g.scoreOf(whole), Groups: g.groups}
	// Contests list their groups from the easiest. One that does not count is to blame
	// only if it kept the others from being run.
	switch blamed := slices.Concat(g.failing, g.ignored); {
	case g.accepts(whole) && (whole.Points != 0 || !g.scoring):
		if len(g.ignored) > 0 {
			grade.Note = "The program fails a sample, but this problem does not count its samples."
		}
	case whole.Passed:
		grade.Verdict, grade.Note = tester.WrongAnswer, "Every output is valid, but together they earn no points."
	case len(blamed) > 0:
		grade.Verdict, grade.EasiestGroup = blamed[0].Verdict, blamed[0].Name
	default: // the tests are in no group
		grade.Verdict = cmp.Or(g.firstFailure(root), tester.WrongAnswer)
	}
	return grade
}

// addGroups adds the groups within one, and then that one if it has tests of its own.
func (g *grading) addGroups(group *problem.Grading, counts bool) {
	for i, part := range group.Parts {
		if part.Group != nil {
			g.addGroups(part.Group, counts && (!group.IgnoreSample || i == len(group.Parts)-1))
		}
	}
	if group.Group == "" || !slices.ContainsFunc(group.Parts, func(part problem.Part) bool { return part.Group == nil }) {
		return
	}
	score, failure := g.scores[group.Group], g.firstFailure(group)
	row := tester.Group{Name: group.Group, Verdict: cmp.Or(failure, tester.Accepted)}
	switch {
	case score.Skipped:
		row.Verdict = tester.NotRun
	case !counts && failure != "":
		g.ignored = append(g.ignored, row)
	case !counts:
	case g.accepts(score) && (score.Points != 0 || score.Max == 0):
		row.Verdict = tester.Accepted
	case failure != "":
		g.failing = append(g.failing, row)
	default: // its outputs are valid, and earn nothing
		row.Verdict = tester.WrongAnswer
	}
	if counts {
		row.Score = g.scoreOf(score)
	}
	g.groups = append(g.groups, row)
}

// firstFailure returns the verdict of the first of a group's own tests that failed, or "".
func (g *grading) firstFailure(group *problem.Grading) tester.Verdict {
	for _, part := range group.Parts {
		if verdict := g.verdicts[part.Test]; verdict != "" && verdict != tester.Accepted {
			return verdict
		}
	}
	return ""
}

func (g *grading) accepts(s problem.Score) bool {
	return s.Verdict == problem.AC && (s.Passed || s.Max > 0 && s.Points == s.Max)
}

func (g *grading) scoreOf(s problem.Score) (score tester.Score) {
	if !g.scoring {
		return score
	}
	if score.Points = &s.Points; s.Max > 0 {
		score.MaxPoints = &s.Max
	}
	return score
}
