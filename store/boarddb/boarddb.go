// Package boarddb reads stored boards, and stores the games that people save on
// them. A board is written and erased with the submissions that hold it.
package boarddb

import (
	"context"
	"crypto/sha256"

	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Queries read boards, and read and write saved games.
type Queries struct{ db *sqlite.DB }

// New returns the queries on an open file.
func New(db *sqlite.DB) *Queries { return &Queries{db} }

// A Board is a stored case, known by its content wherever it was uploaded.
type Board struct {
	ID      int64
	Problem string
	Text    string
}

// Hash returns what a board is known by.
func Hash(problem, text string) [sha256.Size]byte {
	return sha256.Sum256([]byte(problem + "\n" + text))
}

// Board returns a board.
func (q *Queries) Board(ctx context.Context, id int64) (Board, error) {
	b := Board{ID: id}
	err := q.db.Get(ctx, `SELECT problem, text FROM boards WHERE id = ?`, []any{id}, &b.Problem, &b.Text)
	return b, err
}

// BoardWith returns the board that has a text.
func (q *Queries) BoardWith(ctx context.Context, problem, text string) (Board, error) {
	b, hash := Board{Problem: problem, Text: text}, Hash(problem, text)
	err := q.db.Get(ctx, `SELECT id FROM boards WHERE hash = ?`, []any{hash[:]}, &b.ID)
	return b, err
}
