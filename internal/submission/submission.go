// Package submission takes in uploads and reads them back. It judges and stores
// an input, judges it again after a solver has changed, explains it, and changes its labels.
package submission

import (
	"sync/atomic"

	"github.com/contestarchive/contest-archive/internal/budget"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/batchdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// Submissions are the use cases of one archive's submissions.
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
