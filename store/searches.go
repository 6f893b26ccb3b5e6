package store

import (
	"context"

	"github.com/contestarchive/contest-archive/internal/search/searchdb"
)

type searchQueries = searchdb.Queries

type (
	// A Board is a case known by its content, wherever it was uploaded.
	Board = searchdb.Board
	// An Analysis is the search of one board.
	Analysis = searchdb.Search
	// A PendingAnalysis is one try at a search.
	PendingAnalysis = searchdb.PendingSearch
	// A SearchState is how far a search has come.
	SearchState = searchdb.State
	// SearchCounts count a result's cases by the state of their searches.
	SearchCounts = searchdb.Counts
)

// The states of a search.
const (
	Unasked   = searchdb.Unasked
	Pending   = searchdb.Pending
	Running   = searchdb.Running
	Done      = searchdb.Done
	Cancelled = searchdb.Cancelled
	Failed    = searchdb.Failed
)

// AskCases makes the search of each of a result's cases pending, unless it is done.
func (db *DB) AskCases(ctx context.Context, r Result) error {
	return db.AskResult(ctx, r.ID, r.CaseCount)
}

// CancelCases cancels the pending searches of a result's cases.
func (db *DB) CancelCases(ctx context.Context, r Result) error {
	return db.CancelResult(ctx, r.ID, r.CaseCount)
}

// CountAnalyses counts the searches of a result's cases.
func (db *DB) CountAnalyses(ctx context.Context, r Result) (SearchCounts, error) {
	return db.CountResult(ctx, r.ID, r.CaseCount)
}
