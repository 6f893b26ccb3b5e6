package builtin

import (
	"context"
	"errors"
	"slices"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Diagnose compares the answers case by case, and looks for a known mistake. If there
// is none, it looks for a cause by experiment.
func (p Problem) Diagnose(ctx context.Context, failure tester.Trial, earlier []tester.Trial, try tester.Try) (d tester.Diagnosis, err error) {
	cases, ok := p.casesOf(failure)
	if !ok {
		return d, nil
	}
	if comparison := answer.Check(p.puzzle, cases, answer.Expected(cases), failure.Run.Stdout); !comparison.Accepted {
		// Its diagnosis rests on this output alone, which is not enough here.
		comparison.Diagnosis, comparison.Isolated = nil, nil
		d.Comparison = &comparison
	}

	switch {
	case failure.Verdict == tester.TimeLimit && len(cases) == 1:
		d.Causes, err = p.tooSmall(ctx, cases, failure, earlier, try)
	case failure.Verdict == tester.WrongAnswer || failure.Verdict == tester.RunTimeError:
		if d.Mistakes, err = p.knownMistakes(ctx, failure, earlier, try); err != nil || len(d.Mistakes) > 0 {
			break
		}
		if len(cases) > 1 {
			d.Causes, err = carriedState(ctx, cases, failure, try)
		} else {
			d.Causes, err = p.tooSmall(ctx, cases, failure, earlier, try)
		}
	}
	if errors.Is(err, ctx.Err()) {
		err = nil
	}
	return d, err
}

// casesOf is not ok for a test from someone's folder that we read or answer differently.
func (p Problem) casesOf(trial tester.Trial) (cases []puzzle.Case, ok bool) {
	cases, err := puzzle.Parse(p.puzzle, puzzle.NewReader(trial.Input))
	return cases, err == nil && answer.Accepted(answer.Expected(cases), trial.Answer)
}

// knownMistakes returns the mistakes that match the program on every input that it has
// run, and on inputs that are run here to refute them: the one on which the known
// mistakes show, the whole suite, and one that tells the last suspects apart.
func (p Problem) knownMistakes(ctx context.Context, failure tester.Trial, earlier []tester.Trial, try tester.Try) ([]answer.Suspect, error) {
	failed, _ := p.evidence(failure)
	d := answer.Diagnose(p.puzzle, failed, nil)
	var others []answer.Trial
	seen := map[string]bool{string(failure.Input) + string(failure.Run.Stdout): true}
	weigh := func(trials []tester.Trial) {
		for _, trial := range trials {
			key := string(trial.Input) + string(trial.Run.Stdout)
			if evidence, ok := p.evidence(trial); ok && !seen[key] {
				others, seen[key] = append(others, evidence), true
			}
		}
		d = answer.Diagnose(p.puzzle, failed, others)
	}
	if d != nil {
		weigh(earlier)
	}

	for _, probes := range []func() []tester.Test{
		func() []tester.Test { return p.killerTests(failure.Verdict) },
		p.Tests,
		func() []tester.Test { return p.tellApart(d) },
	} {
		if d == nil {
			return nil, nil
		}
		var trials []tester.Trial
		for _, test := range probes() {
			trial, err := try(ctx, test)
			if err != nil {
				return nil, err
			}
			trials = append(trials, trial)
			if trial.Verdict == tester.TimeLimit {
				break // the larger tests would take as long, and say as little
			}
		}
		weigh(trials)
	}
	if d == nil {
		return nil, nil
	}
	return d.Suspects, nil
}

// evidence is not ok for a run that a limit cut short, which says nothing of answers.
func (p Problem) evidence(trial tester.Trial) (answer.Trial, bool) {
	cases, ok := p.casesOf(trial)
	crashed := trial.Verdict == tester.RunTimeError
	return answer.Trial{Cases: cases, Output: trial.Run.Stdout, Crashed: crashed}, ok && (crashed || trial.Run.OK())
}

func (p Problem) killerTests(verdict tester.Verdict) (tests []tester.Test) {
	killer := answer.Killer(p.puzzle)
	perTest := max(len(killer), 1)
	if verdict == tester.RunTimeError {
		perTest = 1 // a crash hides the other cases of its input
	}
	for cases := range slices.Chunk(killer, perTest) {
		tests = append(tests, testOf(cases))
	}
	return tests
}

func (p Problem) tellApart(d *answer.Diagnosis) []tester.Test {
	if cases, err := p.read([]byte(d.TellApart)); err == nil {
		return []tester.Test{testOf(cases)}
	}
	return nil
}
