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

	"github.com/contestarchive/contest-archive/internal/files/wholefile"
)

// A file is where a database is, and how to reach it.
type file struct {
	name string // as it was given, for messages
	path string // absolute, with no symbolic link
	// exclusive keeps the index of the log in memory and locks other processes out.
	// Sharing needs a new file beside the database, which a full disk refuses.
	exclusive bool
}

// locate checks a path, and creates the file unless it must exist.
func locate(ctx context.Context, name string, options Options) (f file, err error) {
	note := func(format string, args ...any) {
		if options.Note != nil {
			options.Note(fmt.Sprintf(format, args...))
		}
	}
	f.name = name
	if err := checkPath(name, options.MustExist); err != nil {
		return f, err
	}
	if f.path, err = wholefile.Resolve(name); errors.Is(err, fs.ErrNotExist) {
		folder, _ := filepath.Split(name)
		return f, refusef("cannot create %s: the folder %s does not exist", name, strings.TrimRight(folder, `/\`))
	} else if err != nil {
		return f, err
	}

	hasLog := sizeOf(f.path+"-wal") > 0
	switch size := sizeOf(f.path); {
	case size == 0 && hasLog:
		// SQLite would delete the log, which may hold the only copy of new work.
		return f, refusef("%s is empty, but its log %s-wal is not; both were left as they are, so move them away and restore a backup", name, f.path)
	case size == 0:
		note("%s is an empty file, so a new archive starts in it; if it held one, stop now and restore a backup", name)
		_ = os.Chmod(f.path, 0o600) // it may be another user's
	case size < 0:
		// It will hold password hashes, and SQLite gives its log the same mode. Any
		// trouble with the path shows, in better words, when SQLite opens it.
		if created, err := os.OpenFile(f.path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
			created.Close()
			note("created a new, empty archive in %s", name)
		}
	default:
		if _, err := readFormat(ctx, f); IsDiskError(err) && runtime.GOOS != "windows" {
			f.exclusive = true
			note("the disk of %s is full, so no other program can open it while this one runs", name)
		}
	}
	return f, nil
}

// sizeOf returns -1 for a file that is not there.
func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return -1
	}
	return info.Size()
}

// connect returns a pool on the file, whatever characters its path holds.
func (f file) connect(pragmas ...string) *sql.DB {
	query := url.Values{"_pragma": pragmas, "_txlock": {"immediate"}}
	if f.exclusive {
		query.Set("vfs", "unix-excl")
	}
	dsn := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(f.path), "/"), RawQuery: query.Encode()}
	pool, _ := sql.Open("sqlite", dsn.String()) // fails only for an unknown driver
	return pool
}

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
	return nil
}
