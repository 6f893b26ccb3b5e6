package packaged

import (
	"context"
	"slices"
	"strconv"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/tester/rules"
	"github.com/contestarchive/contest-archive/internal/text/charset"
)

// Rules returns the problem's own rules, or else those that its tests and its generator suggest.
func (p *Problem) Rules(ctx context.Context) (*rules.Rules, error) { return p.rulesIn(ctx, "", false) }

// rulesIn returns the rules for a group of tests, or for all. Public ones quote no secret test.
func (p *Problem) rulesIn(ctx context.Context, group string, public bool) (*rules.Rules, error) {
	known, _ := p.rulesByScope.LoadOrStore(strconv.FormatBool(public)+group, new(lazy[*rules.Rules]))
	return known.(*lazy[*rules.Rules]).get(ctx, func(ctx context.Context) (*rules.Rules, error) {
		var shown, hidden [][]byte
		for _, test := range p.examples(group) {
			input, err := problem.ReadFile(ctx, p.files, test.Input)
			if err != nil {
				return nil, err
			}
			if input = charset.Decode(input); public && test.Secret {
				hidden = append(hidden, input)
			} else {
				shown = append(shown, input)
			}
		}
		if p.pkg.Rules.Exists() {
			return p.readRules(ctx, shown)
		}
		generated, err := p.generatedExamples(ctx)
		if shown = append(shown, generated...); err == nil && len(shown)+len(hidden) == 0 {
			err = errs.Errorf(errs.Invalid, "nothing shows what an input looks like: give some samples with --tests, or --rules, or --gen")
		}
		return rules.Learn(shown, hidden), err
	})
}

// examples picks as many tests as are quick to learn from: the small ones, and then
// large ones, which show how far the ranges go.
func (p *Problem) examples(group string) (chosen []problem.Test) {
	const smallBudget, largeBudget = 512 << 10, 1536 << 10
	rest := slices.DeleteFunc(slices.Clone(p.bySize), func(test problem.Test) bool {
		return group != "" && !slices.Contains(test.Groups, group)
	})
	for size := int64(0); len(rest) > 0 && size+rest[0].Input.Size <= smallBudget; rest = rest[1:] {
		chosen, size = append(chosen, rest[0]), size+rest[0].Input.Size
	}
	for i, size := len(rest)-1, int64(0); i >= 0; i-- {
		if size+rest[i].Input.Size <= largeBudget {
			chosen, size = append(chosen, rest[i]), size+rest[i].Input.Size
		}
	}
	if len(chosen) < 2 && group != "" {
		return p.examples("")
	}
	return chosen
}

func (p *Problem) readRules(ctx context.Context, examples [][]byte) (*rules.Rules, error) {
	text, err := problem.ReadFile(ctx, p.files, p.pkg.Rules)
	if err != nil {
		return nil, err
	}
	r, err := rules.Parse(string(charset.Decode(text)))
	if err != nil {
		return nil, errs.Errorf(errs.Invalid, "%s: %w", p.pkg.Rules.Path, err)
	}
	r.Borrow(examples)
	return r, nil
}

// RuleConflicts says, in a sentence each, where the problem's own rules forbid a small test.
func (p *Problem) RuleConflicts(ctx context.Context) (conflicts []string, err error) {
	if !p.pkg.Rules.Exists() {
		return nil, nil
	}
	r, err := p.Rules(ctx)
	if err != nil {
		return nil, err
	}
	for _, test := range p.bySize[:min(len(p.bySize), mostSmallTests)] {
		if test.Input.Size > smallTest {
			break
		}
		input, err := problem.ReadFile(ctx, p.files, test.Input)
		if err != nil {
			return nil, err
		}
		stretches, ok := r.Check(charset.Decode(input))
		if i := slices.IndexFunc(stretches, func(s rules.Stretch) bool { return s.Firm }); i >= 0 {
			conflicts = append(conflicts, "The test "+test.Name+" breaks the rule "+strconv.Quote(stretches[i].Rule)+": "+stretches[i].Fact+".")
		} else if !ok {
			conflicts = append(conflicts, "The test "+test.Name+" does not have the lines that the rules describe.")
		}
	}
	return conflicts, nil
}
