package problemdb

import (
	"context"
	"errors"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Begin starts an addition, which the caller must close.
func (ps *Problems) Begin(ctx context.Context) (*Addition, error) {
	if err := ps.DiscardAbandoned(ctx); err != nil {
		return nil, err
	}
	a := &Addition{db: ps.db, batched: make(map[string]bool)}
	err := ps.db.Write(ctx, func(tx *sqlite.Tx) (err error) {
		a.id, err = tx.Insert(`INSERT INTO additions (touched_at) VALUES (?)`, tx.Now().UnixMicro())
		return err
	})
	if err != nil {
		return nil, err
	}
	ctx, a.stopHeartbeat = context.WithCancel(ctx)
	go func() {
		for tick := time.Tick(heartbeat); ; {
			select {
			case <-tick:
				_ = a.db.Write(ctx, a.touch) // the next flush meets the same error
			case <-ctx.Done():
				return
			}
		}
	}()
	return a, nil
}

func (a *Addition) touch(tx *sqlite.Tx) error {
	n, err := tx.Update(`UPDATE additions SET touched_at = ? WHERE id = ? AND touched_at > 0`, tx.Now().UnixMicro(), a.id)
	if err == nil && n == 0 {
		return errs.Errorf(errs.Conflict, "the work stood still for over a minute and was given up; try again")
	}
	return err
}

// Close deletes the files that were not committed. If that fails, they count as abandoned.
func (a *Addition) Close(ctx context.Context) {
	a.stopHeartbeat()
	_ = discard(context.WithoutCancel(ctx), a.db, a.id)
}

// DiscardAbandoned deletes what additions that were killed have left.
func (ps *Problems) DiscardAbandoned(ctx context.Context) error {
	ids, err := sqlite.All(ctx, ps.db, sqlite.Column[int64], `SELECT id FROM additions WHERE touched_at < ? -- scans: they are few`,
		ps.db.Now().Add(-abandonedAfter).UnixMicro())
	for _, id := range ids {
		err = errors.Join(err, discard(ctx, ps.db, id))
	}
	return err
}

// discard ends an addition, and deletes the files that it did not commit, in
// short transactions.
func discard(ctx context.Context, db *sqlite.DB, addition int64) error {
	for done := false; !done; {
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
