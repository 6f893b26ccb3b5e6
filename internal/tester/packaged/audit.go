package packaged

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/queue/inorder"
	"github.com/contestarchive/contest-archive/internal/tester"
)

// An Audit says whether a package's own programs agree with its tests.
type Audit struct {
	Problem         string     `json:"problem"`
	TimeLimitMS     int64      `json:"time_limit_ms"`
	TimeLimitOrigin string     `json:"time_limit_origin,omitempty"`
	Validators      []AuditRow `json:"input_validators"`
	Programs        []AuditRow `json:"programs"`
}

// An AuditRow is what one of the package's programs did on the tests. For an
// input validator, a test that it rejects has the verdict wrong-answer.
type AuditRow struct {
	Name    string         `json:"name"`
	Verdict tester.Verdict `json:"verdict,omitempty"`
	tester.Score
	Interpreter string          `json:"interpreter,omitempty"`
	Tests       []tester.Result `json:"tests,omitempty"`
	// NotRun says why the program could not be run here.
	NotRun string `json:"not_run,omitempty"`
	// Disagreement says how the results differ from what the package claims.
	Disagreement string `json:"disagreement,omitempty"`
}

// Audit runs the input validators and the jury's programs on the tests, and
// calls done, if set, with each row. The jury's programs are judged as settings
// says; its problem and program are ignored.
func (p *Problem) Audit(ctx context.Context, settings tester.Tester, done func(AuditRow)) (Audit, error) {
	audit := Audit{Problem: p.pkg.Slug, Validators: []AuditRow{}, Programs: []AuditRow{}}
	audit.TimeLimitMS = cmp.Or(settings.TimeLimit, p.pkg.Limits.Time).Milliseconds()
	if settings.TimeLimit == 0 {
		audit.TimeLimitOrigin = p.TimeLimitOrigin()
	}
	jobs := max(settings.Jobs, 1)
	add := func(rows *[]AuditRow, row AuditRow) {
		if *rows = append(*rows, row); done != nil {
			done(row)
		}
	}
	if err := p.buildAll(ctx, jobs, slices.Concat(p.inputValidators, programsOf(p.jury))); err != nil {
		return audit, err
	}
	for _, validator := range p.inputValidators {
		row, err := p.auditValidator(ctx, validator, jobs)
		if err != nil {
			return audit, err
		}
		add(&audit.Validators, row)
	}
	// A program that stops early cannot use several jobs well, so each gets one.
	programs := 1
	if settings.StopEarly {
		programs, settings.Jobs = jobs, 1
	}
	type outcome struct {
		AuditRow
		err error
	}
	err := inorder.Each(programs, p.jury, func(member juryProgram) outcome {
		row, err := p.auditJury(ctx, member.lazyProgram, member.JuryProgram, settings)
		return outcome{row, err}
	}, func(_ int, o outcome) error {
		if o.err == nil {
			add(&audit.Programs, o.AuditRow)
		}
		return o.err
	})
	return audit, err
}

// auditValidator validates every test under the flags of each of its groups.
func (p *Problem) auditValidator(ctx context.Context, l *lazyProgram, jobs int) (AuditRow, error) {
	b, err := l.build(ctx)
	if err != nil || b.Program == nil {
		return notRun(l, b), err
	}
	v := inputValidator{l.name, l.protocol, b.Program, p.validatorLimits()}
	row := AuditRow{Name: l.name, Verdict: tester.Accepted, Tests: make([]tester.Result, len(p.pkg.Tests))}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(jobs)
	for i, test := range p.pkg.Tests {
		result := &row.Tests[i]
		*result = tester.Result{Name: test.Name, Verdict: tester.Accepted, InputBytes: int(test.Input.Size)}
		group.Go(func() (err error) {
			for _, flags := range p.inputFlags(test) {
				if err == nil && result.Message == "" {
					result.Message, err = v.runOn(ctx, flags, p.tests[i].Input)
				}
			}
			if result.Message != "" {
				result.Verdict = tester.WrongAnswer
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return row, err
	}
	if rejected := slices.DeleteFunc(slices.Clone(row.Tests), func(r tester.Result) bool { return r.Verdict == tester.Accepted }); len(rejected) > 0 {
		row.Verdict, row.Disagreement = tester.WrongAnswer, fmt.Sprintf("it rejects %s: %s", nameTests(rejected), rejected[0].Message)
	}
	return row, nil
}

func (p *Problem) auditJury(ctx context.Context, l *lazyProgram, claim problem.JuryProgram, t tester.Tester) (AuditRow, error) {
	b, err := l.build(ctx)
	if err != nil || b.Program == nil {
		row := notRun(l, b)
		if len(claim.Permitted)+len(claim.Required) == 0 && !claim.Partial() {
			row.Disagreement = "" // its folder claims nothing, or that it does not compile
		}
		return row, err
	}
	t.Problem, t.Program, t.ExpectTimeOut = p, b.Program, len(claim.Permitted) == 0 || slices.Contains(claim.Permitted, problem.TLE)
	report, known := p.timed[l]
	if !known || t.TimeLimit != 0 {
		report, err = t.Judge(ctx)
	}
	// The verdict that the package asks for may be on a test that was skipped.
	if err == nil && t.StopEarly && report.Skipped > 0 && forbiddenVerdict(claim, report) == "" && missingVerdict(claim, report) != "" {
		t.StopEarly = false
		report, err = t.Judge(ctx)
	}
	return AuditRow{
		Name: l.name, Verdict: report.Verdict, Score: report.Score, Interpreter: report.Interpreter, Tests: report.Tests,
		Disagreement: cmp.Or(forbiddenVerdict(claim, report), missingVerdict(claim, report), p.wrongPoints(claim, report)),
	}, err
}

// notRun is the row of a program that was not built. A compile error is the
// package's fault, and a missing compiler is not.
func notRun(l *lazyProgram, b built) AuditRow {
	row := AuditRow{Name: l.name, NotRun: b.reason}
	if b.compiler != "" {
		row.Verdict, row.Disagreement = tester.CompileError, b.whyNot()
	}
	return row
}
