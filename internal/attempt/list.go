package attempt

import (
	"context"
	"errors"
	"math"
	"net/url"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/submission/history"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// A Filter picks attempts. Its zero value picks all.
type Filter struct {
	Problem     string
	Person      string // an account's name
	Verdict     tester.Verdict
	From, Until time.Time // Until is the first instant left out
}

// FilterNames lists the parameters that [ParseFilter] reads.
var FilterNames = []string{"problem", "person", "verdict", "since", "until", "tz"}

// ParseFilter reads the filters that the page, the API and the commands share.
// Dates are days in the zone that "tz" names, or else in zone.
func ParseFilter(values url.Values, zone *time.Location) (Filter, error) {
	get := func(name string) string { return typed.OneLine(values.Get(name)) }
	f := Filter{Problem: typed.Fold(get("problem")), Person: get("person"), Verdict: tester.Verdict(get("verdict"))}
	for _, name := range FilterNames {
		if len(values[name]) > 1 {
			return f, errs.Errorf(errs.Invalid, "%s takes one value, and was given %d", name, len(values[name]))
		}
	}
	zone, err := typed.Zone(get("tz"), zone)
	if err != nil {
		return f, err
	}
	var failures [2]error
	f.From, f.Until, failures[0] = history.ParseDates(get("since"), get("until"), zone)
	failures[1] = typed.Choice("verdict", f.Verdict, Verdicts)
	return f, errors.Join(failures[:]...)
}

// The three ways to list differ in the index that they start from.
const (
	filtered = `a.id < ?3 AND ?4 IN ('', a.verdict) AND a.created_at >= ?5 AND a.created_at < ?6 ORDER BY a.id DESC LIMIT ?7`

	listAll       = selectAttempts + `WHERE ` + filtered
	listByOwner   = selectAttempts + `WHERE a.owner_id = ?1 AND ?2 IN ('', a.problem) AND ` + filtered
	listByProblem = selectAttempts + `WHERE a.problem = ?2 AND ` + filtered
)

// List returns up to limit attempts, newest first, from the one before an id, or
// from the newest for 0. An admin's list has everyone's, and anyone else's only
// their own. If there are more, next is the id to go on from.
func (as *Attempts) List(ctx context.Context, by account.Actor, f Filter, before int64, limit int) (list []Attempt, next int64, err error) {
	ownerID := by.ID
	if f.Person != "" {
		err = as.db.Get(ctx, `SELECT id FROM users WHERE name_key = ?`, []any{typed.NameKey(f.Person)}, &ownerID)
		if err != nil && !errors.Is(err, errs.ErrNotFound) {
			return nil, 0, err
		}
	}
	if err != nil || !mayRead(by, ownerID) {
		return nil, 0, nil //nolint:nilerr // no one of that name has any attempts
	}
	from, until := int64(math.MinInt64), int64(math.MaxInt64)
	if !f.From.IsZero() {
		from = f.From.UnixMicro()
	}
	if !f.Until.IsZero() {
		until = f.Until.UnixMicro()
	}
	if before == 0 {
		before = math.MaxInt64
	}
	query := listAll
	if f.Person != "" || !by.Admin {
		query = listByOwner
	} else if f.Problem != "" {
		query = listByProblem
	}
	if list, err = sqlite.All(ctx, as.db, scanAttempt, query, ownerID, f.Problem, before, string(f.Verdict), from, until, limit+1); err != nil {
		return nil, 0, err
	}
	if len(list) > limit {
		list, next = list[:limit], list[limit-1].ID
	}
	viewer := as.viewer(by)
	for i, stored := range list {
		d, err := viewer.show(ctx, Details{Attempt: stored})
		if err != nil {
			return nil, 0, err
		}
		list[i] = d.Attempt
	}
	return list, next, nil
}

// eachPage goes through all that [Attempts.List] would, with no read left open
// while use works.
func (as *Attempts) eachPage(ctx context.Context, by account.Actor, f Filter, use func([]Attempt) error) error {
	const pageSize = 500
	for before := int64(0); ; {
		list, next, err := as.List(ctx, by, f, before, pageSize)
		if err == nil {
			err = use(list)
		}
		if before = next; err != nil || next == 0 {
			return err
		}
	}
}
