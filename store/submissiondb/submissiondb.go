// Package submissiondb stores the history: submissions, their files, judgements,
// results and cases, and the totals and the search index over them.
package submissiondb

import (
	"context"
	"errors"

	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Queries read and write submissions.
type Queries struct{ file *sqlite.DB }

// New returns the queries on an open file.
func New(file *sqlite.DB) *Queries { return &Queries{file} }

// Ping checks that the database can be read.
func (db *Queries) Ping(ctx context.Context) error {
	var id int64
	return db.file.Get(ctx, `SELECT coalesce(max(id), 0) FROM submissions`, nil, &id)
}

// A tx is a transaction that gathers its changes to the totals and to the search
// index, and writes them once before the commit.
type tx struct {
	*sqlite.Tx
	totals map[totalKey]int64
	terms  map[int64]listing
}

func newTx(t *sqlite.Tx) *tx { return &tx{t, map[totalKey]int64{}, map[int64]listing{}} }

func (t *tx) Flush() error { return errors.Join(t.flushTotals(), t.flushSearch()) }

func (db *Queries) write(ctx context.Context, apply func(*tx) error) error {
	return db.file.Write(ctx, func(t *sqlite.Tx) error { return apply(sqlite.BufferOf(t, newTx)) })
}
