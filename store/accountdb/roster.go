package accountdb

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/contestarchive/contest-archive/store/sqlite"
)

// An Identity is what a school's roster says of a person. Any of it may be empty.
type Identity struct {
	FullName string
	Number   string // the student number
	Login    string
	Email    string
	CanvasID string
	Section  string
}

// A Person is an account with its place in the school.
type Person struct {
	User
	Identity
	// HasPassword is false for someone from a roster who has not used their link.
	HasPassword bool
}

// People returns every account, by name.
func (q *Queries) People(ctx context.Context) ([]Person, error) {
	return sqlite.All(ctx, q.db, func(rows *sql.Rows) (p Person, err error) {
		p.User, err = scanUserAnd(rows, &p.HasPassword, &p.FullName, &p.Number, &p.Login, &p.Email, &p.CanvasID, &p.Section)
		return p, err
	}, `SELECT `+userColumns+`, password != '', coalesce(full_name, ''), coalesce(number, ''), coalesce(login, ''),
			coalesce(email, ''), coalesce(canvas_id, ''), coalesce(section, '')
		FROM users LEFT JOIN roster ON user_id = id ORDER BY name_key`)
}

// A Link is the secret with which a person chooses their password. Only its hash is stored.
type Link struct {
	Person
	Secret string
}

// An Enrolment is what a roster does for one person.
type Enrolment struct {
	Person            // with no ID if the account is to be made
	Groups   []string // that they join, made as needed
	LinkHash []byte   // of a link that sets their password, or nil
}

// Enrol stores all the enrolments, or none. Their links are an inviter's, and replace
// no earlier ones, which may have been sent already.
func (q *Queries) Enrol(ctx context.Context, all []Enrolment, inviterID int64, expires time.Time) error {
	return q.db.Write(ctx, func(t *sqlite.Tx) error {
		for _, e := range all {
			var err error
			if e.ID == 0 {
				if e.ID, err = addUser(t, e.Name, "", false); err != nil {
					return err
				}
			}
			err = t.Exec(`INSERT OR REPLACE INTO roster VALUES (?, ?, ?, ?, ?, ?, ?)`, e.ID, e.FullName, e.Number, e.Login, e.Email, e.CanvasID, e.Section)
			for _, name := range e.Groups {
				group, groupErr := groupNamed(t, name)
				err = errors.Join(err, groupErr, join(t, group, e.ID))
			}
			if e.LinkHash != nil {
				_, linkErr := addInvitation(t, Invitation{InviterID: inviterID, UserID: e.ID, Places: 1, ExpiresAt: expires}, e.LinkHash)
				err = errors.Join(err, linkErr)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}
