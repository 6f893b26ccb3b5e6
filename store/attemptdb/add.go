package attemptdb

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/formdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// repeatWindow is how long the same source counts as sent by accident.
const repeatWindow = 10 * time.Minute

// An Upload is a program that someone sends.
type Upload struct {
	Problem string
	// Name is the file's. Without a known extension, the language is told from the source.
	Name string
	// Language, if set, is the id of a language, and overrules the name.
	Language string
	Source   []byte

	// Key makes a retry safe: a person's upload with the same key is stored once.
	Key string
	// UnlessRepeated stores nothing if the person has just sent the same program
	// for the problem, as after a double click or the Back button.
	UnlessRepeated bool
}

// Add stores a checked upload, whose language is given by name, and queues it. If it
// repeats an earlier attempt, it returns that one's id.
func (as *Attempts) Add(ctx context.Context, ownerID int64, u Upload, fingerprint []byte) (id int64, repeated bool, err error) {
	row := newRow{u, ownerID, sha256.Sum256(u.Source), fingerprint}
	err = as.db.Write(ctx, func(tx *sqlite.Tx) (err error) {
		id, err = row.findEarlier(tx)
		if repeated = err == nil; errors.Is(err, errs.ErrNotFound) {
			id, repeated, err = formdb.Once(ctx, tx, "attempts", func() (int64, error) { return row.insert(tx) })
		}
		return err
	})
	return id, repeated, err
}

type newRow struct {
	Upload
	ownerID     int64
	hash        [sha256.Size]byte
	fingerprint []byte
}

func (r newRow) requestKey() any {
	if r.Key == "" {
		return nil
	}
	key := sha256.Sum256(fmt.Append(nil, r.ownerID, ":", r.Key))
	return key[:]
}

// findEarlier returns the attempt that this upload repeats, or errs.ErrNotFound.
func (r newRow) findEarlier(tx *sqlite.Tx) (id int64, err error) {
	var same bool
	switch {
	case r.Key != "":
		err = tx.Get(`SELECT a.id, (problem, name, hash) = (?, ?, ?) FROM attempts a JOIN sources s ON s.id = source_id WHERE request_key = ?`,
			[]any{r.Problem, r.Name, r.hash[:], r.requestKey()}, &id, &same)
		if err == nil && !same {
			err = errs.Errorf(errs.Conflict, "this Idempotency-Key was used for attempt %d, which is another program or problem", id)
		}
		return id, err
	case r.UnlessRepeated:
		err = tx.Get(`SELECT a.id FROM attempts a JOIN sources s ON s.id = source_id
			WHERE problem = ? AND owner_id = ? AND created_at > ? AND hash = ? AND language = ? AND verdict != 'judge-error'
			ORDER BY created_at DESC LIMIT 1`,
			[]any{r.Problem, r.ownerID, tx.Now().Add(-repeatWindow).UnixMicro(), r.hash[:], r.Language}, &id)
		return id, err
	}
	return 0, errs.ErrNotFound
}

func (r newRow) insert(tx *sqlite.Tx) (int64, error) {
	if err := tx.Exec(`INSERT INTO sources (hash, data) VALUES (?, ?) ON CONFLICT DO NOTHING`, r.hash[:], r.Source); err != nil {
		return 0, err
	}
	id, err := tx.Insert(`INSERT INTO attempts (created_at, owner_id, problem, name, language, request_key, fingerprint, source_id)
		SELECT ?, ?, ?, ?, ?, ?, ?, id FROM sources WHERE hash = ?`,
		tx.Stamp(), r.ownerID, r.Problem, r.Name, r.Language, r.requestKey(), r.fingerprint, r.hash[:])
	if err != nil {
		return 0, err
	}
	return id, enqueue(tx, id, r.ownerID, VerdictStep, false)
}

// Source returns an attempt's source, exactly as it came.
func (as *Attempts) Source(ctx context.Context, a Attempt) ([]byte, error) {
	return sqlite.One(ctx, as.db, sqlite.Column[[]byte], `SELECT data FROM sources WHERE id = ?`, a.sourceID)
}
