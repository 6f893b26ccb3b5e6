package judge

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"sync"
	"time"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/builtin"
	"github.com/contestarchive/contest-archive/internal/tester/packaged"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

const (
	// A student waits for the explanation, and others wait behind it.
	shrinkTime  = 30 * time.Second
	explainTime = 2 * time.Minute

	// mostMessages is how many failed tests keep their message. The report must fit
	// in one message of a queue.
	mostMessages = 100

	// A problem is kept ready for so long. The builds of its package's programs
	// would leave the runner's cache in the end.
	keepFor      = 10 * time.Minute
	mostProblems = 64
)

// A Judge runs attempts. It is safe for concurrent use.
type Judge struct {
	runner  *program.Runner
	builtIn puzzle.Problems
	files   problem.Opener

	mu    sync.Mutex
	ready map[problemKey]readyProblem
}

type problemKey struct{ slug, pkg, seed string }

type readyProblem struct {
	tester.Problem
	made time.Time
}

// New returns a judge that builds and runs every program, the packages' too, with
// one runner. It reads the files of packages by their hashes.
func New(runner *program.Runner, builtIn puzzle.Problems, files problem.Opener) *Judge {
	return &Judge{runner: runner, builtIn: builtIn, files: files, ready: map[problemKey]readyProblem{}}
}

// Work is a [Work].
func (j *Judge) Work(ctx context.Context, job Job, progress func(Outcome)) (Outcome, error) {
	o, err := j.work(ctx, job, progress)
	if errors.Is(err, program.ErrKilled) && job.Explain == nil {
		return Outcome{Version: o.Version, Killed: true}, nil
	}
	return o, err
}

func (j *Judge) work(ctx context.Context, job Job, progress func(Outcome)) (o Outcome, err error) {
	t := tester.Tester{ShrinkTime: shrinkTime}
	if t.Problem, err = j.problem(ctx, job); err != nil {
		return o, err
	}
	o.Version = job.Version
	t.Program, err = tester.Build(ctx, j.runner, t.Problem, program.Source{Name: job.Name, Files: []program.File{{Name: job.Name, Data: job.Source}}})
	if failure, ok := errors.AsType[*program.CompileError](err); ok && job.Explain == nil {
		o.Report = tester.CompileFailure(failure)
		return o, nil
	}
	if err != nil {
		return o, err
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
	dropLateMessages(o.Report.Tests)
	return o, err
}

func dropLateMessages(tests []tester.Result) {
	messages := 0
	for i := range tests {
		if tests[i].Message == "" {
			continue
		}
		if messages++; messages > mostMessages {
			tests[i].Message = ""
		}
	}
}

// problem returns a job's problem. Problems are shared between jobs, because each
// keeps the tests that it has made and the validators that it has built.
func (j *Judge) problem(ctx context.Context, job Job) (tester.Problem, error) {
	key := problemKey{job.Problem, job.Package, string(job.Seed)}
	if p := j.share(key, nil); p != nil {
		return p, nil
	}
	p, err := j.load(ctx, job)
	if err != nil {
		return nil, err
	}
	return j.share(key, p), nil
}

// share returns the problem that is ready under a key, or else keeps and returns fresh.
func (j *Judge) share(key problemKey, fresh tester.Problem) tester.Problem {
	j.mu.Lock()
	defer j.mu.Unlock()
	maps.DeleteFunc(j.ready, func(_ problemKey, p readyProblem) bool { return time.Since(p.made) > keepFor })
	if p, ok := j.ready[key]; ok {
		return p.Problem
	}
	if fresh != nil && len(j.ready) < mostProblems {
		j.ready[key] = readyProblem{fresh, time.Now()}
	}
	return fresh
}

func (j *Judge) load(ctx context.Context, job Job) (tester.Problem, error) {
	if job.Package != "" {
		text, err := problem.ReadFile(ctx, j.files, problem.File{Path: "that describes " + job.Problem, Hash: job.Package})
		if err != nil {
			return nil, err
		}
		pkg, err := problem.Decode(text)
		if err != nil {
			return nil, err
		}
		return packaged.Open(ctx, pkg, j.files, j.runner)
	}
	p, err := j.builtIn.Find(job.Problem)
	if err != nil {
		return nil, err
	}
	if version := p.Describe().Version; version != job.Version {
		return nil, fmt.Errorf("this judge has version %d of %s, not %d: the server and its workers must run the same release", version, job.Problem, job.Version)
	}
	var seed [32]byte
	copy(seed[:], job.Seed)
	return builtin.New(p).WithPrivateTests(seed), nil
}
