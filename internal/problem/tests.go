package problem

import (
	"path"
	"strings"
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
