package attempt

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/contestarchive/contest-archive/internal/tester"
)

const (
	withheldNote = "The failing input comes from a secret test, so only an admin can see it."
	// flushNote follows from the verdict alone, so it tells nothing of the test.
	flushNote = "On an interactive problem, a time-out can also mean that both sides wait. Flush the output before each read."
)

// An allowance is what a student may see of a report. It copies the fields that it
// names and no others, so a new field is hidden until it is added here.
//
// A program reads the secret test, and can put it in anything that it controls: its
// output, its exit status, its time, its memory. So a secret test gives only its
// number, its groups' numbers and its verdict.
type allowance struct {
	open  bool // the problem's tests are open to everyone
	held  bool // an assignment holds back all but what the samples show
	edits bool // no assignment forbids suggested edits
}

func (al allowance) report(r tester.Report) tester.Report {
	groups := al.groupNames(r)
	shown := tester.Report{
		Verdict: r.Verdict, Score: r.Score, Interpreter: r.Interpreter, Skipped: r.Skipped, EasiestGroup: groups[r.EasiestGroup],
		TimeLimitMS: r.TimeLimitMS, TimeLimitOrigin: r.TimeLimitOrigin, MemoryLimitKB: r.MemoryLimitKB, Tests: []tester.Result{},
	}
	if r.Verdict == tester.CompileError { // after a judge error it may name the server's files
		shown.Message = r.Message
	}
	for _, g := range r.Groups {
		shown.Groups = append(shown.Groups, tester.Group{Name: groups[g.Name], Verdict: g.Verdict, Score: g.Score})
	}

	var secretNotes []string
	for i, test := range r.Tests {
		test.Number = cmp.Or(test.Number, i+1) // older reports have none
		result := al.result(test, groups)
		if shown.Tests = append(shown.Tests, result); result.Withheld && r.Verdict != tester.Accepted {
			secretNotes = append(secretNotes, test.Note)
		}
	}
	var more []string
	switch f := r.Smallest; {
	case f != nil && al.allows(*f, r.Tests):
		shown.Smallest, shown.Mistakes, shown.Causes = al.failure(*f), r.Mistakes, r.Causes
		if al.edits {
			shown.Suggestion = r.Suggestion
		}
	case f != nil:
		if secretNotes = append(secretNotes, f.Notes...); !al.held {
			more = append(more, withheldNote)
		}
		if r.Verdict == tester.TimeLimit && f.Exchange != nil && f.Exchange.Interactive {
			more = append(more, flushNote)
		}
	}
	shown.Notes = append(slices.DeleteFunc(slices.Clone(r.Notes), func(note string) bool { return slices.Contains(secretNotes, note) }), more...)
	return shown
}

func (al allowance) result(t tester.Result, groups map[string]string) tester.Result {
	shown := tester.Result{Number: t.Number, Secret: t.Secret, Verdict: t.Verdict}
	for _, name := range t.Groups {
		shown.Groups = append(shown.Groups, groups[name])
	}
	if t.Secret && !al.open {
		shown.Name, shown.Withheld = fmt.Sprint("test ", t.Number), true
		return shown
	}
	shown.Name, shown.CPUMS, shown.MemoryKB, shown.InputBytes, shown.Rating = t.Name, t.CPUMS, t.MemoryKB, t.InputBytes, t.Rating
	if t.Verdict != tester.JudgeError {
		shown.Message = t.Message
	}
	return shown
}

func (al allowance) allows(f tester.Failure, tests []tester.Result) bool {
	ofSample := slices.ContainsFunc(tests, func(t tester.Result) bool { return t.Name == f.Test && !t.Secret })
	return al.open || f.Public() && (ofSample || !al.held)
}

func (al allowance) failure(f tester.Failure) *tester.Failure {
	shown := &tester.Failure{
		Test: f.Test, Secret: f.Secret, Origin: f.Origin, Unchecked: f.Unchecked, Stretches: f.Stretches,
		Verdict: f.Verdict, Message: f.Message, Notes: f.Notes,
		Expected: f.Expected, Given: f.Given, Stderr: f.Stderr, Comparison: f.Comparison, Exchange: f.Exchange,
	}
	// The input of an exchange is the validator's own file, which even a sample does not show.
	if f.Exchange == nil || al.open {
		shown.Input, shown.InputBytes, shown.ShrunkFromBytes = f.Input, f.InputBytes, f.ShrunkFromBytes
		shown.Passing, shown.Shape, shown.Summary, shown.LeastSize = f.Passing, f.Shape, f.Summary, f.LeastSize
	}
	return shown
}
