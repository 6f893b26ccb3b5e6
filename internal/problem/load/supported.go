package load

import (
	"slices"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
)

// refuseUnsupported refuses a problem that can be read, but not judged.
func refuseUnsupported(p *problem.Problem) error {
	switch {
	case p.Interactor != nil:
		return errs.Errorf(errs.Invalid, "it is an interactive problem, which cannot be judged here")
	case p.Passes > 0:
		return errs.Errorf(errs.Invalid, "it is a multi-pass problem, which cannot be judged here")
	case slices.ContainsFunc(p.Tests, func(t problem.Test) bool { return !t.Input.Exists() }):
		return errs.Errorf(errs.Invalid, "it lacks its generated tests; download the full Linux package from Polygon")
	}
	return nil
}
