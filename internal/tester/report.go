package tester

import (
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester/cause"
	"github.com/contestarchive/contest-archive/internal/tester/rules"
	"github.com/contestarchive/contest-archive/internal/text/wording"
)

// A Report is all that is known of a program on a problem. It is plain data: its
// JSON form is what `archive test --json` prints, and reads back to the same text.
type Report struct {
	// Verdict is that of the first test that was not accepted, unless the problem is a [Grader].
	Verdict Verdict `json:"verdict"`
	Score
	// Message is the compiler's words, after a compile error.
	Message string `json:"message,omitempty"`
	// JudgeMessage says why the points could not be worked out. It is for admins.
	JudgeMessage string `json:"judge_message,omitempty"`
	// Interpreter is the one that counted, for a language that has several.
	Interpreter string `json:"interpreter,omitempty"`
	TimeLimitMS int64  `json:"time_limit_ms,omitempty"`
	// TimeLimitOrigin says where the limit came from, if the problem states none.
	TimeLimitOrigin string   `json:"time_limit_origin,omitempty"`
	MemoryLimitKB   int64    `json:"memory_limit_kb,omitempty"`
	Tests           []Result `json:"tests"`
	// Skipped counts the tests that were not run, because of an earlier failure.
	Skipped int     `json:"skipped_count,omitempty"`
	Groups  []Group `json:"groups,omitempty"`
	// EasiestGroup is the first failing group of a problem with points: the one to explain.
	EasiestGroup string   `json:"easiest_failing_group,omitempty"`
	Notes        []string `json:"notes,omitempty"` // sentences that quote no test
	// Tried is set by [Tester.Hunt].
	Tried *Tried `json:"tried,omitempty"`

	// The rest is added by [Tester.Explain], and is as secret as Smallest.

	Smallest *Failure         `json:"smallest,omitempty"`
	Mistakes []answer.Suspect `json:"mistakes,omitzero"`
	Causes   []cause.Cause    `json:"causes,omitempty"`
	// Suggestion is added by [Tester.Suggest].
	Suggestion
}

// A Result is the program's run on one test.
type Result struct {
	Name       string   `json:"name"`
	Groups     []string `json:"groups,omitempty"`
	Secret     bool     `json:"secret,omitempty"`
	Verdict    Verdict  `json:"verdict"`
	CPUMS      int64    `json:"cpu_ms"`
	MemoryKB   int64    `json:"memory_kb"` // 0 where the system cannot measure it
	InputBytes int      `json:"input_bytes"`
	Message    string   `json:"message,omitempty"` // what went wrong; as secret as the test
	// JudgeMessage is the validator's message for admins, even on a sample.
	JudgeMessage string `json:"judge_message,omitempty"`
	Rating
	// Number is the test's place among the problem's tests, from 1. Only an attempt has it.
	Number int `json:"number,omitempty"`
	// Note is the report's note on this test's accepted output, if it has one.
	Note string `json:"note,omitempty"`
	// Withheld marks a secret test as a student sees it. Its name and its groups' are
	// only numbers, and it has nothing else but its verdict.
	Withheld bool `json:"withheld,omitempty"`
}

// A Group is the verdict on a group of tests: that of its first failure.
type Group struct {
	Name    string  `json:"name"`
	Verdict Verdict `json:"verdict"`
	Score
}

// A Failure is an input, and what the program did with it.
type Failure struct {
	Test      string `json:"test,omitempty"` // the test that it is, or was shrunk from
	Secret    bool   `json:"secret,omitempty"`
	Unchecked bool   `json:"unchecked,omitempty"` // see [Test]
	// Stretches are the guessed rules that the input breaks.
	Stretches []rules.Stretch `json:"stretches,omitempty"`
	Origin    Origin          `json:"origin,omitempty"`
	Verdict   Verdict         `json:"verdict"`
	Message   string          `json:"message"`
	// JudgeMessage is the validator's message for admins, even on a sample.
	JudgeMessage string `json:"judge_message,omitempty"`

	// A long text is cut, and ends in a line that says so.
	Input    string `json:"input"`
	Expected string `json:"expected"`
	Given    string `json:"given"`
	Stderr   string `json:"stderr,omitempty"`
	// Exchange is set on an interactive or multi-pass problem, in place of Expected and Given.
	Exchange *Exchange `json:"exchange,omitempty"`

	InputBytes int `json:"input_bytes"`
	// ShrunkFromBytes is the size of the test's own input, or 0 if it was not shrunk.
	ShrunkFromBytes int            `json:"shrunk_from_bytes,omitempty"`
	Comparison      *answer.Report `json:"comparison,omitempty"`
	// Passing, Shape and Summary make the input easier to read, where they are known.
	Passing   *Passing     `json:"passing,omitempty"`
	Shape     *rules.Shape `json:"shape,omitempty"`
	Summary   string       `json:"summary,omitempty"`    // of a large input
	LeastSize string       `json:"least_size,omitempty"` // a sentence on the size at which it starts to fail
	// Notes are those of the report's notes that speak of this input.
	Notes []string `json:"notes,omitempty"`

	// RawInput and RawOutput are whole and exact, and do not travel in JSON.
	RawInput  []byte `json:"-"`
	RawOutput []byte `json:"-"`
}

