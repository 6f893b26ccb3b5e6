package sqlite

import (
	"context"
	"database/sql"
	"fmt"
	"os"

	"github.com/contestarchive/contest-archive/internal/files/wholefile"
)

// Backup copies the archive at path to a new file, as it is at one moment, while
// others may go on writing to it. It upgrades nothing, so any version of the
// program can back up any archive.
func Backup(ctx context.Context, path, dest string) error {
	f, err := locate(ctx, path, Options{MustExist: true})
	if err != nil {
		return explainOpen(path, err)
	}
	pool := f.connect(waitForLocks)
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

// copyTo writes a snapshot of a database to dest. Like the database, it holds
// password hashes, so only its owner may read it.
func copyTo(ctx context.Context, pool *sql.DB, dest string) error {
	return wholefile.Fill(dest, 0o600, func(file *os.File) error {
		_, err := pool.ExecContext(ctx, `VACUUM INTO ?`, file.Name())
		return explainWrite(err)
	})
}
