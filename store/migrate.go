package store

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/pressly/goose/v3"

	"github.com/contestarchive/contest-archive/migrations"
)

// applicationID is what the first migration writes in the file's header.
const applicationID = 0x43417263

// migrate brings the file to this version's schema, after copying it aside.
// Until it knows the file to be an archive that it understands, it only reads.
func migrate(ctx context.Context, path string) error {
	files, err := fs.Glob(migrations.Files, "*.sql")
	if err != nil {
		return err
	}
	latest := len(files)

	pool, err := connect(path, "busy_timeout(120000)", "synchronous(FULL)")
	if err != nil {
		return err
	}
	defer pool.Close()
	provider, err := goose.NewProvider(goose.DialectSQLite3, pool, migrations.Files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}

	// Two processes may start on one file together. Each migration is one
	// transaction, so the loser fails cleanly, and looks again.
	for attempt := 1; ; attempt++ {
		version, err := schemaVersion(ctx, pool, path)
		switch {
		case err != nil || version == latest:
			return err
		case version > latest:
			return refusef("%s is from a newer version of the archive (format %d; this one reads up to %d): upgrade to open it",
				path, version, latest)
		case version > 0 && attempt == 1:
			if err := copyAside(ctx, pool, path, version); err != nil {
				return fmt.Errorf("copying it before the upgrade: %w", err)
			}
		}
		if _, err = provider.Up(ctx); err == nil || attempt == 5 {
			return err
		}
		time.Sleep(time.Duration(attempt) * 40 * time.Millisecond)
	}
}

// schemaVersion returns the number of the last migration, or 0 for a new file.
func schemaVersion(ctx context.Context, pool *sql.DB, path string) (int, error) {
	var id, tables, version int
	err := pool.QueryRowContext(ctx, `
		SELECT (SELECT application_id FROM pragma_application_id), count(*)
		FROM sqlite_schema WHERE tbl_name NOT IN ('goose_db_version', 'sqlite_sequence')`).Scan(&id, &tables)
	switch {
	case err != nil || id == 0 && tables == 0:
		return 0, err
	case id != applicationID:
		return 0, refusef("%s is another program's database; it was left as it is", path)
	}
	err = pool.QueryRowContext(ctx, `SELECT max(version_id) FROM goose_db_version`).Scan(&version)
	return version, err
}

// copyAside keeps the archive as it was before an upgrade, in PATH.format-N.
func copyAside(ctx context.Context, pool *sql.DB, path string, version int) error {
	dest := fmt.Sprintf("%s.format-%d", path, version)
	for n := 2; ; n++ {
		if _, err := os.Lstat(dest); err != nil {
			return copyTo(ctx, pool, dest)
		}
		dest = fmt.Sprintf("%s.format-%d.%d", path, version, n)
	}
}
