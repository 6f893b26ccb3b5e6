package judge

import (
	"context"
	"fmt"
	"maps"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/builtin"
	"github.com/contestarchive/contest-archive/internal/tester/packaged"
	"github.com/contestarchive/contest-archive/store/problemdb"
)

// A problem is kept ready for so long. The builds of its package's programs
// would leave the runner's cache in the end.
const (
	keepFor      = 10 * time.Minute
	mostProblems = 64
)

type problemKey struct {
	slug, pkg, seed string
	timeLimit       problemdb.TimeLimit
}

type readyProblem struct {
	tester.Problem
	made time.Time

	// derive is nil unless the time limit is still to be derived.
	derive   func(ctx context.Context, jobs int) (problem.Limits, error)
	deriving *semaphore.Weighted
	derived  problemdb.TimeLimit
}

// timeLimit derives the time limit once, however many jobs ask. Timing the same
// programs side by side would make them slower.
func (p *readyProblem) timeLimit(ctx context.Context) (problemdb.TimeLimit, error) {
	if err := p.deriving.Acquire(ctx, 1); err != nil {
		return problemdb.TimeLimit{}, err
	}
	defer p.deriving.Release(1)
	if p.derived.Time == 0 {
		limits, err := p.derive(ctx, 1)
		if err != nil {
			return p.derived, err
		}
		p.derived = problemdb.TimeLimit{Time: limits.Time, Basis: limits.TimeBasis}
	}
	return p.derived, nil
}

// problem returns a job's problem. Problems are shared between jobs, because each
// keeps the tests that it has made and the validators that it has built.
func (j *Judge) problem(ctx context.Context, job Job) (*readyProblem, error) {
	key := problemKey{job.Problem, job.Package, string(job.Seed), job.TimeLimit}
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
func (j *Judge) share(key problemKey, fresh *readyProblem) *readyProblem {
	j.mu.Lock()
	defer j.mu.Unlock()
	maps.DeleteFunc(j.ready, func(_ problemKey, p *readyProblem) bool { return time.Since(p.made) > keepFor })
	if p, ok := j.ready[key]; ok {
		return p
	}
	if fresh != nil && len(j.ready) < mostProblems {
		j.ready[key], fresh.made = fresh, time.Now()
	}
	return fresh
}

func (j *Judge) loadPackage(ctx context.Context, job Job) (*readyProblem, error) {
	text, err := problem.ReadFile(ctx, j.files, problem.File{Path: "that describes " + job.Problem, Hash: job.Package})
	if err != nil {
		return nil, err
	}
	pkg, err := problem.Decode(text)
	if err != nil {
		return nil, err
	}
	job.TimeLimit.Apply(&pkg.Limits)
	p, err := packaged.Open(ctx, pkg, j.files, j.runner)
	if err != nil || !pkg.Limits.NeedsTime() {
		return &readyProblem{Problem: p}, err
	}
	return &readyProblem{Problem: p, derive: p.DeriveTimeLimit, deriving: semaphore.NewWeighted(1)}, nil
}

func (j *Judge) load(ctx context.Context, job Job) (*readyProblem, error) {
	if job.Package != "" {
		return j.loadPackage(ctx, job)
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
	return &readyProblem{Problem: builtin.New(p).WithPrivateTests(seed)}, nil
}
