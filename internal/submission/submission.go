// Package submission takes in uploads and reads them back. A [Judge] judges and
// stores an input, and judges it again after a solver has changed. [Submissions]
// reads what is stored, explains it, and changes its labels.
package submission

import (
	"sync/atomic"

	"github.com/contestarchive/contest-archive/internal/budget"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/batchdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// Submissions are the use cases of stored submissions.
type Submissions struct {
	batches  *batchdb.Queries
	db       *submissiondb.Queries
	problems puzzle.Problems
	memory   *budget.Budget

	lastReport atomic.Pointer[keptReport]
}

// New returns the submissions of some problems in a store.
func New(file *sqlite.DB, problems puzzle.Problems, memory *budget.Budget) *Submissions {
	return &Submissions{db: submissiondb.New(file), batches: batchdb.New(file), problems: problems, memory: memory}
}

// A Judge makes submissions and their judgements.
type Judge struct {
	db       *submissiondb.Queries
	problems puzzle.Problems
	stored   *Submissions
}

// NewJudge returns a judge that adds to some submissions.
func NewJudge(stored *Submissions) *Judge { return &Judge{stored.db, stored.problems, stored} }
