package submissiondb

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// There is one writer, so a large file or result written in one transaction would
// hold up every small upload. It is staged instead: written in short transactions,
// under a placeholder in place of its hash, where nothing can find it. The
// transaction that adds the submission only has to set the real hash.
//
// A placeholder has 16 bytes, and starts with the time. What a killed process
// left staged is removed once that time is long past.
const (
	stagedBytes = 1 << 20 // in one transaction
	caseBytes   = 2 << 10 // a case's rows cost as much to write as so much text
	stagingTime = time.Hour
)

var errStagingLost = errors.New("storing the upload took too long: send it again")

func placeholder(at time.Time) []byte {
	mark := binary.BigEndian.AppendUint64(make([]byte, 0, 16), uint64(at.UnixMicro()))[:16]
	rand.Read(mark[8:])
	return mark
}

// stage stages those of the files and results that are large and new. The caller
// must call discard at the end, which removes any that did not get their hash.
func (db *Queries) stage(ctx context.Context, files []*content, results []*preparedJudgement) (discard func(), err error) {
	for _, c := range files {
		if err == nil && len(c.data) > stagedBytes {
			err = db.stageFile(ctx, c)
		}
	}
	for i, r := range results {
		repeated := i > 0 && bytes.Equal(r.digest, results[i-1].digest)
		if err == nil && !repeated && runEnd(r.Cases, 0) < len(r.Cases) {
			err = db.stageResult(ctx, r)
		}
	}
	return func() {
		// What cannot be removed now is removed when it is old.
		ctx := context.WithoutCancel(ctx)
		for _, c := range files {
			_ = db.discardFile(ctx, c.stagedID)
		}
		for _, r := range results {
			_ = db.discardResult(ctx, r.stagedID)
		}
	}, err
}

// startStaging adds a row under a placeholder and returns its id, or 0 if a query
// finds that the real hash is stored already.
func (db *Queries) startStaging(ctx context.Context, find string, hash []byte, insert func(t *tx, placeholder []byte) (int64, error)) (id int64, err error) {
	if _, err := sqlite.Value[int64](ctx, db.file, find, hash); !errors.Is(err, errs.ErrNotFound) {
		return 0, err
	}
	err = db.write(ctx, func(t *tx) (err error) {
		id, err = insert(t, placeholder(t.Now()))
		return err
	})
	if err != nil {
		return 0, err // the id was rolled back, and may be another upload's by now
	}
	return id, nil
}

func (db *Queries) stageFile(ctx context.Context, c *content) (err error) {
	c.stagedID, err = db.startStaging(ctx, `SELECT id FROM files WHERE hash = ?`, c.hash[:],
		func(t *tx, hash []byte) (int64, error) { return t.insertFile(hash, len(c.data)) })
	for first := 0; c.stagedID != 0 && first < len(c.data) && err == nil; first += stagedBytes {
		run := c.data[first:min(first+stagedBytes, len(c.data))]
		// A foreign key refuses the chunks of a file that was removed meanwhile.
		err = db.write(ctx, func(t *tx) error { return t.putChunks(c.stagedID, first/chunkSize, run) })
	}
	return err
}

func (db *Queries) stageResult(ctx context.Context, r *preparedJudgement) (err error) {
	r.stagedID, err = db.startStaging(ctx, `SELECT id FROM results WHERE digest = ?`, r.digest,
		func(t *tx, digest []byte) (int64, error) { return t.insertResult(digest, r) })
	for first, end := 0, 0; r.stagedID != 0 && first < len(r.Cases) && err == nil; first = end {
		end = runEnd(r.Cases, first)
		err = db.write(ctx, func(t *tx) error {
			if !isStagedResult(t, r.stagedID) {
				return errStagingLost
			}
			return t.putCases(r.stagedID, r, first, end)
		})
	}
	return err
}

// runEnd returns where the run of cases ends that one transaction should write.
func runEnd(cases []Case, first int) int {
	end := first
	for size := 0; end < len(cases) && size < stagedBytes; end++ {
		size += caseBytes + len(cases[end].Text)
	}
	return end
}

func isStagedResult(q sqlite.Querier, id int64) bool {
	return sqlite.Get(context.Background(), q, `SELECT id FROM results WHERE id = ? AND length(digest) = 16`, []any{id}, &id) == nil
}

func (db *Queries) discardFile(ctx context.Context, id int64) error {
	if id == 0 {
		return nil
	}
	return db.file.Exec(ctx, `DELETE FROM files WHERE id = ? AND length(hash) = 16`, id)
}

func (db *Queries) discardResult(ctx context.Context, id int64) error {
	if id == 0 {
		return nil
	}
	return db.write(ctx, func(t *tx) error {
		if !isStagedResult(t, id) {
			return nil
		}
		return t.dropResult(id)
	})
}

// RemoveAbandoned removes what a killed process left of a large upload.
func (db *Queries) RemoveAbandoned(ctx context.Context) error {
	old := placeholder(db.file.Now().Add(-stagingTime))
	files, filesErr := sqlite.All(ctx, db.file, sqlite.Column[int64], `SELECT id FROM files WHERE length(hash) = 16 AND hash < ?`, old)
	results, err := sqlite.All(ctx, db.file, sqlite.Column[int64], `SELECT id FROM results WHERE length(digest) = 16 AND digest < ?`, old)
	for _, id := range files {
		err = errors.Join(err, db.discardFile(ctx, id))
	}
	for _, id := range results {
		err = errors.Join(err, db.discardResult(ctx, id))
	}
	return errors.Join(filesErr, err)
}
