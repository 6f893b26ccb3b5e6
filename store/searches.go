package store

import (
	"context"

	"github.com/contestarchive/contest-archive/internal/search/searchdb"
)

// The records of searches, and the board that one is made on.
type (
	searchQueries   = searchdb.Queries
	Board           = searchdb.Board
	Analysis        = searchdb.Search
	PendingAnalysis = searchdb.PendingSearch
	SearchState     = searchdb.State
	SearchCounts    = searchdb.Counts
)

// The states of a search.
const (
	Unasked, Pending, Running = searchdb.Unasked, searchdb.Pending, searchdb.Running
	Done, Cancelled, Failed   = searchdb.Done, searchdb.Cancelled, searchdb.Failed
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
