package tester

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/contestarchive/contest-archive/internal/program"
)

// The experiments in this file suit every problem.

func (e *explanation) found(c Cause) { e.report.Causes = append(e.report.Causes, c) }

// trySmallestTest finds out whether a time-out depends on the input at all. If it does
// not, shrinking starts from the smallest test, and is spared many slow runs. A public
// failure is never swapped for a secret one, which a student might not be shown.
func (e *explanation) trySmallestTest(ctx context.Context) error {
	if e.smallest.Verdict != TimeLimit || e.smallest.Exchange != nil {
		return nil
	}
	trial, least := e.smallest, int64(len(e.smallest.Input))
	var smaller *Test
	for _, test := range e.tests() {
		if size := test.Input.Size(); size < least {
			smaller, least = &test, size
		}
	}
	if smaller != nil {
		var err error
		if trial, err = e.try(ctx, *smaller); err != nil || trial.Verdict != TimeLimit {
			return err
		}
	}
	if secret, err := e.secrets.has(ctx, trial.Input); err != nil {
		return err
	} else if e.smallest.Test.Secret || !trial.Test.Secret && !secret {
		e.smallest = trial
	}
	e.found(Cause{Kind: "always-slow", Message: "It runs out of time even on the smallest test. Look for slow work at the start, " +
		"a loop that never ends, or one that waits for more input after the last line."})
	return nil
}

// compareOutputs finds a program whose output does not depend on its input. Any other
// program shows that it does within a test or two.
func (e *explanation) compareOutputs(ctx context.Context) error {
	const enough = 3 // different answers
	if e.smallest.Verdict != WrongAnswer || e.smallest.Exchange != nil {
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
		e.found(Cause{Kind: "same-output", Message: "It prints nothing, whatever the input. If it opens a file such as input.txt or output.txt, " +
			"make it read standard input and print to standard output."})
	case len(answers) == enough:
		e.found(Cause{Kind: "same-output", Message: "It prints the same output for every test. If it opens a file such as input.txt, " +
			"make it read standard input."})
	}
	return nil
}

// buildForSanitizers fills the cache with that build while the input is being shrunk, if
// there is a job to spare. The run that comes with it is stopped at once.
func (e *explanation) buildForSanitizers(ctx context.Context) {
	if e.ShrinkTime > 0 && e.jobs() > 1 && e.smallest.Exchange == nil {
		request := program.Request{Stdin: bytes.NewReader(e.smallest.Input), Limits: program.Limits{CPU: time.Millisecond, Wall: time.Millisecond}}
		e.building.Go(func() { _, _ = e.Program.Sanitize(ctx, request) }) // sanitize meets any error again
	}
}

// sanitize runs the smallest input under the sanitizers, if the language has them.
func (e *explanation) sanitize(ctx context.Context) error {
	e.building.Wait()
	if e.ShrinkTime <= 0 || e.smallest.Exchange != nil { // then the input is the validator's
		return nil
	}
	limits := e.Limits()
	if e.smallest.Verdict == TimeLimit {
		// The run is unlikely to end, and a fault that starts an endless loop comes early.
		limits.CPU, limits.Wall = limits.CPU/4, limits.CPU/4
	}
	fault, err := e.Program.Sanitize(ctx, program.Request{Stdin: bytes.NewReader(e.smallest.Input), Limits: limits})
	if fault == nil {
		return err
	}
	cause := Cause{Kind: "sanitizer", Message: fmt.Sprintf("On this input the compiler's sanitizers report: %s.", fault.Message)}
	if fault.File != "" {
		cause.Detail = fmt.Sprintf("%s:%d: %s", fault.File, fault.Line, strings.TrimSpace(fault.Code))
	}
	e.found(cause)
	return nil
}
