package problem

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/errs"
)

// Test is an input with its answer.
type Test struct {
	// Name is the path under data without the ending, as "secret/g1/07". Of
	// identical tests it is the first one's.
	Name string `json:"name"`
	// Groups names every group that has this test, first the one in Name.
	Groups []string `json:"groups"`
	// Secret is false for a sample, even if a secret group has it too.
	Secret bool `json:"secret,omitempty"`
	// Input does not exist if Command makes it. Answer does not exist if it is
	// whatever the problem's reference prints.
	Input  File `json:"input"`
	Answer File `json:"answer"`
	// Command is the name of one of the problem's TestGenerators, and its arguments.
	Command []string `json:"command,omitempty"`
	// InputFlags are the test's own, or else its first group's.
	InputFlags InputFlags `json:"input_flags,omitzero"`
	// OutputFlags are all the arguments for the output validator.
	OutputFlags []string `json:"output_flags,omitempty"`
}

// Group is a folder of tests, as "sample", "secret" or "secret/g1".
type Group struct {
	Name        string     `json:"name"`
	InputFlags  InputFlags `json:"input_flags,omitzero"`
	OutputFlags []string   `json:"output_flags,omitempty"`
}

// Sample is an input and an output for the statement to show.
type Sample struct {
	Name   string `json:"name"`
	Input  File   `json:"input"`
	Answer File   `json:"answer"`
	// Interaction is shown instead of the two, which then do not exist. Lines that
	// the program reads start with "<", those that it prints with ">", and "---"
	// starts another pass.
	Interaction File `json:"interaction,omitzero"`
}

// AddTest adds a test of one group, and gives the name that it goes by. If an
// identical test is there, that one joins the group instead.
func (p *Problem) AddTest(test Test) (name string, isNew bool) {
	for i := range p.Tests {
		same := &p.Tests[i]
		if same.Input.Hash != test.Input.Hash || same.Answer.Hash != test.Answer.Hash ||
			!slices.Equal(same.OutputFlags, test.OutputFlags) || !slices.Equal(same.Command, test.Command) {
			continue
		}
		if !slices.Contains(same.Groups, test.Groups[0]) {
			same.Groups = append(same.Groups, test.Groups[0])
		}
		return same.Name, false
	}
	p.Tests = append(p.Tests, test)
	return test.Name, true
}

// SetTolerance allows an absolute or relative error in the numbers of every output.
func (p *Problem) SetTolerance(tolerance float64) error {
	switch {
	case tolerance < 0 || math.IsNaN(tolerance) || math.IsInf(tolerance, 0):
		return errs.Errorf(errs.Invalid, "the tolerance must be a number that is not negative, such as 1e-6")
	case len(p.OutputValidators) > 0 || p.Interactor != nil:
		return errs.Errorf(errs.Invalid, "a tolerance cannot be used with a checker, which compares the outputs itself")
	}
	p.AddOutputFlags("float_tolerance", fmt.Sprint(tolerance)) // the last tolerance counts
	return nil
}

// AddOutputFlags adds arguments for the output validator to every test and group.
func (p *Problem) AddOutputFlags(flags ...string) {
	if len(p.Groups) == 0 { // it has no tests, and new inputs need the flags
		p.Groups = []Group{{Name: "secret"}}
	}
	for i := range p.Tests {
		p.Tests[i].OutputFlags = slices.Concat(p.Tests[i].OutputFlags, flags)
	}
	for i := range p.Groups {
		p.Groups[i].OutputFlags = slices.Concat(p.Groups[i].OutputFlags, flags)
	}
}

// OutputFlags gives the output validator's arguments for an input that is not
// one of the tests: those of the last group.
func (p *Problem) OutputFlags() []string {
	if len(p.Groups) == 0 {
		return nil
	}
	return p.Groups[len(p.Groups)-1].OutputFlags
}

// InputFlags are the arguments for the input validators.
type InputFlags struct {
	All []string `json:"all,omitempty"`
	// ByName is set instead of All if validators get different arguments.
	ByName map[string][]string `json:"by_name,omitempty"`
}

// For gives the arguments for one validator, by its Program.Name.
func (f InputFlags) For(validator string) []string {
	for _, name := range []string{validator, strings.TrimSuffix(validator, path.Ext(validator))} {
		if flags, ok := f.ByName[name]; ok {
			return flags
		}
	}
	return f.All
}
