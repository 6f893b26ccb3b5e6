package assignment

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/assignment/rank"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
)

const (
	maxProblems = 50
	maxContest  = 366 * 24 * time.Hour
)

func requireAdmin(by account.Actor) error {
	if !by.Admin {
		return errs.Errorf(errs.Forbidden, "only an admin can set or change an assignment")
	}
	return nil
}

// Draft returns an assignment as it was last saved, to edit.
func (as *Assignments) Draft(ctx context.Context, by account.Actor, id int64) (assignmentdb.Draft, error) {
	if err := requireAdmin(by); err != nil {
		return assignmentdb.Draft{}, err
	}
	d, err := as.db.Draft(ctx, id)
	return d, missing(err, id)
}

// Copy returns a draft of a new assignment like another, with no extensions. Its times
// are whole weeks later, on the clocks of its zone, so that it has yet to open.
func (as *Assignments) Copy(ctx context.Context, by account.Actor, id int64) (assignmentdb.Draft, error) {
	d, err := as.Draft(ctx, by, id)
	if err != nil {
		return d, err
	}
	zone, err := typed.Zone(d.Zone, time.UTC)
	if err != nil {
		return d, err
	}
	days := 7
	for !d.Opens.In(zone).AddDate(0, 0, days).After(as.now()) {
		days += 7
	}
	d.ID, d.Revision, d.Title = 0, 0, "Copy of "+d.Title
	d.Opens, d.Due = d.Opens.In(zone).AddDate(0, 0, days), d.Due.In(zone).AddDate(0, 0, days)
	for i := range d.Problems {
		d.Problems[i].Withheld = false
	}
	return d, nil
}

// Save makes or changes an assignment, and returns its id. A draft of an old revision is
// refused as a conflict, unless it changes nothing.
func (as *Assignments) Save(ctx context.Context, by account.Actor, d assignmentdb.Draft) (id int64, err error) {
	if d, err = as.check(ctx, by, d); err != nil {
		return 0, err
	}
	switch id, err = as.db.Save(ctx, d); {
	case errors.Is(err, assignmentdb.ErrNobody):
		return 0, errs.Errorf(errs.Invalid, "choose at least one person or group")
	case !errors.Is(err, assignmentdb.ErrStale):
		return id, missing(err, d.ID)
	}
	saved, err := as.Draft(ctx, by, d.ID)
	if changes := differences(saved, d); err == nil && len(changes) > 0 {
		return 0, errs.Errorf(errs.Conflict, "the assignment was changed after this form was opened, so nothing was saved: this form would replace its %s",
			english.WordSeries(changes, "and"))
	}
	return d.ID, err
}

func differences(a, b assignmentdb.Draft) (parts []string) {
	for _, part := range []struct {
		name string
		same bool
	}{
		{"title", a.Title == b.Title},
		{"opening time", a.Opens.Equal(b.Opens)},
		{"due time", a.Due.Equal(b.Due)},
		{"time zone", a.Zone == b.Zone},
		{"problems or their points", slices.Equal(a.Problems, b.Problems)},
		{"people", slices.Equal(a.People, b.People) && slices.Equal(a.Groups, b.Groups)},
		{"ranking", a.Ranking == b.Ranking},
		{"late penalty", a.LatePenalty == b.LatePenalty},
		{"choice of what students see", a.HideProblems == b.HideProblems && a.HoldExplanations == b.HoldExplanations &&
			a.AllowSuggestions == b.AllowSuggestions && a.ShareStandings == b.ShareStandings},
	} {
		if !part.same {
			parts = append(parts, part.name)
		}
	}
	return parts
}

