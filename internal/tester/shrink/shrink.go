package shrink

import (
	"cmp"
	"context"
	"math/rand/v2"
	"runtime"

	"github.com/contestarchive/contest-archive/internal/tester/rules"
)

// A Check reports whether a candidate is legal and still fails. It is called
// from several goroutines at once, and should return soon after its context
// ends. An error stops the shrinking.
type Check func(ctx context.Context, candidate []byte) (bool, error)

// Options are the settings of [Shrink].
type Options struct {
	// Workers is how many candidates are checked at once. The default is one
	// for each core. The result does not depend on it.
	Workers int
	// NoNewInputs keeps it from trying generated inputs when cuts go slowly.
	NoNewInputs bool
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
	readable = 200       // it can be worked by hand
	large    = 256 << 10 // every cut is costly to make, and to hold
)

// Shrink returns the smallest input that it can find, starting from one that
// fails, for which check is true. When ctx ends, it returns the smallest so
// far. An error is the check's, and comes with the smallest so far too.
func Shrink(ctx context.Context, r *rules.Rules, input []byte, check Check, options Options) (Result, error) {
	options.Workers = cmp.Or(options.Workers, runtime.GOMAXPROCS(0))
	sh := &shrinker{Options: options, rules: r, best: input, random: rand.New(rand.NewPCG(1, 1))}
	sh.driver = Driver[bool]{Wanted: sh.simpler, Try: check, Adopt: sh.adopt}
	if len(input) > large {
		sh.tryGenerated(ctx, 60)
	}
	if !Readable(sh.best) {
		sh.tryExcerpts(ctx)
	}
	if Readable(sh.best) {
		sh.reduce(ctx, r)
		// The rules may be wrong, or this input may not keep them. Plain cuts then do
		// what they can, and may leave something that the rules can go on with.
		if (len(sh.best) > readable || sh.doc == nil) && sh.reduce(ctx, rules.Plain()) {
			sh.reduce(ctx, r)
		}
	}
	return Result{sh.best, sh.checks, ctx.Err() == nil && sh.driver.Err == nil}, sh.driver.Err
}

// Readable reports whether there is the memory to read an input with its rules.
func Readable(input []byte) bool {
	const mostPieces, mostBytes = 600_000, 8 << 20
	lines, tokens := rules.Pieces(input)
	return lines+tokens <= mostPieces && len(input) <= mostBytes
}

type shrinker struct {
	Options
	rules  *rules.Rules
	driver Driver[bool]
	random *rand.Rand

	best   []byte
	doc    *document // best, as the rules in use read it; nil if they cannot
	steps  int
	checks int
}

func (sh *shrinker) going(ctx context.Context) bool { return ctx.Err() == nil && sh.driver.Err == nil }

// reduce applies all passes until none helps, and reports whether any did.
func (sh *shrinker) reduce(ctx context.Context, r *rules.Rules) bool {
	start := sh.steps
	sh.read(r)
	for before := -1; before != sh.steps && sh.doc != nil && sh.going(ctx); {
		before = sh.steps
		if !sh.removeCoarseToFine(ctx) {
			continue
		}
		for _, p := range []pass{removeFew, trimEnd, scaleNumbers, rewriteWords, lowerNumbers, simplifyLetters, chooseKeywords} {
			sh.apply(ctx, p)
		}
		if before == sh.steps && len(sh.best) > readable/8 {
			sh.tryGenerated(ctx, 100)
		}
	}
	return start != sh.steps
}

// removeCoarseToFine removes halves, then quarters and so on, of all dimensions
// in turn, since one often has to shrink before another can. It returns false
// as soon as the input has halved or a parameter has fallen, because large cuts
// may then work again.
func (sh *shrinker) removeCoarseToFine(ctx context.Context) (finished bool) {
	size := len(sh.best)
	sh.apply(ctx, keepFew)
	for parts := 2; parts < len(sh.best)/2 && sh.going(ctx); parts *= 2 {
		sh.apply(ctx, removeParts(parts))
		if len(sh.best) <= size/2 || parts == 8 && len(sh.best) > readable && sh.apply(ctx, lowerParameters) {
			return false
		}
		// Removal is going slowly, and each finer round takes twice as long. Other
		// values, or a fresh start from a small input, may get further.
		if parts >= 16 && len(sh.best) > readable {
			sh.tryGenerated(ctx, 4*parts)
			sh.apply(ctx, scaleNumbers)
		}
	}
	return true
}

// tryGenerated tries n small inputs that keep the rules.
func (sh *shrinker) tryGenerated(ctx context.Context, n int) {
	seed := sh.random.Uint64()
	sh.run(ctx, func(yield func(Edit) bool) {
		for i := 0; i < n && !sh.NoNewInputs; i++ {
			if !yield(func() []byte { return sh.rules.Generate(rand.New(rand.NewPCG(seed, uint64(i))), 2+i%10) }) {
				return
			}
		}
	})
}

// tryExcerpts looks for a failing part of an input that is too large to read: at its
// start, end and middle, and then in parts that together cover it.
func (sh *shrinker) tryExcerpts(ctx context.Context) {
	const partItems = 140_000 // lines of three values are then still readable
	whole := sh.best
	lines, tokens := rules.Pieces(whole)
	items := tokens
	if lines > partItems {
		items = lines
	}
	sh.run(ctx, func(yield func(Edit) bool) {
		try := func(most int, where float64) bool {
			return !Readable(sh.best) && yield(func() []byte { return sh.rules.Excerpt(whole, most, where) })
		}
		for _, most := range []int{30, 400, 5000, 60_000, 250_000} {
			if !try(most, 0) || !try(most, 1) || !try(most, 0.5) {
				return
			}
		}
		for i, last := 0, items/partItems; last > 0 && i <= last; i++ {
			if !try(partItems, float64(i)/float64(last)) {
				return
			}
		}
	})
}

// apply goes once through a pass, and reports whether it helped.
func (sh *shrinker) apply(ctx context.Context, p pass) bool {
	return sh.run(ctx, func(yield func(Edit) bool) {
		if sh.doc != nil {
			p(sh.doc)(yield)
		}
	})
}

func (sh *shrinker) run(ctx context.Context, edits func(func(Edit) bool)) bool {
	if sh.driver.Workers = sh.Workers; len(sh.best) > large {
		sh.driver.Workers = 1 // each check may read its candidate
	}
	return sh.driver.Pass(ctx, edits)
}

func (sh *shrinker) simpler(candidate []byte) bool {
	return len(candidate) < len(sh.best) || len(candidate) == len(sh.best) && compare(string(candidate), string(sh.best)) < 0
}

func (sh *shrinker) adopt(candidate []byte, fails bool) bool {
	if sh.checks++; !fails {
		return false
	}
	if sh.best, sh.steps = candidate, sh.steps+1; sh.doc != nil {
		sh.read(sh.doc.Rules)
	}
	if sh.Progress != nil {
		sh.Progress(Result{Input: sh.best, Checks: sh.checks})
	}
	return true
}

func (sh *shrinker) read(r *rules.Rules) {
	sh.doc = nil // so that the old and the new are not held together
	if d := r.Read(sh.best); d != nil {
		sh.doc = &document{d}
	}
}
