package icpc

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/tree"
)

// plainKeys are the keys of problem.yaml that only a plain folder has.
var plainKeys = []string{"tolerance", "input_file", "output_file"}

// limitKeys are the keys under limits in any version of the format.
var limitKeys = strings.Fields(`time_limit time_multiplier time_multipliers time_safety_margin time_resolution memory output code
	compilation_time compilation_memory validation_time validation_memory validation_output validation_passes`)

// ReadSettings reads problem.yaml for a plain folder, whose tests, programs and
// statements the problem has already.
func ReadSettings(ctx context.Context, files *tree.Tree, p *problem.Problem) error {
	r := newReader(files, p)
	if err := cmp.Or(r.readConfig(ctx), r.readLimits(ctx), r.readNames(".")); err != nil {
		return err
	}
	r.readCredits()
	// Here a mistyped key is likely to be a limit or a tolerance, and no other tool's.
	for key := range r.config.get("limits").pairs() {
		if !slices.Contains(limitKeys, key) {
			r.leave(leftUnknownKey, "limits."+key)
		}
	}
	for _, key := range r.left[leftUnknownKey] {
		if !slices.Contains(plainKeys, key) {
			return errs.Errorf(errs.Invalid, "problem.yaml has the unknown key %q; 'archive problem new' writes one with the keys that there are", key)
		}
	}
	switch {
	case r.declares("interactive") && p.Interactor == nil:
		return errs.Errorf(errs.Invalid, "it is interactive, and has no interactor, such as interactor.cpp, to talk to a program")
	case r.declares("custom") && len(p.OutputValidators) == 0 && p.Interactor == nil:
		return errs.Errorf(errs.Invalid, "it declares a custom checker, and has no checker, such as checker.cpp")
	case r.declares("multi-pass") || r.declares("submit-answer") || r.declares("scoring"):
		return errs.Errorf(errs.Invalid, "the type in problem.yaml needs an ICPC problem package, with its tests in data/secret")
	}
	p.InputFile, p.OutputFile = r.config.get("input_file").text(), r.config.get("output_file").text()
	if len(p.OutputValidators) == 0 {
		p.AddOutputFlags(r.config.get("validator_flags").words()...)
	}
	if text := r.config.get("tolerance").text(); text != "" {
		tolerance, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return errs.Errorf(errs.Invalid, "tolerance in problem.yaml is %.40q; it must be a number, such as 1e-6", text)
		}
		return p.SetTolerance(tolerance)
	}
	return nil
}
