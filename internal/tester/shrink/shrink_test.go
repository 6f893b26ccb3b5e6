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

	"github.com/contestarchive/contest-archive/internal/tester/shrink"
)

func ExampleShape_Shrink() {
	shape := shrink.Learn([][]byte{
		[]byte("2\n1 2\n"),
		[]byte("4\n1 2\n2 3\n4 2\n"),
		[]byte("6\n6 2\n2 3\n1 3\n5 6\n5 4\n"),
		[]byte("7\n1 7\n1 2\n3 2\n4 3\n5 3\n2 6\n"),
	})
	fmt.Println(shape)

	// This check wants a tree that has a vertex with three neighbours.
	check := func(_ context.Context, input []byte) (bool, error) {
		_, edges, _ := strings.Cut(string(input), "\n")
		for vertex := range strings.FieldsSeq(edges) {
			if strings.Count(edges, vertex) >= 3 {
				return shape.Fits(input), nil
			}
		}
		return false, nil
	}
	result, _ := shape.Shrink(context.Background(), []byte("6\n1 2\n2 3\n3 4\n3 5\n5 6\n"), check, shrink.Options{})
	fmt.Print(string(result.Input))
	// Output:
	// a; a-1 × (b:1..a c:1..a) [b c: tree]
	// 4
	// 1 2
	// 1 3
	// 1 4
}

// eachFormat runs a test on every format, with a few seeds.
func eachFormat(t *testing.T, test func(t *testing.T, f format, shape *shrink.Shape, random *rand.Rand)) {
	for _, f := range formats {
		for seed := range uint64(3) {
			t.Run(fmt.Sprint(f.name, "/", seed), func(t *testing.T) {
				random := rand.New(rand.NewPCG(seed, 0))
				test(t, f, shrink.Learn(f.examples(random)), random)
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

func TestLearnFindsTheShape(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format, shape *shrink.Shape, _ *rand.Rand) {
		if shape.String() != f.shape {
			t.Errorf("got %s, want %s", shape, f.shape)
		}
	})
}

func TestLearnAllowsForAStrayTest(t *testing.T) {
	examples := append(formats[0].examples(rand.New(rand.NewPCG(1, 0))), []byte("4\n1 2\n3 4\n"))
	if got := shrink.Learn(examples).String(); got != formats[0].shape {
		t.Errorf("got %s, want %s", got, formats[0].shape)
	}
}

// Without borrowing, it is the removals that must do the work, and not luck
// with a generated input.
func TestShrinkLeavesASmallFailingInput(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format, shape *shrink.Shape, random *rand.Rand) {
		input := f.failingInput(random)
		result, err := shape.Shrink(t.Context(), input, f.check, shrink.Options{Workers: 1, NoBorrowing: true})
		if _, fails := f.judge(result.Input); err != nil || !fails || !result.Finished || len(result.Input) > f.smallest {
			t.Errorf("got %q (fails: %v, finished: %v, error: %v), want at most %d bytes", result.Input, fails, result.Finished, err, f.smallest)
		}
		if result.Checks > 600 {
			t.Errorf("it took %d checks", result.Checks)
		}
		parallel, _ := shape.Shrink(t.Context(), input, f.check, shrink.Options{Workers: 5, NoBorrowing: true})
		if !bytes.Equal(parallel.Input, result.Input) {
			t.Errorf("five workers give %q, and one gives %q", parallel.Input, result.Input)
		}
	})
}

func TestWhatFitsIsLegal(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format, shape *shrink.Shape, random *rand.Rand) {
		const tries = 60
		different := map[string]bool{}
		for range tries {
			input := shape.Generate(random, 6)
			if !shape.Fits(input) {
				continue
			}
			if legal, _ := f.judge(input); !legal {
				t.Fatalf("%q fits, and is illegal", input)
			}
			if len(input) < 600 {
				different[string(input)] = true
			}
		}
		if len(different) < tries/4 {
			t.Errorf("%d tries gave only %d different small inputs that fit", tries, len(different))
		}
	})
}

func TestFitsKeepsToRangesAndRules(t *testing.T) {
	shape := shrink.Learn([][]byte{
		[]byte("2 1\n10 20\nab\n"), []byte("3 3\n10 15 90\nbba\n"), []byte("5 2\n11 12 13 14 50\nababa\n"),
	})
	for input, want := range map[string]bool{
		"3 2\n10 11 90\naaa\n": true,
		"3 2\n10 11\naaa\n":    false, // a number is missing
		"3 2\n10 11 91\naaa\n": false, // above the range
		"1 1\n10\na\n":         false, // shorter than any example
		"3 2\n11 10 90\naaa\n": false, // not sorted
		"3 2\n10 10 90\naaa\n": false, // not distinct
		"2 3\n10 11\naa\n":     false, // the second number exceeds the first
		"3 2\n10 11 90\naa\n":  false, // the word is too short
		"3 2\n10 11 90\naac\n": false, // a new letter
	} {
		if got := shape.Fits([]byte(input)); got != want {
			t.Errorf("Fits(%q) = %v", input, got)
		}
	}
}

func TestInputWithoutTheShapeGetsPlainCuts(t *testing.T) {
	shape := shrink.Learn(formats[0].examples(rand.New(rand.NewPCG(1, 0))))
	input := strings.Repeat("some words  and 17\r\n", 50) + "  the needle 500 is here\r\n" + strings.Repeat("more\r\n", 50)
	result, _ := shape.Shrink(t.Context(), []byte(input), func(_ context.Context, input []byte) (bool, error) {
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
	result, err := shrink.Learn(f.examples(random)).Shrink(ctx, f.failingInput(random), f.check, shrink.Options{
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
	result, err := shrink.Learn(f.examples(random)).Shrink(t.Context(), input, func(context.Context, []byte) (bool, error) {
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
	var shapes []*shrink.Shape
	for i, format := range formats {
		shapes = append(shapes, shrink.Learn(format.examples(random)))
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
		for _, shape := range []*shrink.Shape{shapes[int(which)%len(shapes)], shrink.Learn([][]byte{input})} {
			shape.Fits(input)
			shape.Generate(rand.New(rand.NewPCG(uint64(picky), 0)), 4)
			if result, _ := shape.Shrink(t.Context(), input, check, shrink.Options{Workers: 1}); len(result.Input) > len(input) {
				t.Errorf("%q grew to %q", input, result.Input)
			}
		}
	})
}

func TestAHugeInputIsNotCutIfASmallOneFails(t *testing.T) {
	f, random := formats[0], rand.New(rand.NewPCG(1, 0))
	result, err := shrink.Learn(f.examples(random)).Shrink(t.Context(), f.input(random, 40_000), func(ctx context.Context, input []byte) (bool, error) {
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
	shape := shrink.Learn([][]byte{list(2, 5), list(3, 1), list(9, 4), list(40, 2)})
	result, _ := shape.Shrink(t.Context(), list(900, 890), func(_ context.Context, input []byte) (bool, error) {
		var n, k int
		_, err := fmt.Sscan(string(input), &n, &k)
		return err == nil && 9 <= k && k < n && bytes.Equal(input, list(n, k)), nil
	}, shrink.Options{Workers: 1, NoBorrowing: true})
	if !bytes.Equal(result.Input, list(10, 9)) || result.Checks > 100 {
		t.Errorf("got %.100q after %d checks", result.Input, result.Checks)
	}
}
