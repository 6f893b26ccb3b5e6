package tester

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/queue/inorder"
)

// Judge runs the program on the problem's tests.
//
// It goes on after a wrong answer or a crash, so that the smallest failing test is
// known. After a run that passed the limit on time or memory it skips the rest of
// that test's groups, unless the points need them. EveryTest and StopEarly change
// what is skipped, but not the verdict or the points. Nor does the number of jobs.
//
// A program that fails under one of its language's interpreters may be judged again
// under the next. The report names the one that counted.
func (t Tester) Judge(ctx context.Context) (Report, error) {
	if len(t.Program.Alternatives()) > 0 {
		return t.judgeWithBestInterpreter(ctx)
	}
	r, err := t.judge(ctx)
	slow := func(result Result) bool { return result.Verdict == TimeLimit && result.CPUMS >= r.TimeLimitMS } // and not just waiting
	if faster := t.Program.MissingRuntime(); faster != "" && slices.ContainsFunc(r.Tests, slow) {
		r.note(fmt.Sprintf("%s is not installed here, and that may be the cause of the time-out: contests set their limits for it.", faster))
	}
	return r, err
}

func (t Tester) judge(ctx context.Context) (Report, error) {
	j := &judging{Tester: t, report: t.newReport(), results: map[string]Result{}}
	tests := t.tests()
	if len(tests) == 0 {
		return j.report, errs.Errorf(errs.Invalid, "the problem has no tests")
	}
	grader, graded := t.Problem.(Grader)
	graded = graded && t.Tests == nil && grader.Graded()
	if !graded || !t.StopEarly {
		if err := j.sweep(ctx, tests); err != nil {
			return j.report, err
		}
	}
	if graded {
		return j.grade(ctx, grader, tests)
	}
	for _, test := range tests {
		if _, ran := j.results[test.Name]; !ran {
			j.report.Skipped++
			j.report.skipGroups(test.Groups)
		}
	}
	return j.report, nil
}

// A judging is one call of [Tester.Judge].
type judging struct {
	Tester
	report  Report
	results map[string]Result // by the test's name
	stopped sync.Map          // the groups whose other tests are skipped
}

// sweep runs the tests in order, several at a time.
func (j *judging) sweep(ctx context.Context, tests []Test) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	type outcome struct {
		Trial
		err error
	}
	run := func(test Test) outcome {
		if j.skips(test) {
			return outcome{}
		}
		trial, err := j.fairly(ctx, test, j.run)
		trial.Run.Stdout = nil // the outcome may wait long for a slower one
		return outcome{trial, err}
	}
	record := func(test Test, o outcome) error {
		switch {
		case j.skips(test):
			return nil
		case o.err != nil:
			cancel()
			return o.err
		case j.StopEarly && o.Verdict != Accepted:
			cancel()
			fallthrough
		case o.Verdict.costly() && !j.EveryTest:
			for _, group := range j.groupsOf(test) {
				j.stopped.Store(group, true)
			}
		}
		j.record(o.Trial)
		return nil
	}
	// The first test runs alone, or a program that always takes too much memory would
	// take it once for each job.
	if err := record(tests[0], run(tests[0])); err != nil {
		return err
	}
	rest := tests[1:]
	return inorder.Each(j.jobs(), rest, run, func(i int, o outcome) error { return record(rest[i], o) })
}

func (j *judging) skips(test Test) bool {
	return !slices.ContainsFunc(j.groupsOf(test), func(group string) bool {
		_, ok := j.stopped.Load(group)
		return !ok
	})
}

// groupsOf returns the groups that a test's failure stops. The one without a name has
// the tests that are in no other, and with StopEarly all of them.
func (j *judging) groupsOf(test Test) []string {
	if len(test.Groups) == 0 || j.StopEarly {
		return []string{""}
	}
	return test.Groups
}

func (j *judging) record(trial Trial) {
	result := j.report.add(trial)
	if j.results[result.Name] = result; j.OnResult != nil {
		j.OnResult(result)
	}
}

// grade runs whatever else the grader asks for, and completes the report.
func (j *judging) grade(ctx context.Context, grader Grader, tests []Test) (Report, error) {
	place := make(map[string]int, len(tests))
	for i, test := range tests {
		place[test.Name] = i
	}
	grade, err := grader.Grade(ctx, func(name string) (Result, error) {
		i, ok := place[name]
		if !ok {
			return Result{}, fmt.Errorf("the problem has no test %s", name)
		}
		if _, ran := j.results[name]; !ran {
			trial, err := j.fairly(ctx, tests[i], j.run)
			if err != nil {
				return Result{}, err
			}
			j.record(trial)
		}
		return j.results[name], nil
	})
	r := j.report
	slices.SortFunc(r.Tests, func(a, b Result) int { return place[a.Name] - place[b.Name] })
	r.Skipped = len(tests) - len(r.Tests)
	r.Verdict, r.Score, r.JudgeMessage, r.Groups, r.EasiestGroup = grade.Verdict, grade.Score, grade.JudgeMessage, grade.Groups, grade.EasiestGroup
	r.note(grade.Note)
	return r, err
}

// skipGroups keeps groups that have a skipped test from being called accepted.
func (r *Report) skipGroups(names []string) {
	for _, name := range names {
		if i := slices.IndexFunc(r.Groups, func(g Group) bool { return g.Name == name }); i < 0 {
			r.Groups = append(r.Groups, Group{Name: name, Verdict: NotRun})
		} else if r.Groups[i].Verdict == Accepted {
			r.Groups[i].Verdict = NotRun
		}
	}
}

func (t Tester) newReport() Report {
	limits := t.Limits()
	r := Report{Verdict: Accepted, Tests: []Result{}, Interpreter: t.Program.Runtime(), TimeLimitMS: limits.CPU.Milliseconds(), MemoryLimitKB: limits.Memory >> 10}
	if timed, ok := t.Problem.(Timed); ok && t.TimeLimit == 0 {
		r.TimeLimitOrigin = timed.TimeLimitOrigin()
	}
	return r
}
