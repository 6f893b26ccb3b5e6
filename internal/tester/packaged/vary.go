package packaged

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/rules"
	"github.com/contestarchive/contest-archive/internal/tester/shrink"
)

var _ interface {
	tester.Varier
	tester.Ruled
	tester.LargeGenerator
} = (*maker)(nil)

// Near yields the inputs that break no rule but those that the given one breaks.
// Where a validator works, it alone decides.
func (m *maker) Near(input []byte) iter.Seq[tester.Draft] {
	return func(yield func(tester.Draft) bool) {
		known, costs := m.stretchesOf(input), &costs{}
		isNew := func(s rules.Stretch) bool {
			return (m.unchecked() || s.Firm && m.pkg.Rules.Exists()) &&
				!slices.ContainsFunc(known, func(k rules.Stretch) bool { return k.Rule == s.Rule && k.Firm == s.Firm })
		}
		for near := range shrink.Near(m.rules, input) {
			if !slices.ContainsFunc(m.stretchesOf(near), isNew) && !yield(m.draft(rules.Input{Data: near}, costs)) {
				return
			}
		}
	}
}

// Rules returns those of the scope.
func (m *maker) Rules(context.Context) (*rules.Rules, error) { return m.rules, nil }

// GenerateLarge yields a few inputs with lists about as long as the rules allow.
func (m *maker) GenerateLarge(seed uint64) iter.Seq[tester.Draft] {
	const inputs, draws, longest, large = 6, 3, 200_000, 2 << 10
	return func(yield func(tester.Draft) bool) {
		m.references.allowFullTime()
		random, costs := rand.New(rand.NewPCG(seed, 0)), &costs{}
		for range inputs {
			var best []byte
			for range draws {
				if input := m.rules.Generate(random, longest); len(input) > len(best) {
					best = input
				}
			}
			if len(best) > large && !yield(m.draft(rules.Input{Data: best}, costs)) {
				return
			}
		}
	}
}
