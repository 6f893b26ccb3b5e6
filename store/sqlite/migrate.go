package sqlite

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"time"

	"github.com/pressly/goose/v3"
	sqlite3 "modernc.org/sqlite/lib"
)

// applicationID is what the first migration writes in the file's header.
const applicationID = 0x43417263

// migrate brings the file to the last of the migrations, and into WAL mode.
// Until it knows the file to be an archive that it understands, it only reads.
func migrate(ctx context.Context, file file, migrations fs.FS) error {
	names, err := fs.Glob(migrations, "*.sql")
	if err != nil {
		return err
	}
	latest, err := goose.NumericComponent(names[len(names)-1])
	if err != nil {
		return err
	}
	// Processes that start together get in each other's way only for a moment.
	// One that stays has the file open at its older format.
	for range 50 {
		f, err := readFormat(ctx, file)
		switch {
		case err != nil || f.version == latest && f.wal:
			return err
		case f.version > latest:
			return refusef("%s is from a newer version of the archive (format %d; this one reads up to %d): upgrade to open it",
				file.name, f.version, latest)
		}
		if err := upgrade(ctx, file, migrations, latest); code(err) != sqlite3.SQLITE_BUSY {
			return err
		}
		time.Sleep(rand.N(40 * time.Millisecond))
	}
	return refusef("%s needs an upgrade, and another program has it open: stop that program first", file.name)
}

// upgrade has the file to itself from start to end, so no process meets half a
// schema, and no older server goes on writing to a newer one.
func upgrade(ctx context.Context, file file, migrations fs.FS, latest int64) error {
	pool := file.connect("locking_mode(EXCLUSIVE)", "synchronous(FULL)")
	defer pool.Close()
	pool.SetMaxOpenConns(1)
	if _, err := pool.ExecContext(ctx, `BEGIN EXCLUSIVE; COMMIT`); err != nil {
		return err
	}
	f, err := formatOf(ctx, pool, file.name)
	if err != nil {
		return err
	}
	if 0 < f.version && f.version < latest {
		if err := backUpBeforeUpgrade(ctx, pool, file.path, f.version); err != nil {
			return refusef("%s needs an upgrade, and was left as it is, because it could not be copied first: %v", file.name, err)
		}
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, pool, migrations, goose.WithDisableGlobalRegistry(true))
	if err == nil {
		_, err = provider.Up(ctx)
	}
	if err == nil {
		_, err = pool.ExecContext(ctx, `PRAGMA journal_mode = WAL`)
	}
	return err
}

// A format is the state that a file is in.
type format struct {
	version int64 // of its last migration; 0 for a new file
	wal     bool  // false for a new file and for a backup
}

func readFormat(ctx context.Context, file file) (format, error) {
	pool := file.connect(waitForLocks)
	defer pool.Close()
	return formatOf(ctx, pool, file.name)
}

func formatOf(ctx context.Context, pool *sql.DB, path string) (f format, err error) {
	var id, tables int
	err = pool.QueryRowContext(ctx, `
		SELECT (SELECT application_id FROM pragma_application_id), (SELECT journal_mode = 'wal' FROM pragma_journal_mode), count(*)
		FROM sqlite_schema WHERE tbl_name NOT IN ('goose_db_version', 'sqlite_sequence')`).Scan(&id, &f.wal, &tables)
	switch {
	case err != nil || id == 0 && tables == 0:
		return f, err
	case id != applicationID:
		return f, refusef("%s is another program's database; it was left as it is", path)
	}
	err = pool.QueryRowContext(ctx, `SELECT max(version_id) FROM goose_db_version`).Scan(&f.version)
	return f, err
}

// backUpBeforeUpgrade keeps the archive as it was before an upgrade, in PATH.format-N.
func backUpBeforeUpgrade(ctx context.Context, pool *sql.DB, path string, version int64) error {
	dest := fmt.Sprintf("%s.format-%d", path, version)
	for n := 2; ; n++ {
		if _, err := os.Lstat(dest); err != nil {
			return copyTo(ctx, pool, dest)
		}
		dest = fmt.Sprintf("%s.format-%d.%d", path, version, n)
	}
}
