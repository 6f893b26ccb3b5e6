// Package paging reads a list a page at a time. A page starts after the key of
// the last row of the page before, so rows that come or go meanwhile shift
// nothing, and a late page costs as much as the first.
package paging

import (
	"encoding/base64"
	"encoding/json"

	"github.com/contestarchive/contest-archive/internal/errs"
)

// A Request asks for one page of a list.
type Request struct {
	Cursor string // the Next of the page before; empty for the first
	Limit  int
}

// A Page is some rows of a list, in its order.
type Page[T any] struct {
	Rows []T
	Next string // the cursor of the next page; empty on the last
}

// Read returns the page that a request asks for. Fetch returns up to limit rows
// that follow a key, and is given start for the first page. A key is any value
// that JSON keeps whole, such as a number, a text or an array of them.
func Read[T, K any](r Request, start K, keyOf func(T) K, fetch func(after K, limit int) ([]T, error)) (Page[T], error) {
	if r.Limit < 1 {
		return Page[T]{}, errs.Errorf(errs.Invalid, "the limit must be at least 1")
	}
	after, err := After(r, start)
	if err != nil {
		return Page[T]{}, err
	}
	rows, err := fetch(after, r.Limit+1) // one more shows whether a page follows
	if err != nil || len(rows) <= r.Limit {
		return Page[T]{Rows: rows}, err
	}
	key, err := json.Marshal(keyOf(rows[r.Limit-1]))
	return Page[T]{rows[:r.Limit], base64.RawURLEncoding.EncodeToString(key)}, err
}

// After returns the key that the page of a request follows.
func After[K any](r Request, start K) (after K, err error) {
	if r.Cursor == "" {
		return start, nil
	}
	key, err := base64.RawURLEncoding.DecodeString(r.Cursor)
	if err != nil || json.Unmarshal(key, &after) != nil {
		return after, errs.Errorf(errs.Invalid, "%q is not a cursor: use the one that came with the last page", r.Cursor)
	}
	return after, nil
}
