// Package archive holds the use cases: submit, browse, replay, export, analyse
// and rejudge. Pages, the API and commands all call these, so they agree on what
// is checked, who may do what, and what is said when something is refused.
package archive

import (
	"context"
	"time"

	"github.com/contestarchive/contest-archive/internal/sqlite"
	"github.com/contestarchive/contest-archive/migrations"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store"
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
	// A Total is a count, with what it counts.
	Total = store.Total
)

// The answers.
const (
	Accepted    = store.Accepted
	WrongAnswer = store.WrongAnswer
)

// An Archive is an open archive. It is safe for concurrent use.
type Archive struct {
	file     *sqlite.DB
	db       *store.DB
	problems puzzle.Problems
	now      func() time.Time
	accounts *Accounts

	heavy      chan struct{} // the one place for work on a large stored file
	lastReport keptReport    // guarded by heavy
	searches   liveSearches
	thinking   chan struct{} // a place for each hint being worked out
}

// Options steer [Open].
type Options = store.Options

// Open opens the archive in a file, and creates or migrates it as needed.
func Open(ctx context.Context, path string, problems puzzle.Problems, options Options) (*Archive, error) {
	if options.Now == nil {
		options.Now = time.Now
	}
	file, err := sqlite.Open(ctx, path, migrations.Files, options)
	if err != nil {
		return nil, err
	}
	db := store.New(file)
	return &Archive{
		file:     file,
		db:       db,
		problems: problems,
		now:      options.Now,
		heavy:    make(chan struct{}, 1),
		thinking: make(chan struct{}, thinkers),
		accounts: &Accounts{db: db, now: options.Now},
	}, nil
}

// Close waits for the writes under way, and closes the file.
func (a *Archive) Close() error { return a.db.Close() }

// Ping checks that the database can be read.
func (a *Archive) Ping(ctx context.Context) error { return a.db.Ping(ctx) }

// Problems returns the problems that the archive judges.
func (a *Archive) Problems() puzzle.Problems { return a.problems }

// Problem returns the problem with a slug.
func (a *Archive) Problem(slug string) (puzzle.Problem, error) {
	p, err := a.problems.Find(slug)
	if err != nil {
		return nil, Errorf(NotFound, "%w", err)
	}
	return p, nil
}
