package plain

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/tree"
)

// pair is the paths of a test. The answer is empty if there is none.
type pair struct{ input, answer string }

// ReadTests gives a problem the tests in a folder, at any depth. Those with
// "sample" or "example" in their path are its samples, and come first.
func ReadTests(ctx context.Context, files *tree.Tree, p *problem.Problem) error {
	names, broken, err := files.Walk(".")
	if err != nil {
		return err
	}
	if lost := pairUp(broken); len(lost) > 0 {
		return errs.Errorf(errs.Invalid, "the test %s is a link that leads outside the folder or nowhere", lost[0].input)
	}
	// A compiler leaves its a.out beside the test a.in.
	names = slices.DeleteFunc(names, func(name string) bool {
		if path.Base(name) != "a.out" {
			return false
		}
		_, err := files.ScanLines(ctx, name)
		return err != nil
	})
	collate.New(language.Und, collate.Numeric).SortStrings(names) // 2 before 10
	pairs := pairUp(names)
	for _, group := range []string{"sample", "secret"} {
		for _, pair := range pairs {
			if isSample(pair.input) != (group == "sample") {
				continue
			}
			test := problem.Test{Name: strings.TrimSuffix(pair.input, ".in"), Groups: []string{group}, Secret: group == "secret"}
			if test.Input, err = files.ScanLines(ctx, pair.input); err == nil && pair.answer != "" {
				test.Answer, err = files.ScanLines(ctx, pair.answer)
			}
			if err != nil {
				return err
			}
			if _, isNew := p.AddTest(test); isNew && !test.Secret && test.Answer.Exists() {
				p.Samples = append(p.Samples, problem.Sample{Name: strconv.Itoa(len(p.Samples) + 1), Input: test.Input, Answer: test.Answer})
			}
		}
		if slices.ContainsFunc(p.Tests, func(t problem.Test) bool { return slices.Contains(t.Groups, group) }) {
			p.Groups = append(p.Groups, problem.Group{Name: group})
		}
	}
	return nil
}

func isSample(name string) bool {
	name = counterexample.ReplaceAllString(strings.ToLower(name), "")
	return strings.Contains(name, "sample") || strings.Contains(name, "example")
}

var (
	counterexample = regexp.MustCompile(`counter.?example`)
	word           = regexp.MustCompile(`[a-z]+`)
	// testEnding is what an input's name may end in: not .cpp, .md or .png.
	testEnding = regexp.MustCompile(`^(\.(in|inp|input|txt|dat|\d+[a-z]?))?$`)
	// surelyInput is a name that is an input's even if there is no answer.
	surelyInput = regexp.MustCompile(`\.in(\.\d+[a-z]?|\.txt)?$|(^|/)in(put)?[-_.]?\d*(\.txt)?$|(^|/)in(puts?)?/[^/]+$`)
)

// answerWords gives what may stand in an answer's path for a word in its
// input's. Where a test has both, its .ans is right, and its .out may be what
// somebody's program printed.
var answerWords = map[string][]string{
	"in":     {"ans", "a", "ok", "sol", "exp", "expected", "out"},
	"inp":    {"ans", "out"},
	"input":  {"answer", "ans", "expected", "expected_output", "output"},
	"inputs": {"answers", "outputs"},
}

// pairUp finds the tests among some paths. Judges name them in many ways: 1.in
// and 1.out, in/1.txt and out/1.txt, input1.txt and output1.txt, 01 and 01.a.
func pairUp(names []string) (pairs []pair) {
	byLower := make(map[string]string)
	for _, name := range names {
		byLower[strings.ToLower(name)] = name
	}
	for _, name := range names {
		lower := strings.ToLower(name)
		if !testEnding.MatchString(path.Ext(lower)) {
			continue
		}
		candidates := answerPaths(lower)
		if i := slices.IndexFunc(candidates, func(c string) bool { return c != lower && byLower[c] != "" }); i >= 0 {
			pairs = append(pairs, pair{name, byLower[candidates[i]]})
		} else if surelyInput.MatchString(lower) {
			pairs = append(pairs, pair{input: name})
		}
	}
	return pairs
}

// answerPaths lists where an input's answer may be, the likeliest first. The
// word for an input may be in the file's name, in its folder's, or in both.
func answerPaths(input string) (paths []string) {
	dir, name := path.Split(input)
	for _, d := range withAnswerWord(dir) {
		for _, n := range withAnswerWord(name) {
			paths = append(paths, d+n)
		}
	}
	return append(paths, input+".a")
}

// withAnswerWord gives a text, and then the text with its last word for an
// input replaced by each word for an answer.
func withAnswerWord(text string) []string {
	all := []string{text}
	for _, at := range slices.Backward(word.FindAllStringIndex(text, -1)) {
		for _, answer := range answerWords[text[at[0]:at[1]]] {
			all = append(all, text[:at[0]]+answer+text[at[1]:])
		}
		if len(all) > 1 {
			break
		}
	}
	return all
}
