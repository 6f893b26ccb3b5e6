// Package assignment keeps a coach's assignments: some problems, some people, and
// the times between which their attempts count.
//
// An attempt names no assignment. It counts for every assignment that has its
// owner and its problem and had opened, and it is late after that person's due
// time. So standings are worked out from the attempts when they are read, and
// follow a rejudge, an erasure or an extension at once.
package assignment

import (
	"context"
	"database/sql"
	"math"
	"strconv"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Assignments holds the use cases of one archive's assignments. Admins see and
// change them all. Others see those that they are in.
type Assignments struct {
	db      *sqlite.DB
	catalog *catalog.Catalog
}

// New returns the assignments in a file.
func New(db *sqlite.DB, problems *catalog.Catalog) *Assignments { return &Assignments{db, problems} }

// Settings are what an admin chooses for everyone in an assignment.
type Settings struct {
	Title      string
	Opens, Due time.Time
	// HoldExplanations keeps all that secret tests showed from students until the
	// due time.
	HoldExplanations bool
	// ShareStandings lets its people see where the others stand.
	ShareStandings bool
}

// A Phase is how far an assignment has come, for one person.
type Phase string

// The phases.
const (
	Upcoming Phase = "upcoming"
	Open     Phase = "open"
	Past     Phase = "past"
)

// An Assignment is one assignment as one person sees it.
type Assignment struct {
	ID int64
	Settings
	Phase Phase
	// Member says whether the person is in it. OwnDue is Due, or their extension.
	Member bool
	OwnDue time.Time
	// Problems is empty for a student until it opens.
	Problems []Problem
}

// A Problem is one of an assignment's problems.
type Problem struct{ Slug, Title string }

// selectAssignments takes the id of whoever asks as ?1.
const selectAssignments = `SELECT a.id, a.title, a.opens_at, a.due_at, a.hold_explanations, a.share_standings,
		p.user_id IS NOT NULL, max(a.due_at, coalesce(p.extended_to, 0))
	FROM assignments a LEFT JOIN assignment_people p ON p.assignment_id = a.id AND p.user_id = ?1 `

func (as *Assignments) scan(rows *sql.Rows) (a Assignment, err error) {
	var opens, due, ownDue int64
	err = rows.Scan(&a.ID, &a.Title, &opens, &due, &a.HoldExplanations, &a.ShareStandings, &a.Member, &ownDue)
	a.Opens, a.Due, a.OwnDue = sqlite.Time(opens), sqlite.Time(due), sqlite.Time(ownDue)
	switch now := as.db.Now(); {
	case now.Before(a.Opens):
		a.Phase = Upcoming
	case now.After(a.OwnDue):
		a.Phase = Past
	default:
		a.Phase = Open
	}
	return a, err
}

// Find returns an assignment. One that the person is not in is not found, in the
// same words as one that is not there.
func (as *Assignments) Find(ctx context.Context, by account.Actor, id int64) (Assignment, error) {
	a, err := sqlite.One(ctx, as.db, as.scan, selectAssignments+`WHERE a.id = ?2 AND (?3 OR p.user_id IS NOT NULL)`, by.ID, id, by.Admin)
	if err != nil {
		return Assignment{}, missing(err, id)
	}
	err = as.addProblems(ctx, by, &a)
	return a, err
}

func missing(err error, id int64) error {
	return errs.Missing(err, "there is no assignment %d that you may see", id)
}

func (as *Assignments) addProblems(ctx context.Context, by account.Actor, a *Assignment) error {
	if a.Phase == Upcoming && !by.Admin {
		return nil
	}
	slugs, err := slugsOf(ctx, as.db, a.ID)
	for _, slug := range slugs {
		p, err := as.catalog.Find(ctx, by, slug)
		if errs.KindOf(err) == errs.NotFound {
			continue // an admin has hidden it since
		} else if err != nil {
			return err
		}
		a.Problems = append(a.Problems, Problem{p.Slug, p.Title})
	}
	return err
}

func slugsOf(ctx context.Context, q sqlite.Querier, id int64) ([]string, error) {
	return sqlite.All(ctx, q, sqlite.Column[string], `SELECT problem FROM assignment_problems WHERE assignment_id = ? ORDER BY position`, id)
}

// The sizes of a page.
const (
	DefaultLimit = 30
	maxLimit     = 500
)

// List returns a page of the assignments that a person may see, newest first, and
// the cursor of the next page, which is empty on the last.
func (as *Assignments) List(ctx context.Context, by account.Actor, cursor string, limit int) (page []Assignment, next string, err error) {
	before := int64(math.MaxInt64)
	if cursor != "" {
		if before, err = strconv.ParseInt(cursor, 10, 64); err != nil {
			return nil, "", errs.Errorf(errs.Invalid, "%q is not a cursor: use the one that came with the last page", cursor)
		}
	}
	if limit = min(limit, maxLimit); limit < 1 {
		return nil, "", errs.Errorf(errs.Invalid, "the limit must be from 1 to %d", maxLimit)
	}
	page, err = sqlite.All(ctx, as.db, as.scan, selectAssignments+`WHERE a.id < ?2 AND (?3 OR p.user_id IS NOT NULL) ORDER BY a.id DESC LIMIT +?4`,
		by.ID, before, by.Admin, limit+1)
	if len(page) > limit {
		page, next = page[:limit], strconv.FormatInt(page[limit-1].ID, 10)
	}
	for i := 0; i < len(page) && err == nil; i++ {
		err = as.addProblems(ctx, by, &page[i])
	}
	return page, next, err
}

// HeldUntil returns the time until which a person may see nothing that was drawn
// from a problem's secret tests. It binds those outside the assignment too, or one
// of them could fetch an explanation for a friend.
func (as *Assignments) HeldUntil(ctx context.Context, by account.Actor, problem string) (time.Time, error) {
	var until int64
	err := as.db.Get(ctx, `
		SELECT coalesce(max(max(a.due_at, coalesce(p.extended_to, 0))), 0)
		FROM assignment_problems ap JOIN assignments a ON a.id = ap.assignment_id
		LEFT JOIN assignment_people p ON p.assignment_id = a.id AND p.user_id = ?
		WHERE ap.problem = ? AND a.hold_explanations`, []any{by.ID, problem}, &until)
	return sqlite.Time(until), err
}
