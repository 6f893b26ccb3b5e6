package problemdb

import (
	"context"
	"errors"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// discardAbandoned deletes what additions that were killed have left.
func discardAbandoned(ctx context.Context, db *sqlite.DB) error {
	ids, err := sqlite.All(ctx, db, sqlite.Column[int64], `SELECT id FROM additions WHERE touched_at < ? -- scans: they are few`,
		db.Now().Add(-abandonedAfter).UnixMicro())
	for _, id := range ids {
		err = errors.Join(err, discard(ctx, db, id))
	}
	return err
}

// discard ends an addition, and deletes the files that it did not commit, in
// short transactions.
func discard(ctx context.Context, db *sqlite.DB, addition int64) error {
	for done := addition == 0; !done; {
		err := db.Write(ctx, func(tx *sqlite.Tx) (err error) {
			done, err = discardSome(tx, addition)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func discardSome(tx *sqlite.Tx, addition int64) (done bool, err error) {
	if err := tx.Exec(`UPDATE additions SET touched_at = 0 WHERE id = ?`, addition); err != nil {
		return false, err
	}
	const maxChunks = maxBatchBytes / chunkSize
	var deleted int64
	for files := 0; files < maxBatchChunks && deleted < maxBatchBytes; files++ {
		var file, size int64
		err := tx.Get(`SELECT id, size FROM package_files WHERE addition_id = ? LIMIT 1`, []any{addition}, &file, &size)
		if errors.Is(err, errs.ErrNotFound) {
			return true, tx.Exec(`DELETE FROM additions WHERE id = ?`, addition)
		}
		public, publicErr := tx.Update(`DELETE FROM public_chunks WHERE rowid IN (SELECT rowid FROM public_chunks WHERE file_id = ? LIMIT ?)`, file, maxChunks)
		secret, secretErr := tx.Update(`DELETE FROM secret_chunks WHERE rowid IN (SELECT rowid FROM secret_chunks WHERE file_id = ? LIMIT ?)`, file, maxChunks)
		if err := errors.Join(err, publicErr, secretErr); err != nil || public+secret >= maxChunks {
			return false, err
		}
		if err := tx.Exec(`DELETE FROM package_files WHERE id = ?`, file); err != nil {
			return false, err
		}
		deleted += size
	}
	return false, nil
}
