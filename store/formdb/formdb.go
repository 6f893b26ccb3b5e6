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

// WithKey returns the context for the writes of the form that has a key.
func WithKey(ctx context.Context, key string) context.Context {
	return context.WithValue(ctx, contextKey{}, key)
}

// Part returns the context for one of several rows that a form adds to one table.
func Part(ctx context.Context, name string) context.Context {
	if key, ok := ctx.Value(contextKey{}).(string); ok {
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
	key, ok := ctx.Value(contextKey{}).(string)
	if !ok {
		id, err = insert()
		return id, false, err
	}
	err = t.Get(`SELECT id FROM `+table+` WHERE id = (SELECT row_id FROM sent_forms WHERE key = ? AND table_name = ?)`, []any{key, table}, &id)
	if !errors.Is(err, errs.ErrNotFound) {
		return id, err == nil, err
	}
	if id, err = insert(); err != nil {
		return 0, false, err
	}
	return id, false, t.Exec(`INSERT OR REPLACE INTO sent_forms (key, table_name, row_id) VALUES (?, ?, ?)`, key, table, id)
}
