package attemptdb

import (
	"context"
	"errors"

	"github.com/contestarchive/contest-archive/store/sqlite"
)

// WithoutFingerprint returns some of the attempts that were stored before there were fingerprints.
func (as *Attempts) WithoutFingerprint(ctx context.Context, limit int) ([]Attempt, error) {
	return sqlite.All(ctx, as.db, scanAttempt, selectAttempts+`WHERE a.fingerprint IS NULL LIMIT ?`, limit)
}

// SetFingerprints stores fingerprints, by the ids of their attempts.
func (as *Attempts) SetFingerprints(ctx context.Context, fingerprints map[int64][]byte) error {
	return as.db.Write(ctx, func(tx *sqlite.Tx) (err error) {
		for id, fingerprint := range fingerprints {
			err = errors.Join(err, tx.Exec(`UPDATE attempts SET fingerprint = ? WHERE id = ?`, fingerprint, id))
		}
		return err
	})
}

// Identical returns each other person's first attempt that has the fingerprint of this one, oldest first.
func (as *Attempts) Identical(ctx context.Context, a Attempt, limit int) ([]Attempt, error) {
	return sqlite.All(ctx, as.db, scanAttempt, selectAttempts+`WHERE a.id IN (
		SELECT min(id) FROM attempts WHERE fingerprint = (SELECT fingerprint FROM attempts WHERE id = ?) AND problem = ? AND owner_id != ? GROUP BY owner_id)
		ORDER BY a.id LIMIT ?`, a.ID, a.Problem, a.OwnerID, limit)
}
