// Package formdb makes a form take effect once, however often it is sent.
//
// A request's context carries the key of its form. The write that the form asks
// for stores that key in its own transaction, so no double click, second tab or
// restart can come between the two.
package formdb

import (
	"context"
	"errors"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

type contextKey struct{}

// WithKey returns the context for the writes of the form that has a key. Under
// the empty key, every write takes effect.
func WithKey(ctx context.Context, key string) context.Context {
	return context.WithValue(ctx, contextKey{}, key)
}

func keyOf(ctx context.Context) string {
	key, _ := ctx.Value(contextKey{}).(string)
	return key
}

// Part returns the context for one of several rows that a form adds to one table.
func Part(ctx context.Context, name string) context.Context {
	if key := keyOf(ctx); key != "" {
		return WithKey(ctx, key+"/"+name)
	}
	return ctx
}

// Once calls insert, which adds a row to a table and returns its id. If the form
// of ctx has added one before, Once returns that row's id instead, and repeated.
// A form whose row has been erased since takes effect again.
//
// The table's name must be a constant, and its ids must never be used twice.
func Once(ctx context.Context, t *sqlite.Tx, table string, insert func() (int64, error)) (id int64, repeated bool, err error) {
	if id, err = Added(context.WithoutCancel(ctx), t, table); !errors.Is(err, errs.ErrNotFound) {
		return id, err == nil, err
	}
	id, err = insert()
	if key := keyOf(ctx); key != "" && err == nil {
		err = t.Exec(`INSERT OR REPLACE INTO sent_forms (key, table_name, row_id) VALUES (?, ?, ?)`, key, table, id)
	}
	return id, false, err
}

// Added returns the id of the row that the form of ctx has added to a table, or
// [errs.ErrNotFound].
func Added(ctx context.Context, q sqlite.Querier, table string) (int64, error) {
	key := keyOf(ctx)
	if key == "" {
		return 0, errs.ErrNotFound
	}
	return sqlite.Value[int64](ctx, q,
		`SELECT id FROM `+table+` WHERE id = (SELECT row_id FROM sent_forms WHERE key = ? AND table_name = ?)`, key, table)
}
