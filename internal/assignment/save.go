package assignment

import (
	"context"
	"slices"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
)

const maxProblems = 50

func requireAdmin(by account.Actor) error {
	if !by.Admin {
		return errs.Errorf(errs.Forbidden, "only an admin can set or change an assignment")
	}
	return nil
}

// Save makes or changes an assignment, and returns its id. People who stay in it
// keep their extensions.
func (as *Assignments) Save(ctx context.Context, by account.Actor, d assignmentdb.Draft) (id int64, err error) {
	if d, err = as.check(ctx, by, d); err != nil {
		return 0, err
	}
	id, err = as.db.Save(ctx, d)
	return id, missing(err, d.ID)
}

// check returns a draft with its title and its slugs cleaned.
func (as *Assignments) check(ctx context.Context, by account.Actor, d assignmentdb.Draft) (_ assignmentdb.Draft, err error) {
	if err := requireAdmin(by); err != nil {
		return d, err
	}
	switch d.Title, err = typed.Line("title", d.Title, assignmentdb.MaxTitle); {
	case err != nil:
		return d, err
	case d.Title == "":
		return d, errs.Errorf(errs.Invalid, "an assignment needs a title")
	case !d.Due.After(d.Opens):
		return d, errs.Errorf(errs.Invalid, "the due time must come after the opening time")
	case len(d.Problems) == 0 || len(d.Problems) > maxProblems:
		return d, errs.Errorf(errs.Invalid, "choose from 1 to %d problems", maxProblems)
	case len(d.People) == 0:
		return d, errs.Errorf(errs.Invalid, "choose at least one person")
	}
	var slugs []string
	for _, slug := range d.Problems {
		p, err := as.catalog.Find(ctx, by, slug)
		if errs.KindOf(err) == errs.NotFound {
			err = errs.Errorf(errs.Invalid, "%w", err)
		}
		if err != nil {
			return d, err
		}
		if !slices.Contains(slugs, p.Slug) {
			slugs = append(slugs, p.Slug)
		}
	}
	d.Problems = slugs
	return d, nil
}

// Extend gives one person a later due time. The zero time takes that back.
func (as *Assignments) Extend(ctx context.Context, by account.Actor, id, personID int64, due time.Time) error {
	if err := requireAdmin(by); err != nil {
		return err
	}
	a, err := as.Find(ctx, by, id)
	var extended int64
	switch {
	case err != nil:
		return err
	case due.After(a.Due):
		extended = due.UnixMicro()
	case !due.IsZero():
		return errs.Errorf(errs.Invalid, "an extension must end after the assignment's own due time")
	}
	return errs.Missing(as.db.Extend(ctx, id, personID, extended), "that person is not in this assignment")
}

// Erase removes an assignment. The attempts stay, and so does the hiding of a
// problem that had not appeared yet.
func (as *Assignments) Erase(ctx context.Context, by account.Actor, id int64) error {
	if err := requireAdmin(by); err != nil {
		return err
	}
	return missing(as.db.Erase(ctx, id), id)
}
