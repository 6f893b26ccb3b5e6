package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Backup copies the archive at path to a new file, as it is at one moment, while
// others may go on writing to it. It upgrades nothing, so any version of the
// program can back up any archive.
func Backup(ctx context.Context, path, dest string) error {
	if err := checkPath(path, true); err != nil {
		return explainOpen(path, err)
	}
	pool, err := connect(path, waitForLocks)
	if err != nil {
		return err
	}
	defer pool.Close()
	if _, err := formatOf(ctx, pool, path); err != nil {
		return explainOpen(path, err)
	}
	// SQLite would apply a log or journal that was left there to the copy.
	for _, name := range []string{dest, dest + "-wal", dest + "-journal"} {
		if _, err := os.Lstat(name); err == nil {
			return fmt.Errorf("%s exists, and a backup never replaces a file: choose another name", name)
		}
	}
	if err := copyTo(ctx, pool, dest); err != nil {
		return fmt.Errorf("no backup was made: %w", err)
	}
	return nil
}

// copyTo writes a snapshot of a database to dest. The name appears only once
// the copy is whole and on the disk.
func copyTo(ctx context.Context, pool *sql.DB, dest string) error {
	folder, err := filepath.Abs(filepath.Dir(dest)) // SQLite would take "file:…" for a URI
	if err != nil {
		return err
	}
	file, err := os.CreateTemp(folder, ".partial-copy-*")
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write to the folder %s: %w", filepath.Dir(dest), cause.Err)
	} else if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = pool.ExecContext(ctx, `VACUUM INTO ?`, file.Name())
	if err := errors.Join(explainWrite(err), file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), dest); err != nil {
		return err
	}
	if names, err := os.Open(folder); err == nil {
		_ = names.Sync() // not every system can sync a folder
		names.Close()
	}
	return nil
}
