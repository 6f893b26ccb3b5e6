package attempt

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

const (
	commentLength = 4000 // in characters
	maxComments   = 200  // of one attempt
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
func (as *Attempts) Comments(ctx context.Context, by account.Actor, id int64) ([]Comment, error) {
	a, err := as.Find(ctx, by, id)
	if err != nil {
		return nil, err
	}
	return sqlite.All(ctx, as.db, func(rows *sql.Rows) (c Comment, err error) {
		var created int64
		err = rows.Scan(&c.ID, &created, &c.Person, &c.ByAuthor, &c.Text)
		c.Created = sqlite.Time(created)
		return c, err
	}, `SELECT c.id, c.created_at, coalesce(u.name, ''), c.author_id = ?, c.text
		FROM attempt_comments c LEFT JOIN users u ON u.id = c.author_id WHERE c.attempt_id = ? ORDER BY c.id`, a.OwnerID, id)
}

// Comment adds a comment to an attempt, and returns its id. The same words by
// the same person twice in a row are stored once.
func (as *Attempts) Comment(ctx context.Context, by account.Actor, id int64, entered string) (commentID int64, err error) {
	a, err := as.Find(ctx, by, id)
	if err != nil {
		return 0, err
	}
	text, err := typed.CheckLength("comment", strings.TrimSpace(typed.Text(entered)), commentLength)
	switch {
	case err != nil:
		return 0, err
	case text == "":
		return 0, errs.Errorf(errs.Invalid, "the comment is empty")
	case a.Comments >= maxComments:
		return 0, errs.Errorf(errs.Conflict, "an attempt can have at most %d comments", maxComments)
	}
	err = as.db.Write(ctx, func(tx *sqlite.Tx) error {
		var repeated bool
		err := tx.Get(`SELECT id, (author_id, text) = (?, ?) FROM attempt_comments WHERE attempt_id = ? ORDER BY id DESC LIMIT 1`,
			[]any{by.ID, text, id}, &commentID, &repeated)
		if repeated || err != nil && !errors.Is(err, errs.ErrNotFound) {
			return err
		}
		commentID, err = tx.Insert(`INSERT INTO attempt_comments (attempt_id, created_at, author_id, text) SELECT id, ?, ?, ? FROM attempts WHERE id = ?`,
			tx.Stamp(), by.ID, text, id)
		return err
	})
	return commentID, err
}
