package shrink_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/contestarchive/contest-archive/internal/tester/rules"
	"github.com/contestarchive/contest-archive/internal/tester/shrink"
)

func ExampleShrink() {
	learnt := learn([][]byte{
		[]byte("2\n1 2\n"),
		[]byte("4\n1 2\n2 3\n4 2\n"),
		[]byte("6\n6 2\n2 3\n1 3\n5 6\n5 4\n"),
		[]byte("7\n1 7\n1 2\n3 2\n4 3\n5 3\n2 6\n"),
	})

	// This check wants a tree that has a vertex with three neighbours.
	check := func(_ context.Context, input []byte) (bool, error) {
		_, edges, _ := strings.Cut(string(input), "\n")
		for vertex := range strings.FieldsSeq(edges) {
			if strings.Count(edges, vertex) >= 3 {
				return fits(learnt, input), nil
			}
		}
		return false, nil
	}
	result, _ := shrink.Shrink(context.Background(), learnt, []byte("6\n1 2\n2 3\n3 4\n3 5\n5 6\n"), check, shrink.Options{})
	fmt.Print(string(result.Input))
	// Output:
	// 4
	// 1 2
	// 1 3
	// 1 4
}

func learn(examples [][]byte) *rules.Rules { return rules.Learn(examples, nil) }

func fits(r *rules.Rules, input []byte) bool {
	stretches, ok := r.Check(input)
	return ok && len(stretches) == 0
}

// layoutOf returns the first part of some rules, on one line.
func layoutOf(r *rules.Rules) string {
	layout, _, _ := strings.Cut(r.String(), "\nwhere:")
	return strings.ReplaceAll(layout, "\n", "; ")
}

// eachFormat runs a test on every format, with a few seeds.
func eachFormat(t *testing.T, test func(t *testing.T, f format, learnt *rules.Rules, random *rand.Rand)) {
	for _, f := range formats {
		for seed := range uint64(3) {
			t.Run(fmt.Sprint(f.name, "/", seed), func(t *testing.T) {
				random := rand.New(rand.NewPCG(seed, 0))
				test(t, f, learn(f.examples(random)), random)
			})
		}
	}
}

func (f format) failingInput(random *rand.Rand) []byte {
	for {
		input := f.input(random, 100)
		if _, fails := f.judge(input); fails {
			return input
		}
	}
}

func (f format) check(_ context.Context, input []byte) (bool, error) {
	_, fails := f.judge(input)
	return fails, nil
}

func TestLearnFindsTheRules(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format, learnt *rules.Rules, _ *rand.Rand) {
		layout, condition, _ := strings.Cut(f.rules, " where ")
		if layoutOf(learnt) != layout || !strings.Contains(learnt.String(), condition) {
			t.Errorf("got:\n%swant %s", learnt, f.rules)
		}
	})
}

func TestLearnAllowsForAStrayTest(t *testing.T) {
	examples := append(formats[0].examples(rand.New(rand.NewPCG(1, 0))), []byte("4\n1 2\n3 4\n"))
	if got := layoutOf(learn(examples)); got != formats[0].rules {
		t.Errorf("got %s, want %s", got, formats[0].rules)
	}
}

// Without new inputs, it is the removals that must do the work, and not luck
// with a generated input.
func TestShrinkLeavesASmallFailingInput(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format, learnt *rules.Rules, random *rand.Rand) {
		input := f.failingInput(random)
		result, err := shrink.Shrink(t.Context(), learnt, input, f.check, shrink.Options{Workers: 1, NoNewInputs: true})
		if _, fails := f.judge(result.Input); err != nil || !fails || !result.Finished || len(result.Input) > f.smallest {
			t.Errorf("got %q (fails: %v, finished: %v, error: %v), want at most %d bytes", result.Input, fails, result.Finished, err, f.smallest)
		}
		if result.Checks > 600 {
			t.Errorf("it took %d checks", result.Checks)
		}
		parallel, _ := shrink.Shrink(t.Context(), learnt, input, f.check, shrink.Options{Workers: 5, NoNewInputs: true})
		if !bytes.Equal(parallel.Input, result.Input) {
			t.Errorf("five workers give %q, and one gives %q", parallel.Input, result.Input)
		}
	})
}

func TestWhatIsGeneratedIsLegal(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format, learnt *rules.Rules, random *rand.Rand) {
		const tries = 60
		different := map[string]bool{}
		for range tries {
			input := learnt.Generate(random, 6)
			if input == nil {
				continue
			}
			if legal, _ := f.judge(input); !legal {
				t.Fatalf("%q is illegal", input)
			}
			if len(input) < 600 {
				different[string(input)] = true
			}
		}
		if len(different) < tries/4 {
			t.Errorf("%d tries gave only %d different small inputs", tries, len(different))
		}
	})
}

