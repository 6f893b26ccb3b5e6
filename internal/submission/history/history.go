// Package history lists and counts submissions: the filters that pages, the API
// and commands share, pages of the history, and a problem's statistics.
package history

import (
	"context"
	"time"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/paging"
	"github.com/contestarchive/contest-archive/store/sqlite"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// The sizes of a page of the history.
const (
	DefaultPageSize = 30
	MaxPageSize     = 500
)

// A Browser lists and counts one archive's submissions.
type Browser struct {
	db       *submissiondb.Queries
	problems puzzle.Problems
}

// New returns a browser of a store.
func New(file *sqlite.DB, problems puzzle.Problems) *Browser {
	return &Browser{submissiondb.New(file), problems}
}

// List returns a page of the submissions that a filter picks, newest first.
func (b *Browser) List(ctx context.Context, f submissiondb.Filter, r paging.Request) (paging.Page[submissiondb.Submission], error) {
	return paging.Read(r, 0, submissiondb.Submission.Key, func(after int64, limit int) ([]submissiondb.Submission, error) {
		return b.db.Submissions(ctx, f, after, limit)
	})
}

// CountSubmissions returns how many submissions a problem has.
func (b *Browser) CountSubmissions(ctx context.Context, slug string) (int64, error) {
	return b.db.CountSubmissions(ctx, slug)
}

// Statistics returns a problem's statistics, with days as they fall in a zone.
func (b *Browser) Statistics(ctx context.Context, slug string, zone *time.Location) (submissiondb.Statistics, error) {
	return b.db.Statistics(ctx, slug, zone)
}

// HidesAny reports whether a filter leaves out a submission only because it is hidden.
func (b *Browser) HidesAny(ctx context.Context, f submissiondb.Filter) (bool, error) {
	if f.Visibility != submissiondb.ShownOnly {
		return false, nil
	}
	f.Visibility = submissiondb.HiddenOnly
	hidden, err := b.db.Submissions(ctx, f, 0, 1)
	return len(hidden) > 0, err
}
