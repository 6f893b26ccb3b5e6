package problemdb

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// chunkSize is the size of every piece of a file but its last. Stored files
// depend on it, so it must not change.
const chunkSize = 256 << 10

const (
	selectPublicChunk = `SELECT data FROM public_chunks WHERE file_id = ? AND number = ?`
	selectSecretChunk = `SELECT data FROM secret_chunks WHERE file_id = ? AND number = ?`
)

// Files opens any file, secret or not.
func (ps *Problems) Files() problem.Opener { return allFiles{ps.db} }

// PublicFiles opens no secret file.
func (ps *Problems) PublicFiles() PublicFiles { return PublicFiles{ps.db} }

// PublicFiles is the problem.Opener of the files that anyone may read.
type PublicFiles struct{ db sqlite.Querier }

// Open implements [problem.Opener].
func (f PublicFiles) Open(ctx context.Context, file problem.File) (io.ReadCloser, error) {
	return f.Contents(ctx, file)
}

// Contents is Open for a caller that seeks.
func (f PublicFiles) Contents(ctx context.Context, file problem.File) (*Contents, error) {
	r := &chunkReader{ctx: ctx, db: f.db, query: selectPublicChunk}
	var size int64
	err := sqlite.Get(ctx, f.db, `SELECT id, size FROM package_files WHERE hash = ? AND addition_id = 0 AND secret = 0`,
		[]any{file.Hash}, &r.file, &size)
	return &Contents{io.NewSectionReader(r, 0, size)}, lost(err, file)
}

// allFiles is the problem.Opener of the public and the secret files.
type allFiles struct{ db sqlite.Querier }

func (f allFiles) Open(ctx context.Context, file problem.File) (io.ReadCloser, error) {
	var id, size int64
	var secret bool
	err := sqlite.Get(ctx, f.db, `SELECT id, size, secret FROM package_files WHERE hash = ? AND addition_id = 0 LIMIT 1`,
		[]any{file.Hash}, &id, &size, &secret)
	return openByID(ctx, f.db, id, size, secret), lost(err, file)
}

func openByID(ctx context.Context, db sqlite.Querier, id, size int64, secret bool) *Contents {
	r := &chunkReader{ctx: ctx, db: db, query: selectPublicChunk, file: id}
	if secret {
		r.query = selectSecretChunk
	}
	return &Contents{io.NewSectionReader(r, 0, size)}
}

// lost makes a missing file our failure, not a wrong address.
func lost(err error, file problem.File) error {
	if errors.Is(err, errs.ErrNotFound) {
		return fmt.Errorf("the archive has lost the file %s (%.12s); run archive verify", file.Path, file.Hash)
	}
	return err
}

// Contents reads a stored file. It holds no transaction open between reads.
type Contents struct{ *io.SectionReader }

// Close does nothing.
func (*Contents) Close() error { return nil }

// chunkReader reads a file a piece at a time, and keeps the last piece.
type chunkReader struct {
	ctx   context.Context
	db    sqlite.Querier
	query string
	file  int64

	number int64
	chunk  []byte
}

func (r *chunkReader) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		number, within := (offset+int64(n))/chunkSize, int((offset+int64(n))%chunkSize)
		if r.chunk == nil || number != r.number {
			r.number, r.chunk = number, nil
			if err := sqlite.Get(r.ctx, r.db, r.query, []any{r.file, number}, &r.chunk); err != nil && !errors.Is(err, errs.ErrNotFound) {
				return n, err
			}
		}
		if within >= len(r.chunk) {
			return n, fmt.Errorf("piece %d of stored file %d is missing or cut short", number, r.file)
		}
		n += copy(p[n:], r.chunk[within:])
	}
	return n, nil
}

func readJSON(ctx context.Context, files problem.Opener, hash string, into any) error {
	data, err := problem.ReadFile(ctx, files, problem.File{Path: "that describes a problem", Hash: hash})
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}
