package packaged

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/text/wording"
)

// formatVerdicts gives the package format's word for each of our verdicts.
var formatVerdicts = map[tester.Verdict]problem.Verdict{
	tester.Accepted: problem.AC, tester.WrongAnswer: problem.WA, tester.TimeLimit: problem.TLE,
	tester.RunTimeError: problem.RTE, tester.MemoryLimit: problem.RTE, tester.OutputLimit: problem.RTE,
}

// errNotJudged ends the grading at a test whose own result says what broke.
var errNotJudged = errors.New("a test could not be judged")

// Graded reports whether the package says how results become a verdict and points.
func (p *Problem) Graded() bool { return p.pkg.Points != nil }

// Grade gives the points as the package says.
//
// The format accepts a program that earns any points, or even none. Here "accepted"
// means that there is nothing to mend: the program has all the points, or it has some
// and fails no test that counts. Otherwise it gets the verdict of its easiest failing group.
func (p *Problem) Grade(ctx context.Context, result func(string) (tester.Result, error)) (tester.Grade, error) {
	verdicts := map[string]tester.Verdict{}
	scores, err := p.pkg.Points.Grade(func(test string) (problem.Outcome, error) {
		r, err := result(test)
		if verdicts[test] = r.Verdict; r.Verdict == tester.JudgeError {
			err = errNotJudged
		}
		return problem.Outcome{Verdict: formatVerdicts[r.Verdict], Score: r.Score, Multiplier: r.Multiplier}, err
	}, func(flags []string, input string) (string, error) { return p.runGrader(ctx, flags, input) })
	switch {
	case errors.Is(err, errNotJudged):
		return tester.Grade{Verdict: tester.JudgeError}, nil
	case errors.Is(err, problem.ErrGrading):
		return tester.Grade{Verdict: tester.JudgeError, JudgeMessage: wording.Capital(err.Error()) + "."}, nil
	case err != nil:
		return tester.Grade{}, err
	}
	g := grading{scoring: p.pkg.Scoring, verdicts: verdicts, scores: map[string]problem.Score{}}
	for _, score := range scores {
		g.scores[score.Group] = score
	}
	return g.grade(&p.pkg.Points.Root), nil
}

func (p *Problem) runGrader(ctx context.Context, flags []string, input string) (string, error) {
	if p.grader == nil {
		return "", fmt.Errorf("%w: the package has no grader", problem.ErrGrading)
	}
	b, err := p.grader.build(ctx)
	if err != nil {
		return "", err
	}
	if b.Program == nil {
		return "", fmt.Errorf("%w: the grader cannot be run: %s", problem.ErrGrading, b.reason)
	}
	run, err := b.Run(ctx, program.Request{Args: flags, Stdin: strings.NewReader(input), Limits: p.validatorLimits()})
	if err == nil && !run.OK() {
		err = fmt.Errorf("%w: the grader broke: %s", problem.ErrGrading, run.Detail)
	}
	return string(run.Stdout), err
}
