package packaged

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"slices"
	"time"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/tester"
)

// generousTime is the limit on a jury program that is timed, or that makes a test.
const generousTime = time.Minute

// TimeLimitOrigin says where the time limit came from, if the package states none.
func (p *Problem) TimeLimitOrigin() string { return p.pkg.Limits.TimeOrigin() }

// needsTimeLimit reports whether the time limit is still to be derived from the jury's programs.
func (p *Problem) needsTimeLimit() bool {
	return p.pkg.Limits.NeedsTime() && len(p.tests) > 0 && slices.ContainsFunc(p.pkg.Jury, problem.JuryProgram.BoundsTime)
}

// DeriveTimeLimit times the jury's programs on this machine, and returns the limits
// with the time that the format derives from the slowest run. A program that does not
// work here is left out. If none works the time stays, and its origin says why.
//
// The origin is for students too, so it names no program: a name may give the method away.
func (p *Problem) DeriveTimeLimit(ctx context.Context, jobs int) (problem.Limits, error) {
	limits, _, err := p.timeJury(ctx, jobs, false)
	return limits, err
}

// timeJury also returns the reports of the programs that the limit leaves room for.
func (p *Problem) timeJury(ctx context.Context, jobs int, named bool) (problem.Limits, map[*lazyProgram]tester.Report, error) {
	limits, reports := p.pkg.Limits, map[*lazyProgram]tester.Report{}
	limits.TimeBasis = "assumed, since the problem states none and has no accepted program that works here"
	timed := slices.DeleteFunc(slices.Clone(p.jury), func(member juryProgram) bool { return !member.BoundsTime() })
	if err := p.buildAll(ctx, jobs, programsOf(timed)); err != nil {
		return limits, nil, err
	}
	slowest := time.Duration(-1)
	for _, member := range timed {
		b, err := member.build(ctx)
		if err != nil {
			return limits, nil, err
		} else if b.Program == nil {
			continue
		}
		report, err := tester.Tester{Problem: p, Program: b.Program, Jobs: jobs, TimeLimit: generousTime, ExpectTimeOut: true}.Judge(ctx)
		if err != nil {
			return limits, nil, err
		}
		timedOut := slices.ContainsFunc(report.Tests, func(r tester.Result) bool { return r.Verdict == tester.TimeLimit })
		if timedOut || report.Skipped > 0 || member.Accepted() && report.Verdict != tester.Accepted {
			continue
		}
		reports[member.lazyProgram] = report
		if took := time.Duration(longestRun(report.Tests)) * time.Millisecond; took > slowest {
			name := "the slowest accepted program"
			if named {
				name = member.name
			}
			slowest, limits = took, p.pkg.Limits.Derive(took, name)
		}
	}
	return limits, reports, nil
}

func longestRun(results []tester.Result) (ms int64) {
	for _, result := range results {
		ms = max(ms, result.CPUMS)
	}
	return ms
}

// SettleTimeLimit gives a problem that needs it the derived time limit, and must be called
// before the problem is shared. The limit is kept in the cache, so that it is the same the
// next time. If it is not there, SettleTimeLimit calls starting, and derives it.
func (p *Problem) SettleTimeLimit(ctx context.Context, jobs int, starting func()) error {
	if !p.needsTimeLimit() {
		return nil
	}
	const name = "limits.json"
	var limits problem.Limits
	if text, err := os.ReadFile(p.cache.path(name)); err == nil && json.Unmarshal(text, &limits) == nil {
		p.pkg.Limits = limits
		return nil
	}
	starting()
	limits, reports, err := p.timeJury(ctx, jobs, true)
	if err != nil {
		return err
	}
	if p.pkg.Limits, p.timed = limits, reports; len(reports) == 0 {
		return nil // a compiler may be installed by the next time
	}
	return p.cache.write(name, func(w io.Writer) error { return json.NewEncoder(w).Encode(limits) })
}