// CompileFailure returns the report on a program that does not compile.
func CompileFailure(err *program.CompileError) Report {
	return Report{Verdict: CompileError, Message: cut([]byte(err.Output)), Tests: []Result{}, Mistakes: []answer.Suspect{}}
}

// Failures returns the results that gave the program its verdict. There are none
// if it was accepted, or if all its outputs are valid and earn nothing.
func (r Report) Failures() []Result {
	return slices.DeleteFunc(slices.Clone(r.Tests), func(result Result) bool {
		return !r.Verdict.failed() || result.Verdict != r.Verdict || r.EasiestGroup != "" && !slices.Contains(result.Groups, r.EasiestGroup)
	})
}

// add records a trial. The first one that is not accepted decides the verdict of
// the report, and of its groups.
func (r *Report) add(t Trial) Result {
	result := newResult(t)
	if t.Verdict == Accepted {
		result.Note = t.Note
	}
	r.Tests = append(r.Tests, result)
	if r.Verdict == Accepted {
		r.Verdict = t.Verdict
	}
	r.note(t.Note)

	for _, name := range t.Test.Groups {
		if i := slices.IndexFunc(r.Groups, func(g Group) bool { return g.Name == name }); i < 0 {
			r.Groups = append(r.Groups, Group{Name: name, Verdict: t.Verdict})
		} else if r.Groups[i].Verdict == Accepted {
			r.Groups[i].Verdict = t.Verdict
		}
	}
	return result
}

// note adds a sentence, unless it is empty or already there.
func (r *Report) note(sentence string) {
	if sentence != "" && !slices.Contains(r.Notes, sentence) {
		r.Notes = append(slices.Clip(r.Notes), sentence)
	}
}

func newResult(t Trial) Result {
	return Result{
		Name: t.Test.Name, Groups: t.Test.Groups, Secret: t.Test.Secret, Verdict: t.Verdict,
		CPUMS: t.Run.CPU.Milliseconds(), MemoryKB: t.Run.PeakMemory >> 10,
		InputBytes: int(t.Test.Input.Size()), Message: cutAt([]byte(t.Message), 1<<10),
		JudgeMessage: t.JudgeMessage, Rating: t.Rating,
	}
}

func newFailure(t Trial) *Failure {
	if t.Exchange != nil {
		t.Answer, t.Run.Stdout = nil, nil
	}
	return &Failure{
		Test: t.Test.Name, Secret: t.Test.Secret, Unchecked: t.Test.Unchecked, Stretches: t.Test.Stretches, Verdict: t.Verdict,
		Message: cut([]byte(t.Message)), JudgeMessage: t.JudgeMessage, Exchange: t.Exchange,
		Input: cutAt(t.Input, 256<<10), Expected: cut(t.Answer), Given: cut(t.Run.Stdout), Stderr: t.Run.Stderr,
		InputBytes: len(t.Input), RawInput: t.Input, RawOutput: t.Run.Stdout,
	}
}

func cut(text []byte) string { return cutAt(text, 32<<10) }

// cutAt returns the start of a text as valid UTF-8, which JSON needs.
func cutAt(text []byte, limit int) string {
	kept := strings.ToValidUTF8(string(text[:min(len(text), limit)]), "\uFFFD")
	if len(text) > limit {
		kept += "\n[" + wording.Size(int64(len(text)-limit)) + " more]\n"
	}
	return kept
}
