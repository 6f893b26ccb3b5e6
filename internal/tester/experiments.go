package tester

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester/cause"
)

// The experiments in this file suit every problem.

// found adds a cause. One of a kind that is known already takes that one's place, and
// keeps its evidence if it has none of its own.
func (e *explanation) found(c cause.Cause) {
	i := slices.IndexFunc(e.report.Causes, func(known cause.Cause) bool { return known.Kind == c.Kind })
	if i < 0 {
		e.report.Causes = append(e.report.Causes, c)
	} else if c.Line > 0 {
		c.Evidence = cmp.Or(c.Evidence, e.report.Causes[i].Evidence)
		e.report.Causes[i] = c
	}
}

// hasOnly reports whether nothing has been found, but perhaps causes of some kinds.
func (e *explanation) hasOnly(kinds ...string) bool {
	return len(e.report.Mistakes) == 0 && !slices.ContainsFunc(e.report.Causes, func(c cause.Cause) bool { return !slices.Contains(kinds, c.Kind) })
}

func (e *explanation) readTraceback() {
	if c, ok := e.source().ReadTraceback(e.smallest.Run.Stderr); ok && !e.smallest.Verdict.costly() {
		e.found(c)
	}
}

// compareOutputs finds a program whose output does not depend on its input. Any other
// program shows that it does within a test or two.
func (e *explanation) compareOutputs(ctx context.Context) error {
	const enough = 3 // different answers
	if e.smallest.Verdict != WrongAnswer || !e.hasOnly() {
		return nil
	}
	output, answers := e.smallest.Run.Stdout, [][]byte{e.smallest.Answer}
	for _, test := range e.tests() {
		trial, err := e.try(ctx, test)
		if err != nil || !trial.Run.OK() || !bytes.Equal(trial.Run.Stdout, output) {
			return err
		}
		if len(answers) < enough && !slices.ContainsFunc(answers, func(a []byte) bool { return bytes.Equal(a, trial.Answer) }) {
			answers = append(answers, trial.Answer)
		}
	}
	switch {
	case len(bytes.TrimSpace(output)) == 0:
		e.found(cause.Cause{Kind: cause.SameOutput, Habit: "prints nothing",
			Message: "It prints nothing, whatever the input. If it opens a file such as input.txt or output.txt, " +
				"make it read standard input and print to standard output."})
	case len(answers) == enough:
		e.found(cause.Cause{Kind: cause.SameOutput, Habit: "prints the same for every input",
			Message: "It prints the same output for every test. If it opens a file such as input.txt, make it read standard input."})
	}
	return nil
}

// compareAnswers looks for a rule that turns the wrong answers into the right ones.
func (e *explanation) compareAnswers() {
	if e.smallest.Verdict != WrongAnswer || !e.hasOnly() {
		return
	}
	wrongs := []cause.Wrong{wrongOf(e.smallest)}
	for _, trial := range e.evidence.with(WrongAnswer) {
		if !bytes.Equal(trial.Input, e.smallest.Input) {
			wrongs = append(wrongs, wrongOf(trial))
		}
	}
	if c, ok := e.source().FindPrompt(wrongs, len(e.evidence.with(Accepted)) > 0); ok {
		e.found(c)
	} else if c, ok := cause.CompareNumbers(wrongs); ok {
		e.found(c)
	}
}

func wrongOf(t Trial) cause.Wrong {
	return cause.Wrong{Input: string(t.Input), Expected: string(t.Answer), Given: string(t.Run.Stdout)}
}

// tryVariants builds the program with another modulus or with wider types. A variant counts
// if it mends both the smallest failure and the first.
func (e *explanation) tryVariants(ctx context.Context) error {
	if e.ShrinkTime <= 0 || e.smallest.Verdict != WrongAnswer || !e.hasOnly(cause.Modulus) {
		return nil
	}
	for _, variant := range e.source().Variants(wrongOf(e.smallest)) {
		changed := e.Tester
		var err error
		changed.Program, err = e.Program.Edit(ctx, e.source().Name, variant.Text)
		if errors.As(err, new(*program.CompileError)) {
			continue
		} else if err != nil {
			return err
		}
		trial, err := changed.run(ctx, e.smallest.Test)
		if err == nil && trial.Verdict == Accepted {
			trial, err = changed.run(ctx, e.first.Test)
		}
		if err != nil {
			return err
		} else if trial.Verdict == Accepted {
			e.report.Causes = []cause.Cause{variant.Cause}
			break
		}
	}
	return nil
}

// buildAhead fills the cache with the builds for the sanitizers and for coverage while the
// input is being shrunk, if there is a job to spare. Their users meet any error again.
func (e *explanation) buildAhead(ctx context.Context) {
	if e.ShrinkTime > 0 && e.jobs() > 1 && e.smallest.Exchange == nil {
		t := e.Tester
		e.building.Go(func() {
			_, _ = t.Program.WithSanitizers(ctx)
			_, _, _ = t.covered(ctx)
		})
	}
}

// sanitize runs the smallest input under the sanitizers, if the language has them. An overflow
// may be meant, as in a hash, so after one it also runs the nearest input that passes.
func (e *explanation) sanitize(ctx context.Context) error {
	if e.ShrinkTime <= 0 || e.slow {
		return nil
	}
	sanitized, err := e.Program.WithSanitizers(ctx)
	if sanitized == nil {
		return err
	}
	limits := e.Limits()
	if e.smallest.Verdict == TimeLimit {
		// The run is unlikely to end, and a fault that starts an endless loop comes early.
		limits.CPU /= 20
	}
	faultOn := func(input []byte) (cause.Fault, bool, error) {
		run, err := sanitized.Run(ctx, program.Request{Stdin: bytes.NewReader(input), Limits: limits})
		fault, ok := e.source().ReadFault(run.Stderr)
		return fault, ok && !run.OK(), err
	}
	fault, ok, err := faultOn(e.smallest.Input)
	if !ok {
		return err
	}
	harmless := false
	if e.near != nil && fault.IsOverflow() {
		other, ok, otherErr := faultOn(e.near.Input)
		harmless, err = ok && other.Line == fault.Line, otherErr
	}
	for _, c := range e.source().Explain(fault, harmless) {
		e.found(c)
	}
	return err
}
