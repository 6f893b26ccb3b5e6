package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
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
}

// waitForLocks is [lockTimeout] as a pragma.
const waitForLocks = "busy_timeout(120000)"

// Pragmas go in the DSN, so that every connection has them.
var (
	readerPragmas = []string{waitForLocks, "query_only(1)"}
	writerPragmas = []string{
		waitForLocks, "journal_mode(WAL)", "synchronous(FULL)", "foreign_keys(1)",
		"secure_delete(1)",         // what is erased is gone from the file
		"wal_autocheckpoint(4000)", // pages, which is half of maxLog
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
	if err := checkPath(path, options.MustExist); err != nil {
		return nil, err
	}
	// It will hold password hashes, and SQLite gives its log the same mode. Any
	// trouble with the path shows, in better words, when SQLite opens it.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		file.Close()
	}
	if err := migrate(ctx, path, migrations); err != nil {
		return nil, err
	}
	db := &DB{path: path, now: options.Now}
	if db.now == nil {
		db.now = time.Now
	}
	var err error
	if db.writer, err = startWriter(ctx, path, db.now); err != nil {
		return nil, err
	}
	if db.readers, err = connect(path, readerPragmas...); err != nil {
		return nil, errors.Join(err, db.writer.close())
	}
	// Reading is all processor work, and each connection holds a page cache.
	size := min(2*runtime.GOMAXPROCS(0), 16)
	db.readers.SetMaxOpenConns(size)
	db.readers.SetMaxIdleConns(size)
	return db, nil
}

// connect opens a pool on a file, whatever characters its path holds.
func connect(path string, pragmas ...string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	dsn := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: url.Values{"_pragma": pragmas, "_txlock": {"immediate"}}.Encode(),
	}
	return sql.Open("sqlite", dsn.String())
}

// A refusal is an error that already reads as one clear line.
type refusal string

func (r refusal) Error() string { return string(r) }

func refusef(format string, args ...any) error { return refusal(fmt.Sprintf(format, args...)) }

func checkPath(path string, mustExist bool) error {
	info, err := os.Stat(path)
	switch {
	case path == "":
		return refusef("the database needs a file name")
	case err == nil && info.IsDir():
		return refusef("%s is a folder: name a database file, such as %s", path, filepath.Join(path, "archive.db"))
	case err == nil && info.Size() > 0 && info.Size() < 512:
		// SQLite would take a file of one byte for an empty database.
		return notDatabase(path)
	case err == nil && !writable(path, info), errors.Is(err, fs.ErrPermission):
		// SQLite would open it to read, and leave a log that nobody can write.
		return notWritable(path)
	case mustExist && (errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0):
		return refusef("there is no archive at %s", path)
	case !errors.Is(err, fs.ErrNotExist):
		return err
	}
	if _, err := os.Stat(filepath.Dir(path)); errors.Is(err, fs.ErrNotExist) {
		return refusef("cannot create %s: the folder %s does not exist", path, filepath.Dir(path))
	}
	return nil
}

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
