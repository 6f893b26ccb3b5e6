// Package api holds the JSON of /api/v1 that both the server and the
// command-line client use. Its fields are public: they are only ever added to.
package api

import (
	"fmt"

	"github.com/contestarchive/contest-archive/internal/files/table"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/batchdb"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// A Submission is one uploaded input, with its current judgement.
type Submission struct {
	ID        int64               `json:"id"`
	Problem   string              `json:"problem"`
	Name      string              `json:"name"`
	Verdict   puzzle.Verdict      `json:"verdict"`
	CreatedAt string              `json:"created_at"`
	Answer    submissiondb.Answer `json:"answer,omitempty"`
	Summary   string              `json:"summary"`
	CaseCount int                 `json:"case_count"`
	Notes     []string            `json:"notes"`
	Error     *puzzle.InputError  `json:"error,omitempty"`
	Submitter string              `json:"submitter"`
	Tags      []string            `json:"tags"`
	Note      string              `json:"note"`
	Hidden    bool                `json:"hidden"`
}

// SubmissionOf returns the JSON of a submission.
func SubmissionOf(s submissiondb.Submission) Submission {
	return Submission{
		ID: s.ID, Problem: s.Problem, Name: s.Name, Verdict: s.Result.Verdict, CreatedAt: table.FormatTime(s.CreatedAt),
		Answer: s.Answer, Summary: s.Result.Summary, CaseCount: s.Result.CaseCount,
		Notes: List(s.Result.Notes), Error: s.Result.Error,
		Submitter: s.Submitter, Tags: List(s.Tags), Note: s.Note, Hidden: s.Hidden,
	}
}

// Path returns the address of the submission's page.
func (s Submission) Path() string { return fmt.Sprint("/submissions/", s.ID) }

// A Batch answers an upload of several files or of an archive. Its own fields
// are those of the first submission, so it reads like the reply to one file.
type Batch struct {
	Submission
	Submissions []Submission      `json:"submissions"`
	Skipped     []batchdb.Skipped `json:"skipped"`
	Warnings    []string          `json:"warnings,omitempty"`
}

// A Problem is an error, as RFC 9457 has it.
type Problem struct {
	Type   string `json:"type"`
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail"`
}

func (p *Problem) Error() string { return p.Detail }

// List returns values that encode as an array even when there are none.
func List[T any](values []T) []T {
	if values == nil {
		return []T{}
	}
	return values
}

// ListOf returns the JSON of each row, which encodes as an array even when there are none.
func ListOf[Row, JSON any](rows []Row, of func(Row) JSON) []JSON {
	list := make([]JSON, len(rows))
	for i, row := range rows {
		list[i] = of(row)
	}
	return list
}

// OmissionsHeader names, in the reply with an export, what that leaves out.
const OmissionsHeader = "Archive-Leaves-Out"