func TestInputWithoutTheLayoutGetsPlainCuts(t *testing.T) {
	learnt := learn(formats[0].examples(rand.New(rand.NewPCG(1, 0))))
	input := strings.Repeat("some words  and 17\r\n", 50) + "  the needle 500 is here\r\n" + strings.Repeat("more\r\n", 50)
	result, _ := shrink.Shrink(t.Context(), learnt, []byte(input), func(_ context.Context, input []byte) (bool, error) {
		return bytes.Contains(input, []byte("needle")), nil
	}, shrink.Options{})
	if got, want := string(result.Input), "  needle\r\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCancellingGivesTheSmallestSoFar(t *testing.T) {
	f, random := formats[0], rand.New(rand.NewPCG(1, 0))
	ctx, cancel := context.WithCancel(t.Context())
	var first []byte
	result, err := shrink.Shrink(ctx, learn(f.examples(random)), f.failingInput(random), f.check, shrink.Options{
		Progress: func(r shrink.Result) { first = r.Input; cancel() },
	})
	if err != nil || result.Finished || first == nil || !bytes.Equal(result.Input, first) {
		t.Errorf("got %+v and %v, want the first result %q, unfinished", result, err, first)
	}
}

func TestChecksRunAtOnceAndAnErrorStopsThem(t *testing.T) {
	const workers = 3
	f, random := formats[0], rand.New(rand.NewPCG(1, 0))
	input, broken := f.failingInput(random), errors.New("disk full")
	var started sync.WaitGroup
	started.Add(workers)
	result, err := shrink.Shrink(t.Context(), learn(f.examples(random)), input, func(context.Context, []byte) (bool, error) {
		started.Done()
		started.Wait()
		return false, broken
	}, shrink.Options{Workers: workers})
	if !errors.Is(err, broken) || !bytes.Equal(result.Input, input) {
		t.Errorf("got %q and %v", result.Input, err)
	}
}

// A check may accept anything, so no input may upset a pass.
func FuzzShrink(f *testing.F) {
	random := rand.New(rand.NewPCG(1, 0))
	var all []*rules.Rules
	for i, format := range formats {
		all = append(all, learn(format.examples(random)))
		f.Add(uint8(i), format.input(random, 5), uint8(3))
	}
	f.Add(uint8(0), []byte(""), uint8(1))
	f.Fuzz(func(t *testing.T, which uint8, input []byte, picky uint8) {
		if len(input) > 150 {
			return
		}
		check := func(_ context.Context, candidate []byte) (bool, error) {
			sum := 0
			for _, c := range candidate {
				sum += int(c)
			}
			return sum%(int(picky%8)+1) == 0, nil
		}
		for _, learnt := range []*rules.Rules{all[int(which)%len(all)], learn([][]byte{input})} {
			learnt.Check(input)
			learnt.Generate(rand.New(rand.NewPCG(uint64(picky), 0)), 4)
			if result, _ := shrink.Shrink(t.Context(), learnt, input, check, shrink.Options{Workers: 1}); len(result.Input) > len(input) {
				t.Errorf("%q grew to %q", input, result.Input)
			}
		}
	})
}

func TestAHugeInputIsNotCutIfASmallOneFails(t *testing.T) {
	f, random := formats[0], rand.New(rand.NewPCG(1, 0))
	result, err := shrink.Shrink(t.Context(), learn(f.examples(random)), f.input(random, 40_000), func(ctx context.Context, input []byte) (bool, error) {
		if len(input) > 200 {
			t.Errorf("a candidate of %d bytes was checked", len(input))
		}
		return f.check(ctx, input)
	}, shrink.Options{Workers: 1})
	if _, fails := f.judge(result.Input); err != nil || !fails || len(result.Input) > f.smallest {
		t.Errorf("got %.100q and %v", result.Input, err)
	}
}

func TestAParameterThatKeepsAnInputLargeIsLoweredEarly(t *testing.T) {
	list := func(n, k int) []byte { return fmt.Appendf(nil, "%d %d\n%s7\n", n, k, strings.Repeat("7 ", n-1)) }
	learnt := learn([][]byte{list(2, 5), list(3, 1), list(9, 4), list(40, 2)})
	result, _ := shrink.Shrink(t.Context(), learnt, list(900, 890), func(_ context.Context, input []byte) (bool, error) {
		var n, k int
		_, err := fmt.Sscan(string(input), &n, &k)
		return err == nil && 9 <= k && k < n && bytes.Equal(input, list(n, k)), nil
	}, shrink.Options{Workers: 1, NoNewInputs: true})
	if !bytes.Equal(result.Input, list(10, 9)) || result.Checks > 100 {
		t.Errorf("got %.100q after %d checks", result.Input, result.Checks)
	}
}

func TestAnInputThatIsTooLargeToReadIsCutByExcerpts(t *testing.T) {
	const n = 700_000
	input := fmt.Appendf(nil, "%d\n%s8 31337\n", n, strings.Repeat("7 ", n-2))
	result, err := shrink.Shrink(t.Context(), learn(formats[0].examples(rand.New(rand.NewPCG(1, 0)))), input, func(_ context.Context, input []byte) (bool, error) {
		if len(input) > 1000 {
			t.Errorf("a candidate of %d bytes was checked", len(input))
		}
		return bytes.HasSuffix(input, []byte("8 31337\n")), nil
	}, shrink.Options{Workers: 1})
	if string(result.Input) != "2\n8 31337\n" || err != nil {
		t.Errorf("got %.100q and %v", result.Input, err)
	}
}
