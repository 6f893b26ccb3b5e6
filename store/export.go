package store

import "context"

// BoardWith returns the board that has a text.
func (db *DB) BoardWith(ctx context.Context, problem, text string) (Board, error) {
	b, hash := Board{Problem: problem, Text: text}, boardHash(problem, text)
	err := db.get(ctx, `SELECT id FROM boards WHERE hash = ?`, []any{hash[:]}, &b.ID)
	return b, err
}
