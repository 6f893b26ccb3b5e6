// Package store holds the queries of the history: submissions, their files,
// results, cases and boards, and the totals and the search index over them.
//
// It checks nothing that a person typed and knows nothing of who may do what.
// Those belong to the use cases.
//
// The package is the archive's own, and is importable only because a release
// had it here. Other programs should use the HTTP API.
package store

import (
	"context"
	"errors"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/search/searchdb"
	"github.com/contestarchive/contest-archive/migrations"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Errors that callers tell apart.
var (
	ErrNotFound = errs.ErrNotFound
	ErrFull     = sqlite.ErrFull
)

// A DB is an open archive. It is safe for concurrent use, and other processes
// may have the same file open.
type DB struct {
	*searchQueries
	file *sqlite.DB
}

// New returns the queries on an open file, and removes what a killed process left
// of a large upload.
func New(ctx context.Context, file *sqlite.DB) *DB {
	db := &DB{searchdb.New(file), file}
	_ = db.removeAbandoned(ctx) // a full or damaged archive must still open
	return db
}

// Options steer [Open].
type Options = sqlite.Options

// Open opens the archive at path, and creates or migrates it as needed.
//
// Deprecated: Use the archive's commands or its HTTP API.
func Open(ctx context.Context, path string, options Options) (*DB, error) {
	file, err := sqlite.Open(ctx, path, migrations.Files, options)
	if err != nil {
		return nil, err
	}
	return New(ctx, file), nil
}

// Backup copies the archive at path to a new file.
//
// Deprecated: Run "archive backup".
func Backup(ctx context.Context, path, dest string) error { return sqlite.Backup(ctx, path, dest) }

// Close waits for the writes under way, and closes the file.
func (db *DB) Close() error { return db.file.Close() }

// Ping checks that the database can be read.
func (db *DB) Ping(ctx context.Context) error {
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

func (db *DB) write(ctx context.Context, apply func(*tx) error) error {
	return db.file.Write(ctx, func(t *sqlite.Tx) error { return apply(sqlite.BufferOf(t, newTx)) })
}
