package attempt

import (
	"context"
	"errors"
	"net/url"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/submission/history"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/store/paging"
)

// FilterNames lists the parameters that [ParseFilter] reads.
var FilterNames = []string{"problem", "person", "verdict", "identical", "since", "until", "tz"}

// ParseFilter reads the filters that the page, the API and the commands share.
// Dates are days in the zone that "tz" names, or else in zone.
func ParseFilter(values url.Values, zone *time.Location) (attemptdb.Filter, error) {
	get := func(name string) string { return typed.OneLine(values.Get(name)) }
	f := attemptdb.Filter{Problem: typed.Fold(get("problem")), Person: get("person"), Verdict: tester.Verdict(get("verdict")), Identical: get("identical") == "true"}
	for _, name := range FilterNames {
		if len(values[name]) > 1 {
			return f, errs.Errorf(errs.Invalid, "%s takes one value, and was given %d", name, len(values[name]))
		}
	}
	zone, err := typed.Zone(get("tz"), zone)
	if err != nil {
		return f, err
	}
	var failures [3]error
	f.From, f.Until, failures[0] = history.ParseDates(get("since"), get("until"), zone)
	failures[1] = typed.Choice("verdict", f.Verdict, attemptdb.Verdicts)
	failures[2] = typed.Choice("identical", get("identical"), []string{"true", "false"})
	return f, errors.Join(failures[:]...)
}

// List returns a page of attempts, newest first. An admin's list has everyone's,
// and anyone else's only their own.
func (as *Attempts) List(ctx context.Context, by account.Actor, f attemptdb.Filter, r paging.Request) (page paging.Page[attemptdb.Attempt], err error) {
	if !by.Admin {
		if f.OwnerID = by.ID; !mayRead(by, by.ID) || f.Identical {
			return page, nil
		}
	}
	page, err = as.stored.List(ctx, f, r)
	viewer := as.viewer(by)
	for i, stored := range page.Rows {
		d, err := viewer.show(ctx, stored, false)
		if err != nil {
			return paging.Page[attemptdb.Attempt]{}, err
		}
		page.Rows[i] = d.Attempt
	}
	return page, err
}

// eachPage goes through all that [Attempts.List] would, with no read left open
// while use works.
func (as *Attempts) eachPage(ctx context.Context, by account.Actor, f attemptdb.Filter, use func([]attemptdb.Attempt) error) error {
	for r := (paging.Request{Limit: 500}); ; {
		page, err := as.List(ctx, by, f, r)
		if err == nil {
			err = use(page.Rows)
		}
		if r.Cursor = page.Next; err != nil || page.Next == "" {
			return err
		}
	}
}
