package uploads

import (
	"slices"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/intake/unpack"
	"github.com/contestarchive/contest-archive/internal/problem/icpc"
	"github.com/contestarchive/contest-archive/internal/submission"
)

// Storing a problem package as inputs publishes its secret tests. So the page
// asks first, and the API, which scripts rely on, stores them and warns.

var errPackage = errs.Errorf(errs.Conflict, "this looks like an ICPC problem package, so nothing was stored yet")

// askAboutPackage returns errPackage for a package, unless the form has the answer.
func (u upload) askAboutPackage() error {
	if u.fields.Get("publish_package") != "" || len(u.files) == 0 || !u.isBatch() {
		return nil
	}
	for file := range unpack.Files(u.files...) {
		if icpc.MarksPackage(file.Name) {
			return errPackage
		}
	}
	return nil
}

func packageWarnings(outcomes []submission.Outcome) []string {
	if slices.ContainsFunc(outcomes, func(o submission.Outcome) bool { return icpc.MarksPackage(o.Name) }) {
		return []string{icpc.SubmittedWarning}
	}
	return nil
}
