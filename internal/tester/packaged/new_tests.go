package packaged

import (
	"bytes"
	"context"
	"iter"
	"math/rand/v2"
	"regexp"
	"runtime"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/tester"
)

var (
	spaceAtLineEnd = regexp.MustCompile(`(?m)[ \t]+$`)
	lineBreak      = regexp.MustCompile(`\r\n?`)
)

// TestOf returns a test for an input that a person brought, with the jury's
// answer. It first undoes what editors do to a file, since validators are strict.
func (p *Problem) TestOf(ctx context.Context, input []byte) (tester.Test, error) {
	maker, err := p.newTestMaker(ctx, runtime.GOMAXPROCS(0))
	if err != nil {
		return tester.Test{}, err
	}
	input, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), input)
	if err != nil {
		return tester.Test{}, errs.Errorf(errs.Invalid, "it is not text: %v", err)
	}
	input = append(bytes.TrimSuffix(lineBreak.ReplaceAll(input, []byte("\n")), []byte("\n")), '\n')
	complaint, err := maker.legality.complaint(ctx, input)
	if tidy := append(bytes.TrimRight(spaceAtLineEnd.ReplaceAll(input, nil), "\n"), '\n'); complaint != "" && !bytes.Equal(tidy, input) {
		input = tidy
		complaint, err = maker.legality.complaint(ctx, input)
	}
	if err != nil {
		return tester.Test{}, err
	}
	if complaint != "" {
		return tester.Test{}, errs.Errorf(errs.Invalid, "the package's input validator rejects it: %s", complaint)
	}
	// Secret, because shrinking it may borrow from the secret tests.
	test, ok, err := maker.answered(ctx, tester.Test{Secret: true}, input)
	if ok {
		ok, err = test.Confirm(ctx)
	}
	if err == nil && !ok {
		err = errs.Errorf(errs.Invalid, "the jury's programs fail on it or disagree, so it is probably not a legal input")
	}
	return test, err
}

// Generate yields small tests of the shape that the package's tests have, the
// smallest first. It ends when it can find no more that are new and allowed.
func (p *Problem) Generate(ctx context.Context, seed uint64) iter.Seq2[tester.Test, error] {
	const smallest, largest, growth, maxMisses = 3, 30, 12, 200
	return func(yield func(tester.Test, error) bool) {
		maker, err := p.newTestMaker(ctx, runtime.GOMAXPROCS(0))
		if err != nil {
			yield(tester.Test{}, err)
			return
		}
		random, seen := rand.New(rand.NewPCG(seed, 0)), map[string]bool{}
		made := 0
		for tries, misses := 0, 0; misses < maxMisses && ctx.Err() == nil; tries++ {
			input := maker.shape.Generate(random, smallest+tries/growth%(largest-smallest))
			if misses++; input == nil || seen[string(input)] {
				continue
			}
			seen[string(input)] = true
			test := tester.Test{Secret: true}
			ok, err := maker.allows(ctx, input)
			if ok {
				test, ok, err = maker.answered(ctx, test, input)
			}
			if err == nil && !ok {
				continue
			}
			if !yield(test, err) || err != nil {
				return
			}
			made, misses = made+1, 0
		}
		if made == 0 && ctx.Err() == nil {
			yield(tester.Test{}, errs.Errorf(errs.Invalid, "no legal input could be generated: the problem's inputs have rules that its tests do not show"))
		}
	}
}
