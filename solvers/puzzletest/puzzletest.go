// Package puzzletest is the suite that every problem must pass. It holds a
// problem to the promises of package puzzle, including those of each optional
// interface that the problem or its cases have.
//
// A problem's tests need two lines:
//
//	func TestSuite(t *testing.T) { puzzletest.Run(t, Problem{}) }
//	func FuzzRead(f *testing.F)  { puzzletest.Fuzz(f, Problem{}) }
package puzzletest

import (
	"bytes"
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Run tests a problem on its sample and, if it has a generator, on small cases
// of every family.
func Run(t *testing.T, p puzzle.Problem) {
	d := p.Describe()
	sample := parseStrictly(t, p, d.SampleInput)
	cases := slices.Concat(sample, generated(t, p))

	t.Run("description", func(t *testing.T) { checkDescription(t, d) })
	t.Run("sample", func(t *testing.T) {
		if got := output(sample); got != d.SampleOutput {
			t.Errorf("the sample gives\n%swant\n%s", got, d.SampleOutput)
		}
		if got := puzzle.AppendOutputs(nil, p, sample); string(got) != d.SampleOutput {
			t.Errorf("as a batch, the sample gives\n%s", got)
		}
		if got := puzzle.Input(sample...); string(got) != d.SampleInput {
			t.Errorf("the sample is written back as\n%s", got)
		}
	})
	t.Run("one line", func(t *testing.T) {
		if got := output(parseStrictly(t, p, strings.Join(strings.Fields(d.SampleInput), " "))); got != d.SampleOutput {
			t.Errorf("the sample on one line gives\n%s", got)
		}
	})
	t.Run("damage", func(t *testing.T) { checkDamage(t, p) })
	t.Run("cases", func(t *testing.T) {
		for _, c := range cases {
			checkCase(t, p, c)
		}
	})
	t.Run("formats", func(t *testing.T) { checkFormats(t, p, cases) })
	t.Run("shrinking", func(t *testing.T) { checkShrinking(t, p, sample) })
	t.Run("mistakes", func(t *testing.T) { checkMistakes(t, p, cases) })
	t.Run("search", func(t *testing.T) {
		for _, c := range sample {
			checkSearch(t, c)
		}
	})
}

// isName reports whether s is lower-case words joined by hyphens.
func isName(s string) bool { return regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`).MatchString(s) }

func checkDescription(t *testing.T, d puzzle.Description) {
	if !isName(d.Slug) {
		t.Errorf("the slug %q is not fit for a URL", d.Slug)
	}
	if d.Title == "" || d.Summary == "" || len(d.Statement) == 0 || len(d.Input) == 0 || len(d.Output) == 0 {
		t.Error("a page needs a title, a summary, a statement and both formats")
	}
	if d.MaxCases < 1 || d.TimeLimit <= 0 || d.Version < 1 {
		t.Errorf("MaxCases %d, TimeLimit %v and Version %d must be positive", d.MaxCases, d.TimeLimit, d.Version)
	}
	if len(d.Verdicts) == 0 || slices.Contains(d.Verdicts, puzzle.Malformed) {
		t.Errorf("the verdicts %q must list what a case can get", d.Verdicts)
	}
}

// checkDamage cuts the sample short at every byte, and adds to its end.
func checkDamage(t *testing.T, p puzzle.Problem) {
	sample := strings.TrimSpace(p.Describe().SampleInput)
	lastToken := strings.LastIndexAny(sample, " \n") + 1
	for end := range len(sample) {
		// A last token that is cut short may still be a good one.
		if cases := checkText(t, p, nil, []byte(sample[:end])); cases != nil && end <= lastToken {
			t.Errorf("the first %d bytes of the sample were read as a whole input", end)
		}
	}
	if checkText(t, p, nil, []byte(sample+"\n"+sample[lastToken:])) != nil {
		t.Error("text after the last case was passed over")
	}
}

// checkText parses text, in the contest's format if f is nil. It returns the
// cases, or else checks that the error names a place in the text.
func checkText(t *testing.T, p puzzle.Problem, f *puzzle.Format, text []byte) []puzzle.Case {
	t.Helper()
	parse := puzzle.Parse
	if f != nil {
		f.Detect(puzzle.NewReader(text)) // must not panic
		parse = f.Parse
	}
	cases, err := parse(p, puzzle.NewReader(text))
	if err == nil {
		return cases
	}
	e, ok := errors.AsType[*puzzle.InputError](err)
	if !ok {
		t.Fatalf("%q gives a %T, not an InputError: %v", text, err, err)
	}
	lines := bytes.Split(text, []byte("\n"))
	if e.Line < 1 || e.Line > len(lines) || e.Column < 1 || e.Column > utf8.RuneCount(lines[e.Line-1])+1 {
		t.Errorf("%q gives an error outside the text: %v", text, e)
	}
	if e.Message == "" || e.Expected == "" {
		t.Errorf("%q gives an error that lacks its cause or what was expected: %#v", text, e)
	}
	return nil
}

// checkCase checks the promises that are cheap enough for a fuzzer.
func checkCase(t *testing.T, p puzzle.Problem, c puzzle.Case) {
	t.Helper()
	text, j := c.String(), c.Judge()
	if !strings.HasSuffix(text, "\n") || !strings.HasSuffix(j.Output, "\n") {
		t.Errorf("the case %q and its output %q must each end in a newline", text, j.Output)
	}
	if !slices.Contains(p.Describe().Verdicts, j.Verdict) {
		t.Errorf("the verdict %q is not in the description, for\n%s", j.Verdict, text)
	}
	again, err := puzzle.ParseCase(p, text)
	if err != nil {
		t.Fatalf("a case cannot be read back: %v\n%s", err, text)
	}
	if again.String() != text || !reflect.DeepEqual(again.Judge(), j) {
		t.Errorf("a case is another when read back:\n%s", text)
	}
	checkPicture(t, c, j)
	checkFaults(t, c, j)
	checkReplay(t, c, j)
	if c.String() != text {
		t.Errorf("a case changed when it was used:\n%s", text)
	}
}

func parseStrictly(t *testing.T, p puzzle.Problem, text string) []puzzle.Case {
	t.Helper()
	r := puzzle.NewReader([]byte(text))
	r.Strict = true
	cases, err := puzzle.Parse(p, r)
	if err != nil {
		t.Fatalf("%v, in\n%s", err, text)
	}
	return cases
}

func output(cases []puzzle.Case) string {
	var text strings.Builder
	for _, c := range cases {
		text.WriteString(c.Judge().Output)
	}
	return text.String()
}
