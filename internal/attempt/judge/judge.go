package judge

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

const (
	// A student waits for the explanation, and others wait behind it.
	shrinkTime  = 30 * time.Second
	suggestTime = 30 * time.Second
	explainTime = 2 * time.Minute

	// mostMessages is how many failed tests keep their message. The report must fit
	// in one message of a queue.
	mostMessages = 100
)

// A Judge runs attempts. It is safe for concurrent use.
type Judge struct {
	runner  *program.Runner
	builtIn puzzle.Problems
	files   problem.Opener

	mu    sync.Mutex
	ready map[problemKey]*readyProblem
}

// New returns a judge that builds and runs every program, the packages' too, with
// one runner. It reads the files of packages by their hashes.
func New(runner *program.Runner, builtIn puzzle.Problems, files problem.Opener) *Judge {
	return &Judge{runner: runner, builtIn: builtIn, files: files, ready: map[problemKey]*readyProblem{}}
}

// Work is a [Work].
func (j *Judge) Work(ctx context.Context, job Job, progress func(Outcome)) (Outcome, error) {
	if job.Hunt != nil {
		return j.hunt(ctx, job, progress)
	}
	o, err := j.work(ctx, job, progress)
	if errors.Is(err, program.ErrKilled) && job.Explain == nil {
		return Outcome{Version: o.Version, Killed: true}, nil
	}
	return o, err
}

func (j *Judge) work(ctx context.Context, job Job, progress func(Outcome)) (o Outcome, err error) {
	p, err := j.problem(ctx, job)
	if err != nil {
		return o, err
	}
	o.Version = job.Version
	if p.derive != nil && job.Explain == nil {
		progress(Outcome{Progress: attemptdb.Progress{Timing: true}})
		o.TimeLimit, err = p.timeLimit(ctx)
		return o, err
	}
	t := tester.Tester{Problem: p.Problem, StopEarly: true, KeepSecrets: !job.TestsOpen, ShrinkTime: shrinkTime}
	t.Program, err = tester.Build(ctx, j.runner, t.Problem, program.Source{Name: job.Name, Files: []program.File{{Name: job.Name, Data: job.Source}}})
	if failure, ok := errors.AsType[*program.CompileError](err); ok && job.Explain == nil {
		o.Report = tester.CompileFailure(failure)
		return o, nil
	}
	if err != nil {
		return o, err
	}

	if job.Suggest {
		timed, cancel := context.WithTimeout(ctx, explainTime)
		defer cancel()
		o.Report, err = t.Suggest(timed, *job.Explain, suggestTime)
		o.Report.Smallest = nil // the server has it
		return o, cmp.Or(ctx.Err(), err)
	}
	if job.Explain != nil {
		ctx, cancel := context.WithTimeout(ctx, explainTime)
		defer cancel()
		t.OnShrink = func(runs, _ int) { progress(Outcome{Progress: attemptdb.Progress{Runs: runs}}) }
		o.Report, err = t.Explain(ctx, *job.Explain)
		o.Report.Tests = nil // the server has them
		return o, err
	}
	sofar := attemptdb.Progress{Tests: len(t.Problem.Tests())}
	progress(Outcome{Progress: sofar})
	t.OnResult = func(tester.Result) {
		sofar.Tested++
		progress(Outcome{Progress: sofar})
	}
	o.Report, err = t.Judge(ctx)
	number(o.Report.Tests, t.Problem.Tests())
	dropLateMessages(o.Report.Tests)
	return o, err
}

// number gives each result its test's place, which is all that a student learns of a secret one.
func number(results []tester.Result, tests []tester.Test) {
	places := make(map[string]int, len(tests))
	for i, test := range tests {
		places[test.Name] = i + 1
	}
	for i := range results {
		results[i].Number = places[results[i].Name]
	}
}

func dropLateMessages(tests []tester.Result) {
	messages := 0
	for i := range tests {
		if tests[i].FullMessage() == "" {
			continue
		}
		if messages++; messages > mostMessages {
			tests[i].Message, tests[i].JudgeMessage = "", ""
		}
	}
}
