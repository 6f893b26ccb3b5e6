package submissiondb

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

const chunkSize = 256 << 10

// A content is bytes with their hash, which is worked out before the write.
type content struct {
	data     []byte
	hash     [sha256.Size]byte
	stagedID int64 // of its row, if it is staged
}

func contentOf(data []byte) content { return content{data: data, hash: sha256.Sum256(data)} }

// putFile returns the id of the file with this content, and adds it if new.
func (t *tx) putFile(c content) (id int64, err error) {
	err = t.Get(`SELECT id FROM files WHERE hash = ?`, []any{c.hash[:]}, &id)
	if !errors.Is(err, errs.ErrNotFound) {
		return id, err
	}
	if c.stagedID != 0 {
		if n, err := t.Update(`UPDATE files SET hash = ? WHERE id = ?`, c.hash[:], c.stagedID); n > 0 || err != nil {
			return c.stagedID, err
		}
	}
	if id, err = t.insertFile(c.hash[:], len(c.data)); err != nil {
		return 0, err
	}
	return id, t.putChunks(id, 0, c.data)
}

func (t *tx) insertFile(hash []byte, size int) (int64, error) {
	return t.Insert(`INSERT INTO files (hash, size) VALUES (?, ?)`, hash, size)
}

// putChunks writes part of a file, from the chunk with a number.
func (t *tx) putChunks(fileID int64, number int, data []byte) error {
	for chunk := range slices.Chunk(data, chunkSize) {
		if err := t.Exec(`INSERT INTO chunks (file_id, number, data) VALUES (?, ?, ?)`, fileID, number, chunk); err != nil {
			return err
		}
		number++
	}
	return nil
}

// A File reads uploaded bytes, a piece at a time. It holds nothing open.
type File struct {
	Size int64
	Hash []byte // SHA-256

	next   func() ([]byte, error)
	unread []byte
	left   int64
}

// File opens an uploaded file.
func (db *Queries) File(ctx context.Context, id int64) (*File, error) {
	return openFile(ctx, db.file, id)
}

func openFile(ctx context.Context, q sqlite.Querier, id int64) (*File, error) {
	f := &File{}
	if err := sqlite.Get(ctx, q, `SELECT size, hash FROM files WHERE id = ?`, []any{id}, &f.Size, &f.Hash); err != nil {
		return nil, err
	}
	f.left = f.Size
	number := -1
	f.next = func() (chunk []byte, err error) {
		number++
		err = sqlite.Get(ctx, q, `SELECT data FROM chunks WHERE file_id = ? AND number = ?`, []any{id, number}, &chunk)
		if errors.Is(err, errs.ErrNotFound) {
			err = fmt.Errorf("file %d lacks its piece %d: %w", id, number, io.ErrUnexpectedEOF)
		}
		return chunk, err
	}
	return f, nil
}

func (f *File) Read(p []byte) (n int, err error) {
	if f.left <= 0 {
		return 0, io.EOF
	}
	if len(f.unread) == 0 {
		if f.unread, err = f.next(); err != nil {
			return 0, err
		}
	}
	n = copy(p, f.unread)
	f.unread, f.left = f.unread[n:], f.left-int64(n)
	return n, nil
}

// ReadFile returns all of an uploaded file. The bytes are never nil.
func (db *Queries) ReadFile(ctx context.Context, id int64) ([]byte, error) {
	f, err := db.File(ctx, id)
	if err != nil {
		return nil, err
	}
	data := make([]byte, f.Size)
	_, err = io.ReadFull(f, data)
	return data, err
}
