package judge

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/plain"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/packaged"
	"github.com/contestarchive/contest-archive/internal/text/charset"
	"github.com/contestarchive/contest-archive/store/huntdb"
)

// huntTime is how long a hunt tries new inputs.
const huntTime = 20 * time.Second

// hunt does what `archive stress` does. What the sender can mend is no error, but the
// verdict [tester.NotRun] with the reason.
func (j *Judge) hunt(parent context.Context, job Job, progress func(Outcome)) (o Outcome, err error) {
	ctx, cancel := context.WithTimeout(parent, explainTime)
	defer cancel()
	notes, err := j.huntInto(ctx, job, &o, progress)
	switch failure, isCompileError := errors.AsType[*program.CompileError](err); {
	case err == nil:
	case isCompileError:
		o.Report = tester.CompileFailure(failure)
	case errs.KindOf(err) == errs.Invalid, errors.As(err, new(*program.UsageError)), errors.Is(err, program.ErrKilled):
		o.Report = tester.Report{Verdict: tester.NotRun, Message: err.Error()}
	case ctx.Err() != nil && parent.Err() == nil:
		o.Report = tester.Report{Verdict: tester.NotRun, Message: "building the programs and trying them on the samples took too long"}
	default:
		return o, err
	}
	// A result for each of thousands of inputs would not fit in a message.
	o.Report.Tests, o.Report.Notes = []tester.Result{}, append(notes, o.Report.Notes...)
	return o, nil
}

func (j *Judge) huntInto(ctx context.Context, job Job, o *Outcome, progress func(Outcome)) (notes []string, err error) {
	p, err := j.openHunt(ctx, *job.Hunt)
	if err != nil {
		return nil, err
	}
	rules, err := p.Rules(ctx)
	if err != nil {
		return nil, err
	}
	o.Rules = rules.String()
	sofar := *o
	progress(sofar)
	if notes, err = p.RuleConflicts(ctx); err != nil {
		return nil, err
	}

	t, source := tester.Tester{Problem: p, ShrinkTime: shrinkTime}, job.Hunt.Program
	t.Program, err = p.Build(ctx, program.Source{Name: source.Name, Files: []program.File{{Name: source.Name, Data: source.Data}}})
	if err != nil {
		return notes, err
	}
	t.OnResult = func(tester.Result) { sofar.Progress.Tested++; progress(sofar) }
	report, failure, err := t.Hunt(ctx, tester.Hunt{Seed: uint64(job.ID()), For: huntTime})
	if o.Report = report; failure == nil {
		o.Report.Message = report.JudgeFailure()
		return notes, err
	}
	sofar.Report.Verdict = report.Verdict
	progress(sofar)
	t.OnResult, t.OnShrink = nil, func(runs, _ int) { sofar.Progress.Runs = runs; progress(sofar) }
	o.Report, err = t.ExplainTrial(ctx, report, *failure)
	return notes, err
}

// openHunt makes the problem that a plain folder with the request's files would be.
func (j *Judge) openHunt(ctx context.Context, r huntdb.Request) (*packaged.Problem, error) {
	files := problem.MemoryFiles{}
	programOf := func(s huntdb.Source, protocol problem.Protocol) problem.Program {
		return problem.Program{Name: s.Name, Files: []problem.File{files.Add(s.Name, s.Data)}, Protocol: protocol}
	}
	p := &problem.Problem{
		Limits: problem.DefaultLimits(nil), Groups: []problem.Group{{Name: "sample"}},
		Jury: []problem.JuryProgram{plain.BruteForce(programOf(r.Reference, problem.ICPC))},
	}
	p.Limits.TimeGiven, p.Limits.ValidationTime = true, 5*p.Limits.Time
	for i, s := range r.Samples {
		name := fmt.Sprint("sample ", i+1)
		p.AddTest(problem.Test{Name: name, Groups: []string{"sample"}, Input: files.Add(name, asLines(s.Input)), Answer: files.Add(name, asLines(s.Output))})
	}
	if r.Rules != nil {
		p.Rules = files.Add("the rules", r.Rules)
	}
	if r.Checker.Data != nil {
		p.OutputValidators = []problem.Program{programOf(r.Checker, problem.Testlib)}
	} else if r.Tolerance != 0 {
		if err := p.SetTolerance(r.Tolerance); err != nil {
			return nil, err
		}
	}
	return packaged.Open(ctx, p, files, j.runner)
}

// asLines undoes what copying from a web page does to a sample.
func asLines(text []byte) []byte {
	lines := strings.ReplaceAll(charset.UnixLines(string(charset.Decode(text))), "\u00a0", " ")
	return []byte(strings.Trim(lines, "\n") + "\n")
}
