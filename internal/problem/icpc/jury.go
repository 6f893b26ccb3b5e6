package icpc

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/problem"
)

var folderSpellings = map[string]string{
	"ac": "accepted", "correct": "accepted", "wa": "wrong_answer", "wrong": "wrong_answer",
	"tle": "time_limit_exceeded", "time_limit": "time_limit_exceeded", "timelimit": "time_limit_exceeded",
	"rte": "run_time_error", "runtime_error": "run_time_error", "run_error": "run_time_error", "partial": "partially_accepted",
}

// expectation gives what the format expects of a folder's programs, if it
// knows the folder.
func (r *reader) expectation(folder string) (p problem.JuryProgram, known bool) {
	name := strings.ReplaceAll(problem.Slug(folder), "-", "_")
	p.Folder = cmp.Or(folderSpellings[name], name)
	switch p.Folder {
	case "accepted":
		p.Permitted = []problem.Verdict{problem.AC}
	case "wrong_answer":
		p.Permitted, p.Required = []problem.Verdict{problem.AC, problem.WA}, []problem.Verdict{problem.WA}
	case "time_limit_exceeded":
		p.Permitted, p.Required = []problem.Verdict{problem.AC, problem.TLE}, []problem.Verdict{problem.TLE}
		if r.legacy {
			p.Permitted = []problem.Verdict{problem.AC, problem.WA, problem.TLE}
		}
	case "run_time_error":
		p.Required = []problem.Verdict{problem.RTE}
		if !r.legacy {
			p.Permitted = []problem.Verdict{problem.AC, problem.RTE}
		}
	case "brute_force":
		p.Permitted, p.Required = []problem.Verdict{problem.AC, problem.TLE, problem.RTE}, []problem.Verdict{problem.TLE, problem.RTE}
	case "rejected":
		p.Required = []problem.Verdict{problem.WA, problem.TLE, problem.RTE}
	case "partially_accepted":
		// It may pass every test and still score less than the most.
	default:
		return problem.JuryProgram{Folder: folder}, false
	}
	return p, true
}

func (r *reader) readJury(ctx context.Context) error {
	rules, err := r.yaml("submissions/submissions.yaml")
	if err != nil {
		r.pkg.Warn("The jury's programs are expected to get their folders' verdicts, because %v.", err)
	}
	for _, folder := range r.List("submissions") {
		dir := path.Join("submissions", folder)
		expected, known := r.expectation(folder)
		if !r.IsDir(dir) || !known && !rules.get(folder).present() {
			if folder != "submissions.yaml" {
				r.leave(leftNoVerdict, dir)
			}
			continue
		}
		for _, name := range r.List(dir) {
			p := expected
			if p.Program, err = r.program(ctx, path.Join(dir, name)); err != nil {
				return err
			}
			for pattern, rule := range rules.pairs() {
				if matchGlob(pattern, folder) || matchGlob(pattern, folder+"/"+name) {
					r.applyRule(&p, rule)
				}
			}
			if err := r.readComments(ctx, &p); err != nil {
				return err
			}
			// In the newer formats, every program that must not time out bounds the limit.
			if p.Timed == nil && !r.legacy && !p.Accepted() && len(p.Permitted) > 0 && !slices.Contains(p.Permitted, problem.TLE) {
				p.Timed = new(true)
			}
			if len(p.Files) > 0 {
				r.pkg.Jury = append(r.pkg.Jury, p)
			}
		}
	}
	return nil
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
