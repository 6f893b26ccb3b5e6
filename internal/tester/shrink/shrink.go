package shrink

import (
	"cmp"
	"context"
	"iter"
	"math/rand/v2"
	"runtime"
)

// A Check reports whether a candidate is legal and still fails. It is called
// from several goroutines at once, and should return soon after its context
// ends. An error stops the shrinking.
type Check func(ctx context.Context, candidate []byte) (bool, error)

// Options are the settings of [Shape.Shrink].
type Options struct {
	// Workers is how many candidates are checked at once. The default is one
	// for each core. The result does not depend on it.
	Workers int
	// NoBorrowing keeps the contents of the examples out of the result, for when
	// they are secret and the failing input is not.
	NoBorrowing bool
	// Progress, if set, is called whenever a smaller input has been found.
	Progress func(Result)
}

// A Result is the smallest failing input found.
type Result struct {
	Input    []byte
	Checks   int  // how many candidates were checked
	Finished bool // nothing was left to try
}

// Sizes of an input, in bytes.
const (
	readable = 200 // it can be worked by hand
	huge     = 256 << 10
)

// Shrink returns the smallest input that it can find, starting from one that
// fails, for which check is true. When ctx ends, it returns the smallest so
// far. An error is the check's, and comes with the smallest so far too.
func (s *Shape) Shrink(ctx context.Context, input []byte, check Check, options Options) (Result, error) {
	sh := &shrinker{Options: options, best: split(string(input)), random: rand.New(rand.NewPCG(1, 1))}
	sh.driver = Driver[bool]{Workers: cmp.Or(options.Workers, runtime.GOMAXPROCS(0)), Wanted: sh.simpler, Try: check, Adopt: sh.adopt}
	// Every cut of a huge input is costly to make, so small inputs come first.
	if sh.doc = s.parse(sh.best); len(input) > huge {
		sh.apply(ctx, sh.generated(60))
	}
	sh.reduce(ctx, s)
	// The shape may be wrong, or this input may not have it. Plain cuts then do
	// what they can, and may leave something that the shape can go on with.
	if len(sh.best.source) > readable || s.parse(sh.best) == nil {
		plain, _ := newShape(plainLayout(), []*text{sh.best})
		plain.blank, plain.seeds = s.blank, s.seeds
		if sh.reduce(ctx, plain) {
			sh.reduce(ctx, s)
		}
	}
	result := sh.result()
	result.Finished = ctx.Err() == nil
	return result, sh.driver.Err
}

type shrinker struct {
	Options
	driver Driver[bool]
	checks int
	best   *text
	doc    *document // best, as the shape in use reads it; nil if it cannot
	random *rand.Rand
}

func (sh *shrinker) result() Result { return Result{Input: []byte(sh.best.source), Checks: sh.checks} }

// reduce applies all passes until none helps, and reports whether any did.
func (sh *shrinker) reduce(ctx context.Context, s *Shape) bool {
	start := sh.best
	sh.doc = s.parse(sh.best)
	for before := (*text)(nil); before != sh.best && sh.doc != nil && ctx.Err() == nil; {
		before = sh.best
		if !sh.removeCoarseToFine(ctx) {
			continue
		}
		for _, p := range []pass{removeFew, trimEnd, scaleNumbers, rewriteWords, lowerNumbers, simplifyLetters} {
			sh.apply(ctx, p)
		}
		if !sh.NoBorrowing {
			sh.apply(ctx, borrowWords)
		}
		if before == sh.best && len(sh.best.source) > readable/4 {
			sh.apply(ctx, sh.generated(100))
		}
	}
	return start != sh.best
}

// removeCoarseToFine removes halves, then quarters and so on, of all dimensions
// in turn, since one often has to shrink before another can. It returns false
// as soon as the input has halved or a parameter has fallen, because large cuts
// may then work again.
func (sh *shrinker) removeCoarseToFine(ctx context.Context) (finished bool) {
	size := len(sh.best.source)
	sh.apply(ctx, keepFew)
	for parts := 2; parts < len(sh.best.source)/2 && ctx.Err() == nil; parts *= 2 {
		sh.apply(ctx, removeParts(parts))
		if len(sh.best.source) <= size/2 {
			return false
		}
		if parts == 8 && len(sh.best.source) > readable {
			before := sh.best
			if sh.apply(ctx, lowerParameters); sh.best != before {
				return false
			}
		}
		// Removal is going slowly, and each finer round takes twice as long. Other
		// values, or a fresh start from a small input, may get further.
		if parts >= 16 && len(sh.best.source) > readable {
			sh.apply(ctx, sh.generated(4*parts))
			sh.apply(ctx, scaleNumbers)
		}
	}
	return true
}

// generated returns a pass that offers n small inputs of the same shape.
func (sh *shrinker) generated(n int) pass {
	if sh.NoBorrowing {
		n = 0
	}
	seed := sh.random.Uint64()
	return func(d *document) iter.Seq[Edit] {
		return func(yield func(Edit) bool) {
			for i := range n {
				if !yield(func() []byte { return d.shape.Generate(rand.New(rand.NewPCG(seed, uint64(i))), 2+i%maxGenerated) }) {
					return
				}
			}
		}
	}
}

// apply goes once through a pass.
func (sh *shrinker) apply(ctx context.Context, p pass) {
	sh.driver.Pass(ctx, func(yield func(Edit) bool) {
		if sh.doc != nil {
			p(sh.doc)(yield)
		}
	})
}

func (sh *shrinker) simpler(candidate []byte) bool {
	return sh.doc.shape.compare(string(candidate), sh.best.source) < 0
}

func (sh *shrinker) adopt(candidate []byte, fails bool) bool {
	if sh.checks++; !fails {
		return false
	}
	sh.best = split(string(candidate))
	sh.doc = sh.doc.shape.parse(sh.best)
	if sh.Progress != nil {
		sh.Progress(sh.result())
	}
	return true
}
