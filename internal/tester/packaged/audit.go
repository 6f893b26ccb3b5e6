package packaged

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
	"golang.org/x/sync/errgroup"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/tester"
)

// An Audit says whether a package's own programs agree with its tests.
type Audit struct {
	Problem    string     `json:"problem"`
	Validators []AuditRow `json:"input_validators"`
	Programs   []AuditRow `json:"programs"`
}

// An AuditRow is what one of the package's programs did on the tests. For an
// input validator, a test that it rejects has the verdict wrong-answer.
type AuditRow struct {
	Name    string          `json:"name"`
	Verdict tester.Verdict  `json:"verdict,omitempty"`
	Tests   []tester.Result `json:"tests,omitempty"`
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
	jobs := max(settings.Jobs, 1)
	add := func(rows *[]AuditRow, row AuditRow) {
		if *rows = append(*rows, row); done != nil {
			done(row)
		}
	}
	// Everything is built first, so that no compiler competes with a timed run.
	builds, buildCtx := errgroup.WithContext(ctx)
	builds.SetLimit(jobs)
	for _, l := range slices.Concat(p.outputValidators, p.inputValidators, p.jury) {
		builds.Go(func() error { _, err := l.build(buildCtx); return err })
	}
	if err := builds.Wait(); err != nil {
		return audit, err
	}
	for _, validator := range p.inputValidators {
		row, err := p.auditValidator(ctx, validator, jobs)
		if err != nil {
			return audit, err
		}
		add(&audit.Validators, row)
	}
	for i, member := range p.pkg.Jury {
		row, err := p.auditJury(ctx, p.jury[i], member, settings)
		if err != nil {
			return audit, err
		}
		add(&audit.Programs, row)
	}
	return audit, nil
}

// auditValidator validates every test under the flags of each of its groups.
func (p *Problem) auditValidator(ctx context.Context, l *lazyProgram, jobs int) (AuditRow, error) {
	b, err := l.build(ctx)
	if err != nil || b.Program == nil {
		return notRun(l, b), err
	}
	v := inputValidator{l.name, b.Program, p.validatorLimits()}
	row := AuditRow{Name: l.name, Verdict: tester.Accepted, Tests: make([]tester.Result, len(p.pkg.Tests))}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(jobs)
	for i, test := range p.pkg.Tests {
		result := &row.Tests[i]
		*result = tester.Result{Name: test.Name, Verdict: tester.Accepted, InputBytes: int(test.Input.Size)}
		group.Go(func() error {
			input, err := problem.ReadFile(ctx, p.files, test.Input)
			for _, flags := range p.inputFlags(test) {
				if err == nil && result.Message == "" {
					result.Message, err = v.run(ctx, flags, input)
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
		if len(claim.Permitted)+len(claim.Required) == 0 {
			row.Disagreement = "" // its folder claims nothing, or that it does not compile
		}
		return row, err
	}
	t.Problem, t.Program, t.ExpectTimeOut = p, b.Program, !claim.Accepted()
	report, err := t.Judge(ctx)
	return AuditRow{Name: l.name, Verdict: report.Verdict, Tests: report.Tests, Disagreement: disagreement(claim, report.Tests)}, err
}

// notRun is the row of a program that was not built. A compile error is the
// package's fault, and a missing compiler is not.
func notRun(l *lazyProgram, b built) AuditRow {
	row := AuditRow{Name: l.name, NotRun: b.reason}
	if b.compiler != "" {
		lines := strings.Split(b.compiler, "\n")
		first := max(0, slices.IndexFunc(lines, func(line string) bool { return strings.Contains(strings.ToLower(line), "error") }))
		row.Verdict, row.Disagreement = tester.CompileError, b.reason+": "+excerpt(lines[first])
	}
	return row
}

// formatVerdicts gives the package format's word for each of our verdicts.
var formatVerdicts = map[tester.Verdict]problem.Verdict{
	tester.Accepted: problem.AC, tester.WrongAnswer: problem.WA, tester.TimeLimit: problem.TLE,
	tester.RunTimeError: problem.RTE, tester.MemoryLimit: problem.RTE, tester.OutputLimit: problem.RTE,
}

// disagreement says how a program's results break its folder's claim, if they do.
func disagreement(claim problem.JuryProgram, results []tester.Result) string {
	forbidden := slices.DeleteFunc(slices.Clone(results), func(r tester.Result) bool {
		return r.Verdict != tester.JudgeError && (len(claim.Permitted) == 0 || slices.Contains(claim.Permitted, formatVerdicts[r.Verdict]))
	})
	if len(forbidden) > 0 {
		first := forbidden[0]
		alike := slices.DeleteFunc(forbidden, func(r tester.Result) bool { return r.Verdict != first.Verdict })
		return fmt.Sprintf("%s on %s. %s", first.Verdict.Words(), nameTests(alike), excerpt(first.Message))
	}
	if len(claim.Required) == 0 || slices.ContainsFunc(results, func(r tester.Result) bool { return slices.Contains(claim.Required, formatVerdicts[r.Verdict]) }) {
		return ""
	}
	required := make([]string, len(claim.Required))
	for i, verdict := range claim.Required {
		required[i] = string(verdict)
	}
	return fmt.Sprintf("its folder asks for %s, and no test gives that", english.OxfordWordSeries(required, "or"))
}

// nameTests names the first of some tests, and counts the others.
func nameTests(results []tester.Result) string {
	if len(results) == 1 {
		return results[0].Name
	}
	return fmt.Sprintf("%s and %d more", results[0].Name, len(results)-1)
}
