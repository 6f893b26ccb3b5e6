// Package submission takes in uploads and reads them back. A [Judge] judges and
// stores an input, and judges it again after a solver has changed. [Submissions]
// reads what is stored, explains it, and changes its labels.
package submission

import (
	"sync/atomic"

	"github.com/contestarchive/contest-archive/internal/budget"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// The records that the use cases return.
type (
	// A Submission is one uploaded input.
	Submission = store.Submission
	// A Result is what a solver made of an input.
	Result = store.Result
	// A Judgement is one time that a submission was judged.
	Judgement = store.Judgement
	// A JudgedCase is one case of a result, as it is stored.
	JudgedCase = store.Case
	// An Answer is how a program's output fared.
	Answer = store.Answer
	// A File reads uploaded bytes.
	File = store.File
)

// The answers.
const (
	Accepted    = store.Accepted
	WrongAnswer = store.WrongAnswer
)

// Submissions are the use cases of stored submissions.
type Submissions struct {
	file     *sqlite.DB
	db       *store.DB
	problems puzzle.Problems
	memory   *budget.Budget

	lastReport atomic.Pointer[keptReport]
}

// New returns the submissions of some problems in a store.
func New(file *sqlite.DB, db *store.DB, problems puzzle.Problems, memory *budget.Budget) *Submissions {
	return &Submissions{file: file, db: db, problems: problems, memory: memory}
}

// A Judge makes submissions and their judgements.
type Judge struct {
	db       *store.DB
	problems puzzle.Problems
	stored   *Submissions
}

// NewJudge returns a judge that adds to some submissions.
func NewJudge(stored *Submissions) *Judge { return &Judge{stored.db, stored.problems, stored} }
