package catalog

import (
	"context"

	"github.com/dustin/go-humanize/english"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/problemdb"
)

// Unconfirmed is for [Catalog.Remove], from someone who has not been told what would go.
const Unconfirmed = -1

func (c *Catalog) findToRemove(ctx context.Context, by account.Actor, slug string) (problemdb.Problem, error) {
	p, err := c.findToChange(ctx, by, slug, "remove a problem")
	if err == nil && p.BuiltIn != nil {
		return p, errs.Errorf(errs.Invalid, "%s is built in, and cannot be removed", slug)
	}
	return p, err
}

// Removal returns what would go with a packaged problem.
func (c *Catalog) Removal(ctx context.Context, by account.Actor, slug string) (problemdb.Removal, error) {
	p, err := c.findToRemove(ctx, by, slug)
	if err != nil {
		return problemdb.Removal{}, err
	}
	return c.stored.Removal(ctx, p)
}

// Remove deletes a packaged problem for good, and returns what went with it. The admin has
// agreed to lose so many attempts, and it is refused if there are more by now. If it is
// [Unconfirmed], it is refused unless nothing goes but the package.
func (c *Catalog) Remove(ctx context.Context, by account.Actor, slug string, attempts int) (problemdb.Removal, error) {
	p, err := c.findToRemove(ctx, by, slug)
	if err != nil {
		return problemdb.Removal{}, err
	}
	return c.stored.Remove(ctx, p, func(r problemdb.Removal) error {
		if r.LosesWork() && r.Attempts > attempts {
			return errs.Errorf(errs.Conflict, "%s was not removed, because that needs confirming: with it would go %s", p.Slug, english.OxfordWordSeries(r.Parts(), "and"))
		}
		return nil
	})
}
