// Package submissionview draws a submission: its cases, and what is wrong with a
// program's output.
package submissionview

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/text/wording"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/rundb"
	"github.com/contestarchive/contest-archive/store/submissiondb"
	"github.com/contestarchive/contest-archive/templates/ui"
	"github.com/contestarchive/contest-archive/templates/uploadview"
)

// CasesPerPage is the most that a contest's input holds, so that one is never
// split.
const CasesPerPage = 100

// Submission is a submission's page.
type Submission struct {
	submissiondb.Submission
	Description puzzle.Description
	HasPictures bool
	MayLabel    bool
	Credit      string                   // whose work the page's forms send, if that may not be the reader
	Batch       int64                    // that it came in, if the reader may see it
	Losses      submissiondb.Losses      // if it were erased
	Earlier     *submissiondb.Submission // the first with the same input
	Judgements  []submissiondb.Judgement
	Judgement   int // the one that was asked for; 0 for the current
	Input       intake.Preview

	Cases     []submissiondb.Case // one page of them
	Searches  *CaseSearches       // nil if the problem has none
	CaseAsked bool                // the address names one of them
	Cover     answer.Cover
	Report    answer.Report // if it has an Answer
	Runs      []rundb.Ranking
	MoreRuns  bool

	Form  uploadview.Form // to mend a malformed input in
	Given intake.Preview  // the program's output that came with it
	Error string          // why one of the page's forms was refused
	Typed url.Values      // in that form
}

func (s Submission) page() ui.Page {
	p := uploadview.Head.Titled(fmt.Sprint(s.Name, " #", s.ID))
	if len(s.Runs) > 0 {
		p.Styles = append(slices.Clone(p.Styles), "runs.css")
	}
	return p
}

// at returns an address under the submission's, for the judgement shown.
func (s Submission) at(path string, pairs ...string) string {
	if s.Judgement != 0 {
		pairs = append(pairs, "judgement", strconv.Itoa(s.Judgement))
	}
	return ui.WithQuery(ui.SubmissionURL(s.ID)+path, nil, pairs...)
}

func (s Submission) caseAt(n int, path string) string { return s.at(fmt.Sprint("/cases/", n, path)) }

func (s Submission) pageOfCase(n int) string { return s.at("", "case", strconv.Itoa(n)) + "#cases" }

func (s Submission) isPaged() bool { return len(s.Cases) < s.Result.CaseCount }

func (s Submission) isOutdated() bool { return s.Judgement != 0 && s.Judgement < len(s.Judgements) }

// output returns the contest's output for the cases on the page.
func (s Submission) output() (title, text string) {
	var all strings.Builder
	for _, c := range s.Cases {
		all.WriteString(c.Output)
	}
	if !s.isPaged() {
		return "Expected output", all.String()
	}
	return fmt.Sprintf("Expected output, cases %s–%s", ui.Number(s.Cases[0].Number), ui.Number(s.Cases[len(s.Cases)-1].Number)), all.String()
}

// isWrong reports whether the program's output is known to be wrong in a case.
func (s Submission) isWrong(n int) bool {
	return slices.ContainsFunc(s.Report.Cases, func(c answer.Comparison) bool { return c.Case == n && !c.Right })
}

// isReported reports whether it is known if the output is right in a case. A long
// report stops after its first wrong cases.
func (s Submission) isReported(n int) bool {
	shown := s.Report.Cases
	return s.Report.Wrong <= len(shown) || n <= shown[len(shown)-1].Case
}

func (s Submission) wrongCases() []answer.Comparison {
	return slices.DeleteFunc(slices.Clone(s.Report.Cases), func(c answer.Comparison) bool { return c.Right })
}

func (s Submission) typedTags() string {
	if s.Typed.Has("tags") {
		return s.Typed.Get("tags")
	}
	return strings.Join(s.Tags, ", ")
}

// retryForm returns the upload form, filled in as the malformed input was.
func (s Submission) retryForm() uploadview.Form {
	f := s.Form
	f.Typed = maps.Clone(f.Typed)
	for name, value := range map[string]string{
		"problem": s.Problem, "name": s.Name, "tags": strings.Join(s.Tags, ", "), "note": s.Note, "from": s.Format,
	} {
		f.Typed.Set(name, value)
	}
	if s.Credit != "" {
		f.Typed.Set("credit", s.Credit)
	}
	if s.Strict {
		f.Typed.Set("strict", "on")
	}
	if !s.Input.Binary && !s.Input.Clipped {
		f.Typed.Set("text", s.Input.Text)
		f.Typed.Set("mending", "true")
		f.Fault = s.Result.Error
	}
	if !s.Given.Clipped {
		f.Typed.Set("answer_text", s.Given.Text)
	}
	return f
}

// eraseWarning names all that erasing the submission takes with it.
func (s Submission) eraseWarning() string {
	lost := wording.Counts([]string{"scored run", "saved game", "finished search"}, s.Losses.Runs, s.Losses.Games, s.Losses.Searches)
	if lost == "" {
		return "This cannot be undone. No scored run, saved game or search goes with it."
	}
	return "This cannot be undone. It also erases " + lost + "."
}
