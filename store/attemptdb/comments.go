package attemptdb

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/formdb"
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
// It is unread for the attempt's owner and the admins who have commented, or from the owner for every admin.
func (as *Attempts) AddComment(ctx context.Context, a Attempt, authorID int64, text string) (commentID int64, err error) {
	err = as.db.Write(ctx, func(tx *sqlite.Tx) error {
		var repeated bool
		err := tx.Get(`SELECT id, (author_id, text) = (?, ?) FROM attempt_comments WHERE attempt_id = ? ORDER BY id DESC LIMIT 1`,
			[]any{authorID, text, a.ID}, &commentID, &repeated)
		if repeated || err != nil && !errors.Is(err, errs.ErrNotFound) {
			return err
		}
		commentID, repeated, err = formdb.Once(ctx, tx, "attempt_comments", func() (int64, error) {
			return tx.Insert(`INSERT INTO attempt_comments (attempt_id, created_at, author_id, text) SELECT id, ?, ?, ? FROM attempts WHERE id = ?`,
				tx.Stamp(), authorID, text, a.ID)
		})
		if repeated || commentID == 0 {
			return err
		}
		return errors.Join(err, tx.Exec(`INSERT OR IGNORE INTO unread_comments (reader_id, attempt_id) SELECT id, ?1 FROM users
			WHERE id != ?2 AND (id = ?3 OR admin AND (?2 = ?3 OR id IN (SELECT author_id FROM attempt_comments WHERE attempt_id = ?1)))
			-- scans: the accounts of one class`, a.ID, authorID, a.OwnerID))
	})
	return commentID, err
}

// Unread returns the ids of the attempts with a comment that a reader has not seen, newest
// first. One who is no longer an admin has only their own.
func (as *Attempts) Unread(ctx context.Context, readerID int64, admin bool) ([]int64, error) {
	return sqlite.All(ctx, as.db, sqlite.Column[int64], `SELECT attempt_id FROM unread_comments JOIN attempts ON id = attempt_id
		WHERE reader_id = ?1 AND (?2 OR owner_id = ?1) ORDER BY attempt_id DESC`, readerID, admin)
}

// MarkRead notes that a reader has seen an attempt's comments.
func (as *Attempts) MarkRead(ctx context.Context, readerID, id int64) error {
	return as.db.Write(ctx, func(tx *sqlite.Tx) error {
		return tx.Exec(`DELETE FROM unread_comments WHERE reader_id = ? AND attempt_id = ?`, readerID, id)
	})
}
