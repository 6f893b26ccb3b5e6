package packaged

import (
	"bytes"
	"context"
	"iter"
	"math/bits"
	"math/rand/v2"
	"strconv"
	"sync"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/rules"
)

// Generate yields the inputs of the problem's generator if it has one, and otherwise those
// that its rules make. If their legality cannot be checked, its own small tests come first.
func (m *maker) Generate(seed uint64) iter.Seq[tester.Draft] {
	return func(yield func(tester.Draft) bool) {
		random, costs := rand.New(rand.NewPCG(seed, 0)), &costs{}
		for _, test := range m.smallTests() {
			if m.unchecked() && !m.scope.Public && !yield(tester.DraftOf(test)) {
				return
			}
		}
		switch {
		case m.scope.SizedLike != nil:
			for misses := 0; misses < 20; {
				if input := m.rules.Redraw(random, m.scope.SizedLike); input == nil {
					misses++
				} else if !yield(m.draft(rules.Input{Data: input}, costs)) {
					return
				}
			}
		case m.generator != nil:
			for yield(m.generatedDraft(random.Int32())) {
			}
		default:
			const mostSkipped = 1000 // in a row; by then the inputs that the reference can answer are used up
			skipped := 0
			for input := range m.rules.Inputs(seed) {
				if skipped++; !costs.tooHigh(input) {
					skipped = 0
				}
				if skipped == mostSkipped || skipped == 0 && !yield(m.draft(input, costs)) {
					return
				}
			}
		}
	}
}

func (m *maker) draft(input rules.Input, costs *costs) tester.Draft {
	d := tester.Draft{Finish: func(ctx context.Context) (tester.Test, bool, error) {
		if ok, err := m.isLegal(ctx, input.Data); !ok {
			return tester.Test{}, false, err
		}
		test, run, err := m.answered(ctx, m.newTest(), input.Data)
		if costs.add(input, run); m.unchecked() && input.Reach != rules.Within {
			// A slow run on such an input is seldom the program's fault, so it is not waited for.
			test.Stretches, test.TimeLimit = input.Stretches, briefLimit(3*run.CPU)
		}
		return test, err == nil && m.isAnswer(run), err
	}}
	if m.unchecked() {
		d.Reach = input.Reach
	}
	return d
}

// generatedDraft takes the generator's word that its input is legal, unless a validator objects.
func (m *maker) generatedDraft(seed int32) tester.Draft {
	return tester.Draft{Finish: func(ctx context.Context) (tester.Test, bool, error) {
		input, err := m.generate(ctx, seed)
		if err != nil {
			return tester.Test{}, false, err
		}
		if ok, err := m.isLegal(ctx, input); !ok {
			return tester.Test{}, false, err
		}
		test, run, err := m.answered(ctx, m.newTest(), input)
		test.Unchecked = false
		return test, err == nil && run.OK(), err
	}}
}

// generate runs the problem's generator.
func (p *Problem) generate(ctx context.Context, seed int32) ([]byte, error) {
	b, err := p.generator.build(ctx)
	if err != nil {
		return nil, err
	} else if b.Program == nil {
		return nil, errs.Errorf(errs.Invalid, "the generator %s cannot be run: %s", p.generator.name, b.whyNot())
	}
	limits := p.validatorLimits()
	limits.Output = 8 << 20
	run, err := b.Run(ctx, program.Request{Args: []string{strconv.Itoa(int(seed))}, Limits: limits, Quick: true})
	if err == nil && !run.OK() {
		err = errs.Errorf(errs.Invalid, "the generator %s fails with the seed %d: %s", p.generator.name, seed, lastWords(run))
	}
	return run.Stdout, err
}

// generatedExamples returns some inputs of the problem's generator, to learn the rules from.
func (p *Problem) generatedExamples(ctx context.Context) (examples [][]byte, err error) {
	const enough, budget = 30, 1 << 20
	random := rand.New(rand.NewPCG(0, 1))
	for size := 0; p.generator != nil && len(examples) < enough && size < budget; {
		input, err := p.generate(ctx, random.Int32())
		if err != nil {
			return nil, err
		}
		if size += len(input); size <= 2*budget {
			examples = append(examples, input)
		}
	}
	return examples, nil
}

// costs keeps a hunt from spending its time on inputs that the reference is too slow for,
// as a brute force is for long lists or large numbers.
type costs struct {
	mu         sync.Mutex
	runs, slow map[magnitude]int
}

// A magnitude stands for the inputs of about one length, with about equally long numbers.
type magnitude struct{ bytes, digits int }

func magnitudeOf(input rules.Input) magnitude {
	digits := 0
	for token := range bytes.FieldsSeq(input.Data) {
		digits = max(digits, min(len(token), 20))
	}
	return magnitude{bits.Len(uint(len(input.Data))), digits / 2}
}

func (c *costs) add(input rules.Input, run program.Result) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.runs == nil {
		c.runs, c.slow = map[magnitude]int{}, map[magnitude]int{}
	}
	m := magnitudeOf(input)
	if c.runs[m]++; run.Status == program.TimeLimit || run.Status == program.WallLimit || run.Status == program.MemoryLimit {
		c.slow[m]++
	}
}

// tooHigh reports whether the reference was mostly too slow on inputs like this one.
func (c *costs) tooHigh(input rules.Input) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	m := magnitudeOf(input)
	return c.slow[m] >= 2 && 10*c.slow[m] > c.runs[m]
}
