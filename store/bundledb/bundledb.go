// Package bundledb counts what an archive holds that a bundle cannot.
package bundledb

import (
	"context"

	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Omissions count what only a backup takes along.
type Omissions struct{ Runs, Attempts, Assignments, Problems, Accounts int }

// CountOmissions returns the counts of the whole archive.
func CountOmissions(ctx context.Context, db *sqlite.DB) (o Omissions, err error) {
	err = db.Get(ctx, `
		SELECT (SELECT count(*) FROM runs), (SELECT count(*) FROM attempts), (SELECT count(*) FROM assignments),
			(SELECT count(*) FROM problems), (SELECT count(*) FROM users)
		-- scans: counting a whole table walks the pages of an index, and reads no row`,
		nil, &o.Runs, &o.Attempts, &o.Assignments, &o.Problems, &o.Accounts)
	return o, err
}
