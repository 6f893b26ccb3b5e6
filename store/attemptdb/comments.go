package attemptdb

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// A Comment is a message between an attempt's author and an admin.
type Comment struct {
	ID      int64
	Created time.Time
	Person  string
	// ByAuthor is true if it is from the person who sent the attempt.
	ByAuthor bool
	Text     string
}

// Comments returns an attempt's comments, oldest first.
func (as *Attempts) Comments(ctx context.Context, a Attempt) ([]Comment, error) {
	return sqlite.All(ctx, as.db, func(rows *sql.Rows) (c Comment, err error) {
		var created int64
		err = rows.Scan(&c.ID, &created, &c.Person, &c.ByAuthor, &c.Text)
		c.Created = sqlite.Time(created)
		return c, err
	}, `SELECT c.id, c.created_at, coalesce(u.name, ''), c.author_id = ?, c.text
		FROM attempt_comments c LEFT JOIN users u ON u.id = c.author_id WHERE c.attempt_id = ? ORDER BY c.id`, a.OwnerID, a.ID)
}

// AddComment returns the id of a new comment, or of the last one if it has the same author and text.
func (as *Attempts) AddComment(ctx context.Context, a Attempt, authorID int64, text string) (commentID int64, err error) {
	err = as.db.Write(ctx, func(tx *sqlite.Tx) error {
		var repeated bool
		err := tx.Get(`SELECT id, (author_id, text) = (?, ?) FROM attempt_comments WHERE attempt_id = ? ORDER BY id DESC LIMIT 1`,
			[]any{authorID, text, a.ID}, &commentID, &repeated)
		if repeated || err != nil && !errors.Is(err, errs.ErrNotFound) {
			return err
		}
		commentID, err = tx.Insert(`INSERT INTO attempt_comments (attempt_id, created_at, author_id, text) SELECT id, ?, ?, ? FROM attempts WHERE id = ?`,
			tx.Stamp(), authorID, text, a.ID)
		return err
	})
	return commentID, err
}
