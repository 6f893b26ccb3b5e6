package catalog

import (
	"context"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
)

// PackageHash names the file that holds a version of a packaged problem, as the
// JSON of an problem.Problem. With [Catalog.Files], that is all a judge needs.
func (c *Catalog) PackageHash(ctx context.Context, slug string, number int) (string, error) {
	p, err := c.findPackaged(ctx, account.Keeper, slug)
	if err != nil {
		return "", err
	}
	v, err := readVersion(ctx, c.db, p.id, number)
	return v.packageHash, errs.Missing(err, "%s has no version %d", slug, number)
}

// Files opens any stored file by its hash, secret or not. It is for judging, and
// must not be used to answer a request.
func (c *Catalog) Files() problem.Opener { return allFiles{c.db} }
