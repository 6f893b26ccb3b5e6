package problemdb

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

const (
	// One transaction writes at most this many bytes or pieces, so that other
	// writes never wait long.
	maxBatchBytes  = 2 << 20
	maxBatchChunks = 256
	// An addition shows this often that it is alive. One that has been silent for
	// abandonedAfter is taken for killed, and its files are deleted.
	heartbeat      = 5 * time.Second
	abandonedAfter = time.Minute
)

// An Addition writes the files of some packages. No read finds them until its
// commit, so a failure or a kill at any moment adds nothing.
type Addition struct {
	db            *sqlite.DB
	id            int64
	stopHeartbeat func()

	batch      []chunk
	batchBytes int
	// batched has the files that the batch starts, and whether each is secret.
	batched map[string]bool
}

type chunk struct {
	file   problem.File
	secret bool
	number int
	data   []byte
}

// has reports whether a file is stored, or being stored. A public copy does
// for a secret file, but not the other way round.
func (a *Addition) has(ctx context.Context, hash string, secret bool) (found bool, err error) {
	if batchedSecret, ok := a.batched[hash]; ok && (secret || !batchedSecret) {
		return true, nil
	}
	err = a.db.Get(ctx, `SELECT EXISTS (SELECT 1 FROM package_files WHERE hash = ? AND addition_id IN (0, ?) AND secret <= ?)`,
		[]any{hash, a.id, secret}, &found)
	return found, err
}

// Store writes a package and its page, with their files, and puts their hashes in a version.
// The public files go first, so that one which is also named as a secret one, as a sample
// is, is stored once.
func (a *Addition) Store(ctx context.Context, v *Version, pkg *problem.Problem, page Page, files problem.Opener) (err error) {
	public := page.Files()
	for i, file := range append(public, pkg.Files()...) {
		if err := a.store(ctx, files, file, i >= len(public)); err != nil {
			return err
		}
	}
	if v.PackageHash, err = a.storeJSON(ctx, pkg, true); err != nil {
		return err
	}
	if v.PageHash, err = a.storeJSON(ctx, page, false); err != nil {
		return err
	}
	return a.flush(ctx)
}

// store writes a file, unless it is there already.
func (a *Addition) store(ctx context.Context, files problem.Opener, file problem.File, secret bool) error {
	if found, err := a.has(ctx, file.Hash, secret); found || err != nil {
		return err
	}
	r, err := files.Open(ctx, file)
	if err != nil {
		return err
	}
	defer r.Close()
	sum := sha256.New()
	for number, left := 0, file.Size; number == 0 || left > 0; number++ {
		data := make([]byte, min(left, chunkSize))
		if _, err := io.ReadFull(r, data); err != nil {
			return errs.Errorf(errs.Conflict, "%s could not be read a second time: %w", file.Path, err)
		}
		sum.Write(data)
		left -= int64(len(data))
		if number == 0 {
			a.batched[file.Hash] = secret
		}
		a.batch, a.batchBytes = append(a.batch, chunk{file, secret, number, data}), a.batchBytes+len(data)
		if a.batchBytes >= maxBatchBytes || len(a.batch) >= maxBatchChunks {
			if err := a.flush(ctx); err != nil {
				return err
			}
		}
	}
	if hex.EncodeToString(sum.Sum(nil)) != file.Hash {
		return errs.Errorf(errs.Conflict, "%s changed while it was being added", file.Path)
	}
	return nil
}

// storeJSON writes a value as a file, and gives its hash.
func (a *Addition) storeJSON(ctx context.Context, value any, secret bool) (string, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return "", err
	}
	files := problem.MemoryFiles{}
	file := files.Add("", data)
	return file.Hash, a.store(ctx, files, file, secret)
}

// flush writes the batch.
func (a *Addition) flush(ctx context.Context) error {
	err := a.db.Write(ctx, func(tx *sqlite.Tx) error {
		err := a.touch(tx)
		for i := 0; err == nil && i < len(a.batch); i++ {
			err = insertChunk(tx, a.id, a.batch[i])
		}
		return err
	})
	a.batch, a.batchBytes = nil, 0
	clear(a.batched)
	return err
}

func insertChunk(tx *sqlite.Tx, addition int64, c chunk) error {
	if c.number == 0 {
		err := tx.Exec(`INSERT INTO package_files (hash, secret, size, addition_id) VALUES (?, ?, ?, ?)`, c.file.Hash, c.secret, c.file.Size, addition)
		if err != nil || len(c.data) == 0 {
			return err
		}
	}
	query := `INSERT INTO public_chunks SELECT id, ?, ? FROM package_files WHERE hash = ? AND addition_id = ? AND secret = 0`
	if c.secret {
		query = `INSERT INTO secret_chunks SELECT id, ?, ? FROM package_files WHERE hash = ? AND addition_id = ? AND secret = 1`
	}
	return tx.Exec(query, c.number, c.data, c.file.Hash, addition)
}

// Commit makes the files count, in one transaction with the rows that name
// them. A file that another addition stored meanwhile is left for discard.
func (a *Addition) Commit(ctx context.Context, changes []Change) ([]Outcome, error) {
	if err := a.flush(ctx); err != nil {
		return nil, err
	}
	outcomes := make([]Outcome, len(changes))
	return outcomes, a.db.Write(ctx, func(tx *sqlite.Tx) (err error) {
		err = errors.Join(a.touch(tx), tx.Exec(`UPDATE OR IGNORE package_files SET addition_id = 0 WHERE addition_id = ?`, a.id))
		for i := 0; err == nil && i < len(changes); i++ {
			outcomes[i], err = changes[i].record(tx)
		}
		return err
	})
}
