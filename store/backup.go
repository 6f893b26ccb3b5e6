package store

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
)

// copyTo writes a snapshot of a database to dest. The name appears only once
// the copy is whole and on the disk.
func copyTo(ctx context.Context, pool *sql.DB, dest string) error {
	file, err := os.CreateTemp(filepath.Dir(dest), "."+filepath.Base(dest)+".*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = pool.ExecContext(ctx, `VACUUM INTO ?`, file.Name())
	if err := errors.Join(explainWrite(err), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), dest)
}
