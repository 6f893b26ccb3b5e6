// Package archive opens an archive's file and puts its features together. Each
// feature is a package of its own, with the use cases that pages, the API and
// commands all call.
package archive

import (
	"context"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/assignment"
	"github.com/contestarchive/contest-archive/internal/assignment/contest"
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
	"github.com/contestarchive/contest-archive/store/sqlite"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// An Archive is an open archive. It is safe for concurrent use.
type Archive struct {
	Accounts *account.Accounts
	Memory   *budget.Budget // shared by all heavy work

	// The built-in problems, and what people do with their inputs.
	Puzzles     puzzle.Problems
	Submissions *submission.Submissions
	History     *history.Browser
	Boards      *board.Boards
	Searches    *search.Service
	Hints       *search.Hints
	Runs        *score.Runs
	Transfer    *transfer.Transfer

	// Every problem, and the programs that people send for it.
	Catalog     *catalog.Catalog
	Attempts    *attempt.Attempts
	Assignments *assignment.Assignments
	Contests    *contest.Contests

	file *sqlite.DB
	db   *submissiondb.Queries
}

// Options steer [Open].
type Options sqlite.Options

// Open opens the archive in a file, and creates or migrates it as needed.
func Open(ctx context.Context, path string, problems puzzle.Problems, options Options) (*Archive, error) {
	file, err := sqlite.Open(ctx, path, migrations.Files, sqlite.Options(options))
	if err != nil {
		return nil, err
	}
	db := submissiondb.New(file)
	_ = db.RemoveAbandoned(ctx) // a full or damaged archive must still open
	a := &Archive{Accounts: account.New(file), Memory: budget.New(), Puzzles: problems, file: file, db: db}
	a.Catalog = catalog.New(file, problems)
	a.Assignments = assignment.New(file, a.Catalog, a.Accounts)
	a.Catalog.Schedule = a.Assignments
	a.Contests = contest.New(file, a.Catalog)
	a.Attempts = attempt.New(file, a.Catalog)

	a.Submissions = submission.New(file, problems, a.Memory)
	a.History = history.New(file, problems)
	a.Boards = board.New(file, problems)
	a.Searches = search.New(file, a.Submissions, problems, a.Attempts.Waiting)
	a.Hints = search.NewHints(a.Submissions, problems)
	a.Runs = score.NewRuns(file, a.Memory, problems, a.Submissions)
	a.Transfer = transfer.New(file, problems, a.Memory, a.Submissions, a.Searches)
	return a, nil
}

// Close waits for the writes under way, and closes the file.
func (a *Archive) Close() error { return a.file.Close() }

// Ping checks that the database can be read.
func (a *Archive) Ping(ctx context.Context) error { return a.db.Ping(ctx) }
