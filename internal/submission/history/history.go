// Package history lists and counts submissions: the filters that pages, the API
// and commands share, pages of the history, and a problem's statistics.
package history

import (
	"context"
	"iter"
	"strconv"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store"
)

// The sizes of a page of the history.
const (
	DefaultPageSize = 30
	maxPageSize     = 500
)

// A Browser lists and counts one archive's submissions.
type Browser struct {
	db       *store.DB
	problems puzzle.Problems
	now      func() time.Time
}

// New returns a browser of a store.
func New(db *store.DB, problems puzzle.Problems, now func() time.Time) *Browser {
	return &Browser{db, problems, now}
}

// A Page is a run of the history, newest first.
type Page struct {
	Submissions []store.Submission
	Next        string // the cursor of the next page; empty on the last
}

// History returns the page of submissions at a cursor, which is empty for the
// first page.
func (b *Browser) History(ctx context.Context, f Filter, cursor string, limit int) (Page, error) {
	var after int64
	if cursor != "" {
		var err error
		if after, err = strconv.ParseInt(cursor, 36, 64); err != nil || after < 1e12 {
			return Page{}, errs.Errorf(errs.Invalid, "%q is not a cursor: use the one that came with the last page", cursor)
		}
	}
	if limit < 1 {
		return Page{}, errs.Errorf(errs.Invalid, "the limit must be from 1 to %d", maxPageSize)
	}
	limit = min(limit, maxPageSize)
	found, err := b.db.Submissions(ctx, f, store.Cursor(after), limit+1)
	if len(found) <= limit {
		return Page{Submissions: found}, err
	}
	return Page{found[:limit], strconv.FormatInt(int64(found[limit-1].Cursor()), 36)}, err
}

// HidesAny reports whether a filter leaves out a submission only because it is hidden.
func (b *Browser) HidesAny(ctx context.Context, f Filter) (bool, error) {
	if f.Visibility != store.ShownOnly {
		return false, nil
	}
	f.Visibility = store.HiddenOnly
	hidden, err := b.db.Submissions(ctx, f, 0, 1)
	return len(hidden) > 0, err
}

// Each walks all that a filter picks, newest first, a page at a time.
// Submissions that arrive meanwhile are newer than its place, so it misses none
// that were there and repeats none.
func Each(ctx context.Context, db *store.DB, f Filter) iter.Seq2[store.Submission, error] {
	return func(yield func(store.Submission, error) bool) {
		for after := store.Cursor(0); ; {
			page, err := db.Submissions(ctx, f, after, maxPageSize)
			if err != nil {
				yield(store.Submission{}, err)
				return
			}
			for _, s := range page {
				if after = s.Cursor(); !yield(s, nil) {
					return
				}
			}
			if len(page) < maxPageSize {
				return
			}
		}
	}
}
