// Package archive opens an archive's file and puts its features together. Each
// feature is a package of its own, with the use cases that pages, the API and
// commands all call.
package archive

import (
	"context"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/assignment"
	"github.com/contestarchive/contest-archive/internal/attempt"
	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/budget"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/internal/score"
	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/internal/submission/history"
	"github.com/contestarchive/contest-archive/internal/transfer"
	"github.com/contestarchive/contest-archive/migrations"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// An Archive is an open archive. It is safe for concurrent use.
//
// The first release had every use case as a method of Archive, so the features
// of that time are embedded. A new feature is a field of [Features].
type Archive struct {
	*submission.Judge
	*submission.Submissions
	*history.Browser
	*board.Boards
	*transfer.Transfer
	*search.Service
	*search.Hints

	features Features
	file     *sqlite.DB
	db       *store.DB
	problems puzzle.Problems
	accounts *account.Accounts
}

// Features are the parts that came after the first release.
type Features struct {
	Catalog     *catalog.Catalog
	Attempts    *attempt.Attempts
	Assignments *assignment.Assignments
	Runs        *score.Runs
	Memory      *budget.Budget // shared by all heavy work
}

// FeaturesOf returns an archive's features. It is no method, because other modules
// can reach an Archive through package browsertest, and whatever they can reach
// must be kept for good.
func FeaturesOf(a *Archive) Features { return a.features }

// Options steer [Open].
type Options = store.Options

// Open opens the archive in a file, and creates or migrates it as needed.
func Open(ctx context.Context, path string, problems puzzle.Problems, options Options) (*Archive, error) {
	file, err := sqlite.Open(ctx, path, migrations.Files, options)
	if err != nil {
		return nil, err
	}
	db := store.New(ctx, file)
	memory := budget.New()
	a := &Archive{
		Submissions: submission.New(file, db, problems, memory),
		Browser:     history.New(db, problems, file.Now),
		Boards:      board.New(db, problems),
		file:        file,
		db:          db,
		problems:    problems,
		accounts:    account.New(file),
	}
	a.Judge = submission.NewJudge(a.Submissions)
	f := &a.features
	f.Memory, f.Catalog = memory, catalog.New(file, problems)
	f.Assignments = assignment.New(file, f.Catalog)
	f.Attempts = attempt.New(file, f.Catalog, f.Assignments.HeldUntil)
	a.Service = search.New(file, db, a.Submissions, problems, f.Attempts.Waiting)
	f.Runs = score.NewRuns(file, db, problems, a.Judge, a.Submissions)
	a.Hints = search.NewHints(a.Judge, problems)
	a.Transfer = transfer.New(file, db, problems, memory, a.RestoreAnalysis)
	return a, nil
}

// Close waits for the writes under way, and closes the file.
func (a *Archive) Close() error { return a.db.Close() }

// Ping checks that the database can be read.
func (a *Archive) Ping(ctx context.Context) error { return a.db.Ping(ctx) }

// Problems returns the problems that the archive judges.
func (a *Archive) Problems() puzzle.Problems { return a.problems }

// Problem returns the problem with a slug.
func (a *Archive) Problem(slug string) (puzzle.Problem, error) {
	return board.FindProblem(a.problems, slug)
}

// Accounts returns the archive's accounts.
func (a *Archive) Accounts() *account.Accounts { return a.accounts }
