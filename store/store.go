// Package store keeps an archive in one SQLite file.
//
// One goroutine writes, and commits all the writes that are waiting together,
// so that they share the cost of reaching the disk. A pool of connections
// reads. No read stays open while a caller works: long walks go page by page,
// by key, so a stalled download never holds the write-ahead log open.
//
// The store checks nothing that a person typed and knows nothing of who may do
// what. Those belong to the use cases.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Errors that callers tell apart.
var (
	ErrNotFound = errors.New("not found")
	ErrFull     = errors.New("the disk is full or cannot be written")
)

// A DB is an open archive. It is safe for concurrent use, and other processes
// may have the same file open.
type DB struct {
	path string
	now  func() time.Time

	readers    *sql.DB
	statements sync.Map // query → *sql.Stmt of readers
	writer     *writer
}

// Close waits for the writes under way, and closes the file.
func (db *DB) Close() error {
	// The writer closes last, and so folds the log into the file.
	return errors.Join(db.readers.Close(), db.writer.close())
}

// Ping checks that the database can be read.
func (db *DB) Ping(ctx context.Context) error {
	var id int64
	return db.get(ctx, `SELECT coalesce(max(id), 0) FROM submissions`, nil, &id)
}

// A querier reads: the pool for what is committed, or a transaction.
type querier interface {
	// each calls scan for every row.
	each(ctx context.Context, query string, args []any, scan func(*sql.Rows) error) error
}

func (db *DB) each(ctx context.Context, query string, args []any, scan func(*sql.Rows) error) error {
	statement, ok := db.statements.Load(query)
	if !ok {
		prepared, err := db.readers.PrepareContext(ctx, plannedOnce(query))
		if err != nil {
			return err
		}
		if statement, ok = db.statements.LoadOrStore(query, prepared); ok {
			prepared.Close()
		}
	}
	return eachRow(ctx, statement.(*sql.Stmt), args, scan)
}

// plannedOnce hides a query's limit from SQLite's planner. It would look at the
// value, and so compile the statement again each time that one is bound.
func plannedOnce(query string) string { return strings.ReplaceAll(query, "LIMIT ?", "LIMIT +?") }

func (db *DB) get(ctx context.Context, query string, args []any, into ...any) error {
	return get(ctx, db, query, args, into...)
}

func eachRow(ctx context.Context, statement *sql.Stmt, args []any, scan func(*sql.Rows) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	// Every query is short, and watching a context costs two goroutines.
	rows, err := statement.QueryContext(context.Background(), args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// get scans the one row of a query, or returns [ErrNotFound].
func get(ctx context.Context, q querier, query string, args []any, into ...any) error {
	found := false
	err := q.each(ctx, query, args, func(rows *sql.Rows) error {
		found = true
		return rows.Scan(into...)
	})
	if err == nil && !found {
		return ErrNotFound
	}
	return err
}

// all returns every row of a query.
func all[T any](ctx context.Context, q querier, scan func(*sql.Rows) (T, error), query string, args ...any) ([]T, error) {
	var values []T
	err := q.each(ctx, query, args, func(rows *sql.Rows) error {
		value, err := scan(rows)
		values = append(values, value)
		return err
	})
	return values, err
}

// one returns the one row of a query, or [ErrNotFound].
func one[T any](ctx context.Context, q querier, scan func(*sql.Rows) (T, error), query string, args ...any) (T, error) {
	values, err := all(ctx, q, scan, query, args...)
	if err == nil && len(values) == 0 {
		err = ErrNotFound
	}
	if err != nil {
		return *new(T), err
	}
	return values[0], nil
}

// code returns SQLite's primary result code for an error, or 0.
func code(err error) int {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return e.Code() & 0xff
	}
	return 0
}

// explainWrite marks the errors of a disk with no room. A quota or a limit on
// file size reaches SQLite as an I/O error.
func explainWrite(err error) error {
	if c := code(err); c == sqlite3.SQLITE_FULL || c == sqlite3.SQLITE_IOERR {
		return fmt.Errorf("%w: %w", ErrFull, err)
	}
	return err
}

func timeOf(micros int64) time.Time { return time.UnixMicro(micros).UTC() }
