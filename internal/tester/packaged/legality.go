package packaged

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
)

// legality decides whether a new input is legal, as far as the package can tell.
type legality struct {
	validators []inputValidator // those that work here
	flags      []problem.InputFlags
	// unchecked says why acceptance does not show that an input is legal, if it
	// does not: there is no validator, or one of them does not work here.
	unchecked string

	lastAccepted atomic.Int32 // the flags to try first
}

type inputValidator struct {
	name     string
	protocol problem.Protocol
	program  *program.Program
	limits   program.Limits
}

// run returns "" if the validator accepts the input, and otherwise its complaint.
func (v inputValidator) run(ctx context.Context, flags problem.InputFlags, input []byte) (string, error) {
	return v.runOn(ctx, flags, inMemory(input))
}

func (v inputValidator) runOn(ctx context.Context, flags problem.InputFlags, content tester.Content) (string, error) {
	input, err := content.Open(ctx)
	if err != nil {
		return "", err
	}
	defer input.Close()
	run, err := v.program.Run(ctx, program.Request{Args: flags.For(v.name), Stdin: input, Limits: v.limits, Quick: true})
	if err != nil || acceptsInput(v.protocol, run) {
		return "", err
	}
	return lastWords(run), nil
}

// lastWords says why a run failed. The last lines of a traceback name the broken rule.
func lastWords(run program.Result) string {
	lines := strings.Split(strings.TrimSpace(string(run.Stdout[max(0, len(run.Stdout)-1000):])+run.Stderr), "\n")
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.Trim(line, " ^~") == "" })
	return cmp.Or(excerpt(strings.Join(lines[max(0, len(lines)-2):], " ")), run.Detail)
}

// legalityIn returns the legality of new inputs in a group of tests, or in any for "".
func (p *Problem) legalityIn(name string, all *legality) *legality {
	for _, group := range p.pkg.Groups {
		if name != "" && group.Name == name {
			return &legality{validators: all.validators, unchecked: all.unchecked, flags: []problem.InputFlags{group.InputFlags}}
		}
	}
	return all
}

// findLegality builds the input validators, and tries each one.
func (p *Problem) findLegality(ctx context.Context) (*legality, error) {
	l := &legality{flags: p.inputFlags(p.pkg.Tests...)}
	slices.Reverse(l.flags) // the last group usually allows the most
	if len(l.flags) == 0 {
		l.flags = make([]problem.InputFlags, 1)
	}
	if len(p.inputValidators) == 0 {
		l.unchecked = "the problem has no input validator"
	}
	for _, candidate := range p.inputValidators {
		b, err := candidate.build(ctx)
		if err != nil {
			return nil, err
		}
		v, reason := inputValidator{candidate.name, candidate.protocol, b.Program, p.validatorLimits()}, b.reason
		if b.Program != nil {
			if reason, err = p.whyUnusable(ctx, v); err != nil {
				return nil, err
			}
		}
		if reason == "" {
			l.validators = append(l.validators, v)
		} else {
			l.unchecked = fmt.Sprintf("the input validator %s cannot be used (%s)", v.name, reason)
		}
	}
	return l, nil
}

// whyUnusable says why a validator's word means nothing, if that is so. Some need
// a library that is missing here, and some are stubs that accept anything.
func (p *Problem) whyUnusable(ctx context.Context, v inputValidator) (string, error) {
	const tries, nonsense = 3, "\x01 ?? \x02\n\n\x03"
	if len(p.bySize) == 0 {
		return "", nil
	}
	for _, test := range p.bySize[:min(len(p.bySize), tries)] {
		input, err := problem.ReadFile(ctx, p.files, test.Input)
		if err != nil {
			return "", err
		}
		if complaint, err := v.run(ctx, test.InputFlags, input); err != nil {
			return "", err
		} else if complaint != "" {
			continue
		}
		if complaint, err := v.run(ctx, test.InputFlags, []byte(nonsense)); err != nil || complaint != "" {
			return "", err
		}
		return "it accepts anything", nil
	}
	return "it rejects the package's own tests", nil
}

// inputFlags returns the different flags of the tests and of their groups.
func (p *Problem) inputFlags(tests ...problem.Test) []problem.InputFlags {
	var all []problem.InputFlags
	add := func(flags problem.InputFlags) {
		if !slices.ContainsFunc(all, func(other problem.InputFlags) bool { return reflect.DeepEqual(flags, other) }) {
			all = append(all, flags)
		}
	}
	for _, test := range tests {
		add(test.InputFlags) // which stand for those of its first group
		for _, group := range p.pkg.Groups {
			if slices.Index(test.Groups, group.Name) > 0 {
				add(group.InputFlags)
			}
		}
	}
	return all
}

// complaint returns "" if, under some group's flags, all validators accept the
// input. Otherwise it returns the first objection.
func (l *legality) complaint(ctx context.Context, input []byte) (first string, err error) {
	start := int(l.lastAccepted.Load())
	for i := range l.flags {
		at, complaint := (start+i)%len(l.flags), ""
		for _, v := range l.validators {
			if complaint, err = v.run(ctx, l.flags[at], input); err != nil {
				return "", err
			} else if complaint != "" {
				break
			}
		}
		if complaint == "" {
			l.lastAccepted.Store(int32(at))
			return "", nil
		}
		if i == 0 {
			first = complaint
		}
	}
	return first, nil
}
