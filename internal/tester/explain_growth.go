package tester

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester/cause"
	"github.com/contestarchive/contest-archive/internal/tester/shrink"
)

// measureGrowth times the program on the failing input, cut down to several sizes. The curve
// counts only if it explains the time-out: an endless loop is quick up to some size, and then never ends.
func (e *explanation) measureGrowth(ctx context.Context) error {
	timed, cancel := context.WithTimeout(ctx, e.ShrinkTime/2)
	defer cancel()
	limit := e.Limits().CPU
	for _, scale := range e.scalesOf(ctx, e.smallest.Input) {
		curve, ok, err := e.fitCurve(timed, scale)
		switch {
		case timed.Err() != nil:
			return ctx.Err()
		case err != nil:
			return err
		case !ok || curve.Seconds(scale.Size) < limit.Seconds()/2:
			continue
		}
		what, largest := "this input", scale.Size
		if size := e.largestTest(ctx, scale); size > largest {
			what, largest = "the largest test", size
		}
		line, err := e.hottestLine(ctx, scale, curve)
		e.found(e.source().Slow(curve, scale.Name, what, largest, limit, line))
		e.slow = true
		return err
	}
	return nil
}

func (e *explanation) scalesOf(ctx context.Context, input []byte) []shrink.Scale {
	if scaler, ok := e.Problem.(Scaler); ok {
		return scaler.Scales(input)
	} else if r := e.rules(ctx); r != nil {
		return shrink.Scales(r, input)
	}
	return nil
}

// largestTest returns the size, along a scale, of the longest test, or 0.
func (e *explanation) largestTest(ctx context.Context, like shrink.Scale) int64 {
	tests := e.allowedTests()
	if len(tests) == 0 {
		return 0
	}
	input, err := ReadAll(ctx, slices.MaxFunc(tests, func(a, b Test) int { return cmp.Compare(a.Input.Size(), b.Input.Size()) }).Input)
	if err != nil || !shrink.Readable(input) {
		return 0
	}
	for _, scale := range e.scalesOf(ctx, input) {
		if scale.Name == like.Name {
			return scale.Size
		}
	}
	return 0
}

// fitCurve goes up from the least size, in steps that each take about three times as long,
// until the last timings lie on a curve. All are of processor time, and the lesser of two.
func (e *explanation) fitCurve(ctx context.Context, scale shrink.Scale) (cause.Curve, bool, error) {
	const mostRuns, mostMisses = 40, 3
	limit, t := e.Limits().CPU, e.Tester
	timeOf := func(size int64, runs int) (least time.Duration, ok bool, err error) {
		input := scale.To(size)
		for i := 0; i < runs && input != nil; i++ {
			run, err := t.runUnjudged(ctx, input)
			if err != nil || !run.OK() {
				return run.CPU, false, err
			}
			if ok = true; i == 0 || run.CPU < least {
				least = run.CPU
			}
		}
		return least, ok, nil
	}

	t.short.CPU = limit / 4
	size := min(scale.Size/4, 8)
	start, ok, err := timeOf(size, 2)
	if !ok {
		return cause.Curve{}, false, err
	}
	// Below this, the start and a compiler's warming up would bend the curve.
	floor := max(start, 8*time.Millisecond)
	var timings []cause.Timing
	step, took := 3.0, time.Duration(0)
	if scale.Size <= 200 {
		step = 1.25
	}
	for runs, misses := 0, 0; runs < mostRuns && misses < mostMisses && size < scale.Size; runs++ {
		next := min(max(int64(float64(size)*step), size+1), scale.Size)
		t.short.CPU = min(start+max(12*took, 8*floor), limit)
		if took > limit/2 {
			break
		}
		total, ok, err := timeOf(next, 1)
		if ok && total-start >= floor {
			var again time.Duration
			again, ok, err = timeOf(next, 1)
			total = min(total, again)
		}
		if err != nil {
			return cause.Curve{}, false, err
		}
		if !ok {
			if next == size+1 {
				break
			}
			misses, step = misses+1, math.Sqrt(step)
			continue
		}
		if size, took = next, total-start; took < floor {
			timings = nil
			continue
		}
		timings = append(timings, cause.Timing{Size: size, Time: took})
		if curve, ok := cause.Fit(timings); ok && curve.Seconds(scale.Size) >= limit.Seconds()/2 {
			return curve, true, nil
		}
		if n := len(timings); n > 1 {
			step = math.Pow(3, 1/max(cause.Power(timings[n-2], timings[n-1]), 1))
		} else {
			step = min(step, 1.7)
		}
	}
	return cause.Curve{}, false, nil
}

// hottestLine counts the lines at two of a curve's sizes. Counting is slow, so they are small ones.
func (e *explanation) hottestLine(ctx context.Context, scale shrink.Scale, curve cause.Curve) (int, error) {
	covered, ok, err := e.covered(ctx)
	if !ok {
		return 0, err
	}
	covered.short.CPU = min(10*curve.Timings[0].Time+200*time.Millisecond, time.Second)
	large := curve.Timings[0].Size
	small := large - max(large/3, 1)
	var after, before program.Result
	if after, err = covered.runUnjudged(ctx, scale.To(large)); err == nil && after.Status == program.TimeLimit {
		large, small = large/4, small/4
		after, err = covered.runUnjudged(ctx, scale.To(large))
	}
	if err == nil && after.OK() && small > 0 {
		before, err = covered.runUnjudged(ctx, scale.To(small))
	}
	if !before.OK() {
		return 0, err
	}
	return cause.HottestLine(before.Coverage, after.Coverage, curve.Seconds(large)/curve.Seconds(small)), err
}
