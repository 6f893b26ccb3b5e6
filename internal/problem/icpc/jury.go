package icpc

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
)

// Verdict is a test's outcome as the format names it. RTE includes running
// out of memory.
type Verdict string

// The verdicts that a package can expect.
const (
	AC  Verdict = "AC"
	WA  Verdict = "WA"
	TLE Verdict = "TLE"
	RTE Verdict = "RTE"
)

// JuryProgram is a solution from the package, right or wrong on purpose.
type JuryProgram struct {
	Program
	// Folder is its folder under submissions, such as "wrong_answer". A common
	// misspelling is replaced by the format's name.
	Folder string `json:"folder"`
	// Every test's verdict must be in Permitted, and at least one test's in
	// Required. An empty list asks for nothing.
	Permitted []Verdict `json:"permitted,omitempty"`
	Required  []Verdict `json:"required,omitempty"`
	// Language and EntryPoint are set if submissions.yaml gives them.
	Language   string `json:"language,omitempty"`
	EntryPoint string `json:"entry_point,omitempty"`
}

// Accepted reports whether the program is meant to be right on every test.
func (p JuryProgram) Accepted() bool { return slices.Equal(p.Permitted, []Verdict{AC}) }

var folderSpellings = map[string]string{
	"ac": "accepted", "correct": "accepted", "wa": "wrong_answer", "wrong": "wrong_answer",
	"tle": "time_limit_exceeded", "time_limit": "time_limit_exceeded", "timelimit": "time_limit_exceeded",
	"rte": "run_time_error", "runtime_error": "run_time_error", "run_error": "run_time_error", "partial": "partially_accepted",
}

// expectation gives what the format expects of a folder's programs, if it
// knows the folder.
func (r *reader) expectation(folder string) (p JuryProgram, known bool) {
	name := strings.ReplaceAll(Slug(folder), "-", "_")
	p.Folder = cmp.Or(folderSpellings[name], name)
	switch p.Folder {
	case "accepted":
		p.Permitted = []Verdict{AC}
	case "wrong_answer":
		p.Permitted, p.Required = []Verdict{AC, WA}, []Verdict{WA}
	case "time_limit_exceeded":
		p.Permitted, p.Required = []Verdict{AC, TLE}, []Verdict{TLE}
		if r.legacy {
			p.Permitted = []Verdict{AC, WA, TLE}
		}
	case "run_time_error":
		p.Required = []Verdict{RTE}
		if !r.legacy {
			p.Permitted = []Verdict{AC, RTE}
		}
	case "brute_force":
		p.Permitted, p.Required = []Verdict{AC, TLE, RTE}, []Verdict{TLE, RTE}
	case "rejected":
		p.Required = []Verdict{WA, TLE, RTE}
	case "partially_accepted":
		// It may pass every test and still score less than the most.
	default:
		return JuryProgram{Folder: folder}, false
	}
	return p, true
}

func (r *reader) readJury(ctx context.Context) error {
	rules, err := r.yaml("submissions/submissions.yaml")
	if err != nil {
		r.note("The jury's programs are expected to get their folders' verdicts, because %v.", err)
	}
	for _, folder := range r.list("submissions") {
		dir := path.Join("submissions", folder)
		expected, known := r.expectation(folder)
		if !r.isDir(dir) || !known && !rules.get(folder).present() {
			if folder != "submissions.yaml" {
				r.leave(leftNoVerdict, dir)
			}
			continue
		}
		for _, name := range r.list(dir) {
			p := expected
			if p.Program, err = r.program(ctx, path.Join(dir, name)); err != nil {
				return err
			}
			for pattern, rule := range rules.pairs() {
				if matchGlob(pattern, folder) || matchGlob(pattern, folder+"/"+name) {
					p.apply(rule)
				}
			}
			if len(p.Files) > 0 {
				r.pkg.Jury = append(r.pkg.Jury, p)
			}
		}
	}
	if !slices.ContainsFunc(r.pkg.Jury, JuryProgram.Accepted) {
		r.note("It has no accepted jury program, so a failing input cannot be shrunk.")
	}
	return nil
}

// apply takes what a rule of submissions.yaml says about all the tests. What
// it says about single groups is not checked.
func (p *JuryProgram) apply(rule value) {
	for key, verdicts := range map[string]*[]Verdict{"permitted": &p.Permitted, "required": &p.Required} {
		if words := rule.get(key).words(); len(words) > 0 {
			*verdicts = nil
			for _, word := range words {
				*verdicts = append(*verdicts, Verdict(word))
			}
		}
	}
	p.Language = cmp.Or(rule.get("language").text(), p.Language)
	p.EntryPoint = cmp.Or(rule.get("entrypoint").text(), p.EntryPoint)
}

// matchGlob is path.Match with alternatives in braces, as in "a.{py,cpp}".
func matchGlob(pattern, name string) bool {
	const maxBraces = 4 // each multiplies the patterns to try
	before, rest, opened := strings.Cut(pattern, "{")
	choices, after, closed := strings.Cut(rest, "}")
	if !opened || !closed || strings.Count(pattern, "{") > maxBraces {
		matched, _ := path.Match(pattern, name)
		return matched
	}
	return slices.ContainsFunc(strings.Split(choices, ","), func(choice string) bool {
		return matchGlob(before+choice+after, name)
	})
}
