package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"slices"

	"github.com/contestarchive/contest-archive/internal/account/roster"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/files/table"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/accountdb"
)

// LinkDays is how long the links of a roster last, unless an admin says otherwise.
const LinkDays = 30

// Imported is what a roster has done.
type Imported struct {
	// Links has one for each new account.
	Links []accountdb.Link
	// Known counts the people who had an account.
	Known int
	// ByName names those of them who were known only by their name.
	ByName []string
}

// People returns every account with what a roster has said of it, by name.
func (a *Accounts) People(ctx context.Context, by Actor) ([]accountdb.Person, error) {
	if err := requireAdmin(by); err != nil {
		return nil, err
	}
	return a.db.People(ctx)
}

// Import makes an account for each new person in a roster, with a link that lasts some
// days. Everyone in it joins their groups, and the one named here unless that is empty.
// Nobody is removed from anything, and if a line is refused, nothing is stored.
func (a *Accounts) Import(ctx context.Context, by Actor, data []byte, group string, days int) (done Imported, err error) {
	people, err := a.People(ctx, by)
	if err != nil {
		return done, err
	}
	group, groupErr := typed.Line("group's name", group, typed.MaxName)
	entries, err := roster.Read(data)
	if err := cmp.Or(err, groupErr); err != nil {
		return done, err
	}
	d := newDirectory(people)
	var enrolments []accountdb.Enrolment
	for _, e := range entries {
		known, err := d.enter(e)
		if err != nil {
			return done, errs.Errorf(errs.Invalid, "line %d of the roster: %w", e.Line, err)
		}
		if group != "" {
			e.Groups = append(e.Groups, group)
		}
		if known.enrolment < 0 {
			known.enrolment, enrolments = len(enrolments), append(enrolments, accountdb.Enrolment{})
			if known.ID != 0 {
				done.Known++
			}
			if known.byName {
				done.ByName = append(done.ByName, known.Name)
			}
		}
		enrolment := &enrolments[known.enrolment]
		if enrolment.Person = known.Person; !known.Admin { // a teacher is in Moodle's list too
			enrolment.Groups = append(enrolment.Groups, e.Groups...)
		}
	}
	done.Links, err = a.enrol(ctx, by, enrolments, days, func(p accountdb.Person) bool { return p.ID == 0 })
	return done, err
}

// NewLinks returns a new link for everyone who has not chosen a password yet. Their
// earlier links still work.
func (a *Accounts) NewLinks(ctx context.Context, by Actor, days int) ([]accountdb.Link, error) {
	people, err := a.People(ctx, by)
	if err != nil {
		return nil, err
	}
	var enrolments []accountdb.Enrolment
	for _, p := range slices.DeleteFunc(people, func(p accountdb.Person) bool { return p.HasPassword || p.Disabled }) {
		enrolments = append(enrolments, accountdb.Enrolment{Person: p})
	}
	return a.enrol(ctx, by, enrolments, days, func(accountdb.Person) bool { return true })
}

func (a *Accounts) enrol(ctx context.Context, by Actor, all []accountdb.Enrolment, days int, needsLink func(accountdb.Person) bool) (links []accountdb.Link, err error) {
	expires, err := a.inDays(days)
	if err != nil {
		return nil, err
	}
	for i, e := range all {
		if needsLink(e.Person) {
			secret := rand.Text()
			all[i].LinkHash, links = hashSecret(secret), append(links, accountdb.Link{Person: e.Person, Secret: secret})
		}
	}
	defer a.dropCache()
	if err = a.db.Enrol(ctx, all, by.ID, expires); errors.Is(err, accountdb.ErrNameTaken) {
		err = errs.Errorf(errs.Conflict, "one of these accounts was made just now by something else, so nothing was stored: import the roster again")
	}
	return links, err
}

// WriteLinks writes links as CSV for a mail merge. Address turns a secret into its link.
func WriteLinks(w io.Writer, links []accountdb.Link, address func(secret string) string) error {
	out := table.CSV.New(w, []string{"name", "link", "full_name", "email", "student_number"})
	defer out.Close()
	for _, l := range links {
		for _, text := range []string{l.Name, address(l.Secret), l.FullName, l.Email, l.Number} {
			out.Text(text)
		}
		if err := out.EndRow(); err != nil {
			return err
		}
	}
	return out.Finish()
}