// check returns a draft as it would be read back.
func (as *Assignments) check(ctx context.Context, by account.Actor, d assignmentdb.Draft) (_ assignmentdb.Draft, err error) {
	if err := requireAdmin(by); err != nil {
		return d, err
	}
	if _, err := typed.Zone(d.Zone, time.UTC); err != nil {
		return d, err
	}
	if d.Settings, err = checkRanking(d.Settings); err != nil {
		return d, err
	}
	switch d.Title, err = typed.Line("title", d.Title, assignmentdb.MaxTitle); {
	case err != nil:
		return d, err
	case d.Title == "":
		return d, errs.Errorf(errs.Invalid, "an assignment needs a title")
	case !d.Due.After(d.Opens) && !d.IsContest():
		return d, errs.Errorf(errs.Invalid, "the due time must come after the opening time")
	case len(d.Problems) == 0 || len(d.Problems) > maxProblems:
		return d, errs.Errorf(errs.Invalid, "choose from 1 to %d problems", maxProblems)
	case d.LatePenalty < 0 || d.LatePenalty > 100:
		return d, errs.Errorf(errs.Invalid, "the late penalty must be a whole number from 0 to 100")
	}
	var problems []assignmentdb.Problem
	for _, p := range d.Problems {
		listed, err := as.catalog.Find(ctx, by, p.Slug)
		switch {
		case errs.KindOf(err) == errs.NotFound:
			return d, errs.Errorf(errs.Invalid, "%w", err)
		case err != nil:
			return d, err
		case p.Points < 0 || p.Points > assignmentdb.MaxPoints:
			return d, errs.Errorf(errs.Invalid, "the points for %s must be a whole number from 0 to %d", listed.Title, assignmentdb.MaxPoints)
		case !slices.ContainsFunc(problems, func(p assignmentdb.Problem) bool { return p.Slug == listed.Slug }):
			problems = append(problems, assignmentdb.Problem{Slug: listed.Slug, Points: p.Points, Withheld: p.Withheld})
		}
	}
	distinct := func(ids []int64) []int64 { return slices.Compact(slices.Sorted(slices.Values(ids))) }
	d.Problems, d.People, d.Groups = problems, distinct(d.People), distinct(d.Groups)
	return d, nil
}

// checkRanking also sets what being a contest decides: it is over at its end, and gives no help until then.
func checkRanking(s assignmentdb.Settings) (assignmentdb.Settings, error) {
	if !s.IsContest() {
		s.Ranking = assignmentdb.Ranking{}
		return s, nil
	}
	s.LatePenalty, s.HoldExplanations, s.AllowSuggestions, s.ShareStandings = 100, true, false, false
	switch duration := assignmentdb.LateFrom(s.Due).Sub(s.Opens); {
	case duration <= 0 || duration > maxContest:
		return s, errs.Errorf(errs.Invalid, "a contest must end after it opens, and within a year")
	case s.Penalty < 0 || s.Penalty > assignmentdb.MaxPenalty:
		return s, errs.Errorf(errs.Invalid, "the penalty must be a whole number of minutes from 0 to %d", assignmentdb.MaxPenalty)
	case s.Freeze < 0 || s.Freeze > duration:
		return s, errs.Errorf(errs.Invalid, "the freeze must be a whole number of minutes from 0 to the contest's %d", rank.Minute(duration))
	}
	return s, typed.Choice("ranking", s.Rules, []rank.Rules{rank.ICPC, rank.IOI})
}

// Extend gives one person a later due time. The zero time takes that back.
func (as *Assignments) Extend(ctx context.Context, by account.Actor, id, personID int64, due time.Time) error {
	switch d, err := as.Draft(ctx, by, id); {
	case err != nil:
		return err
	case !due.IsZero() && d.IsContest():
		return errs.Errorf(errs.Invalid, "a contest ends for everyone at once: someone who missed it can sit it afterwards")
	case !due.IsZero() && !due.After(d.Due):
		return errs.Errorf(errs.Invalid, "an extension must end after the assignment's own due time")
	}
	return errs.Missing(as.db.Extend(ctx, id, personID, due), "that person is not in this assignment")
}

// Erase removes an assignment, if it is still there. The attempts stay.
func (as *Assignments) Erase(ctx context.Context, by account.Actor, id int64) error {
	if err := requireAdmin(by); err != nil {
		return err
	}
	return as.db.Erase(ctx, id)
}
