package transfer

import (
	"context"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/text/wording"
	"github.com/contestarchive/contest-archive/store/bundledb"
)

// Omissions names what an export in a format leaves out that its reader may expect,
// such as "2 scored runs and 5 accounts". It is empty if there is nothing, and for
// any format but a bundle. Only an admin is told the counts.
func (tr *Transfer) Omissions(ctx context.Context, by account.Actor, format ExportFormat) (string, error) {
	switch {
	case format.Name != "bundle":
		return "", nil
	case !by.Admin:
		return "any scored runs, attempts, assignments, packaged problems and accounts", nil
	}
	o, err := bundledb.CountOmissions(ctx, tr.file)
	return wording.Counts([]string{"scored run", "attempt", "assignment", "packaged problem", "account"},
		o.Runs, o.Attempts, o.Assignments, o.Problems, o.Accounts), err
}
