// Package sqlite is the one database file that every feature keeps its tables
// in. A feature takes a [DB] and writes its own queries.
//
// One goroutine writes, and commits all the writes that are waiting together,
// so that they share the cost of reaching the disk. A pool of connections
// reads. No read should stay open while a caller works: go through a long list
// page by page, by key, so that a stalled download never holds the write-ahead
// log open.
//
// Statements are prepared once and kept, so a query must be constant text with
// its values as arguments. Times are stored as microseconds since 1970.
package sqlite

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

	"github.com/contestarchive/contest-archive/internal/errs"
)

// ErrFull says that a write found no room.
var ErrFull = errs.Errorf(errs.Full, "the disk is full or cannot be written")

// A DB is an open database file. It is safe for concurrent use, and other processes
// may have the same file open.
type DB struct {
	file file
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

// Now reads the clock of [Options].
func (db *DB) Now() time.Time { return db.now() }

// A Querier reads: the pool for what is committed, or a transaction.
type Querier interface {
	// Each calls scan for every row.
	Each(ctx context.Context, query string, args []any, scan func(*sql.Rows) error) error
}

// Each calls scan for every row of a query on what is committed.
func (db *DB) Each(ctx context.Context, query string, args []any, scan func(*sql.Rows) error) error {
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

// Get is [Get] on what is committed.
func (db *DB) Get(ctx context.Context, query string, args []any, into ...any) error {
	return Get(ctx, db, query, args, into...)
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

// code returns SQLite's primary result code for an error, or 0.
func code(err error) int {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return e.Code() & 0xff
	}
	return 0
}

// ErrDamaged marks damage that SQLite itself does not notice.
var ErrDamaged = errors.New("the archive is damaged")

// IsDamage reports whether an error comes of damage to the file.
func IsDamage(err error) bool {
	return code(err) == sqlite3.SQLITE_CORRUPT || errors.Is(err, ErrDamaged)
}

// IsDiskError reports whether the disk failed or was full, as opposed to the
// query or the file being at fault.
func IsDiskError(err error) bool {
	return code(err) == sqlite3.SQLITE_FULL || code(err) == sqlite3.SQLITE_IOERR
}

// explainWrite marks the errors of a disk with no room. A quota or a limit on
// file size reaches SQLite as an I/O error.
func explainWrite(err error) error {
	if IsDiskError(err) {
		return fmt.Errorf("%w: %w", ErrFull, err)
	}
	return err
}
