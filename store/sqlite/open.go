package sqlite

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"time"

	sqlite3 "modernc.org/sqlite/lib"
)

// Options steer [Open].
type Options struct {
	// MustExist refuses to start a new archive, for work that only makes sense
	// on an old one: a mistyped path is then an error, not an empty result.
	MustExist bool
	// Now is the clock; nil means [time.Now].
	Now func() time.Time
	// Note, if set, is told what a person should know, such as that the file is new.
	Note func(string)
}

// waitForLocks is [lockTimeout] as a pragma.
const waitForLocks = "busy_timeout(120000)"

// Pragmas go in the DSN, so that every connection has them.
var (
	readerPragmas = []string{waitForLocks, "query_only(1)"}
	writerPragmas = []string{
		waitForLocks, "journal_mode(WAL)", "synchronous(FULL)", "foreign_keys(1)",
		"secure_delete(1)",      // what is erased is gone from the file
		"wal_autocheckpoint(0)", // see [checkpointer]
		"cache_size(-8192)",
	}
)

// Open opens the archive at path, and creates or migrates it as needed. A file
// that it cannot use is left as it was, and the error is one line for a person.
func Open(ctx context.Context, path string, migrations fs.FS, options Options) (*DB, error) {
	db, err := open(ctx, path, migrations, options)
	if err != nil {
		return nil, explainOpen(path, err)
	}
	return db, nil
}

func open(ctx context.Context, path string, migrations fs.FS, options Options) (*DB, error) {
	f, err := locate(ctx, path, options)
	if err != nil {
		return nil, err
	}
	if err := migrate(ctx, f, migrations); err != nil {
		return nil, err
	}
	db := &DB{file: f, now: options.Now}
	if db.now == nil {
		db.now = time.Now
	}
	if db.writer, err = startWriter(ctx, f, db.now); err != nil {
		return nil, err
	}
	db.readers = f.connect(readerPragmas...)
	// Reading is all processor work, and each connection holds a page cache.
	size := min(2*runtime.GOMAXPROCS(0), 16)
	db.readers.SetMaxOpenConns(size)
	db.readers.SetMaxIdleConns(size)
	return db, nil
}

// A refusal is an error that already reads as one clear line.
type refusal string

func (r refusal) Error() string { return string(r) }

func refusef(format string, args ...any) error { return refusal(fmt.Sprintf(format, args...)) }

func notDatabase(path string) error {
	return refusef("%s is not a database; it was left as it is", path)
}

func notWritable(path string) error {
	return refusef("cannot write to %s: both the file and its folder must be writable", path)
}

func explainOpen(path string, err error) error {
	if _, ok := errors.AsType[refusal](err); ok {
		return err
	}
	switch code(err) {
	case sqlite3.SQLITE_NOTADB:
		return notDatabase(path)
	case sqlite3.SQLITE_CORRUPT:
		return refusef("%s is damaged; it was left as it is, so restore a backup", path)
	case sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM:
		return notWritable(path)
	}
	return fmt.Errorf("opening %s: %w", path, explainWrite(err))
}
