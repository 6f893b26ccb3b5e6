package contestdb

import (
	"context"
	"database/sql"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/formdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// MaxMessage is the most characters in a question, an answer or an announcement.
const MaxMessage = 2000

// A Message is a question with any answer or, with only the answer, an announcement.
type Message struct {
	ID, AuthorID     int64
	Author           string
	Subject          string // a problem's label and name, or empty
	Question, Answer string
	Public           bool
	Changed          time.Time // when it was sent, or last answered
}

// Messages returns a contest's messages, those last changed first.
func (q *Queries) Messages(ctx context.Context, id int64) ([]Message, error) {
	return sqlite.All(ctx, q.db, func(rows *sql.Rows) (m Message, err error) {
		var changed int64
		err = rows.Scan(&m.ID, &m.AuthorID, &m.Author, &m.Subject, &m.Question, &m.Answer, &m.Public, &changed)
		m.Changed = sqlite.Time(changed)
		return m, err
	}, `SELECT m.id, m.author_id, coalesce(u.name, ''), m.subject, m.question, m.answer, m.public, m.changed_at
		FROM contest_messages m LEFT JOIN users u ON u.id = m.author_id WHERE m.assignment_id = ? ORDER BY m.changed_at DESC, m.id DESC`, id)
}

// AddMessage stores a message.
func (q *Queries) AddMessage(ctx context.Context, id int64, m Message) error {
	return q.db.Write(ctx, func(tx *sqlite.Tx) error {
		_, _, err := formdb.Once(ctx, tx, "contest_messages", func() (int64, error) {
			return tx.Insert(`INSERT INTO contest_messages (assignment_id, author_id, subject, question, answer, public, changed_at) VALUES (?, ?, ?, ?, ?, ?, ?)`,
				id, m.AuthorID, m.Subject, m.Question, m.Answer, m.Public, tx.Now().UnixMicro())
		})
		return err
	})
}

// Answer sets a message's answer, and whether it is public. An announcement stays so.
func (q *Queries) Answer(ctx context.Context, id int64, m Message) error {
	return q.db.Write(ctx, func(tx *sqlite.Tx) error {
		changed, err := tx.Update(`UPDATE contest_messages SET answer = ?, public = ? OR question = '', changed_at = ? WHERE id = ? AND assignment_id = ?`,
			m.Answer, m.Public, tx.Now().UnixMicro(), m.ID, id)
		if err == nil && changed == 0 {
			return errs.ErrNotFound
		}
		return err
	})
}
