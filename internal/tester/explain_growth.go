package tester

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/contestarchive/contest-archive/internal/tester/cause"
	"github.com/contestarchive/contest-archive/internal/tester/shrink"
)

// measureGrowth times the program on the failing input, cut down to several sizes. The curve
// counts only if it explains the time-out: an endless loop is quick up to some size, and then never ends.
func (e *explanation) measureGrowth(ctx context.Context) error {
	timed, cancel := context.WithTimeout(ctx, e.ShrinkTime/2)
	defer cancel()
	for _, scale := range e.scalesOf(ctx, e.smallest.Input) {
		timings, err := e.timeSizes(timed, scale)
		if err == nil && len(timings) < 2 {
			continue // the time-out does not depend on this size
		} else if err == nil {
			err = e.explainGrowth(timed, scale, timings)
		}
		if timed.Err() != nil {
			return ctx.Err()
		}
		return err
	}
	return nil
}

func (e *explanation) explainGrowth(ctx context.Context, scale shrink.Scale, timings []cause.Timing) error {
	limit := e.Limits().CPU
	curve, line, ok, err := e.fitCurve(ctx, scale, timings)
	if err != nil || !ok || curve.Seconds(scale.Size) < limit.Seconds()/2 {
		return err
	}
	what, largest := "this input", scale.Size
	if size := e.largestTest(ctx, scale); size > largest {
		what, largest = "the largest test", size
	}
	e.found(e.source().Slow(curve, scale.Name, what, largest, limit, line))
	e.slow = true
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

// fitCurve returns how the time grows along a scale, and the line that does the work, or 0.
// It goes by the counts of lines if they account for the time, and otherwise by the time alone.
func (e *explanation) fitCurve(ctx context.Context, scale shrink.Scale, timings []cause.Timing) (curve cause.Curve, line int, ok bool, err error) {
	before, after, err := e.countSizes(ctx, scale, timings[len(timings)-1].Size)
	if curve, line, ok = cause.FitCounts(before, after, timings); ok || err != nil {
		return curve, line, ok, err
	}
	// A compiler that warms up bends the curve, so the time alone is taken without one if it can be.
	runtime := ""
	if plain := e.Tester; e.Program.Plain().Runtime() != e.Program.Runtime() {
		plain.Program = e.Program.Plain()
		runtime = plain.Program.Runtime()
		timings, err = plain.timeSizes(ctx, scale)
	}
	if curve, ok = cause.Fit(timings, wideSpan); !ok {
		curve, ok = cause.Fit(timings, wideSpan/2)
	}
	if curve.Runtime = runtime; ok && before.Lines != nil {
		line = cause.HottestLine(before, after, curve)
	}
	return curve, line, ok, err
}

// wideSpan is a ratio of two times that noise changes little.
const wideSpan = 16

func leastSizeOf(scale shrink.Scale) int64 { return min(scale.Size/4, 8) }

// isShort reports whether a scale has so few sizes that the work may be exponential.
func isShort(scale shrink.Scale) bool { return scale.Size <= 200 }

// timeSizes goes up from the least size, in steps that each take about three times as long, until the
// timings lie on a curve that explains the time-out, or near the limit. Each is the lesser of two.
func (t Tester) timeSizes(ctx context.Context, scale shrink.Scale) (timings []cause.Timing, err error) {
	const mostRuns, mostMisses = 40, 3
	limit := t.Limits().CPU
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
	size := leastSizeOf(scale)
	start, ok, err := timeOf(size, 2)
	if !ok {
		return nil, err
	}
	floor := max(start/2, 8*time.Millisecond) // below this, the start's own noise would bend the curve
	step, took := 3.0, time.Duration(0)
	if isShort(scale) {
		step = 1.25
	}
	for runs, misses := 0, 0; runs < mostRuns && misses < mostMisses && size < scale.Size && took <= limit/2; runs++ {
		next := min(max(int64(float64(size)*step), size+1), scale.Size)
		t.short.CPU = min(start+max(12*took, 16*floor), limit)
		total, ok, err := timeOf(next, 1)
		if ok && total-start >= floor {
			var again time.Duration
			again, ok, err = timeOf(next, 1)
			total = min(total, again)
		}
		if err != nil || !ok && next == size+1 {
			return timings, err
		} else if !ok {
			misses, step = misses+1, math.Sqrt(step)
			continue
		}
		if size, took = next, total-start; took < floor {
			timings = nil
			continue
		}
		timings = append(timings, cause.Timing{Size: size, Time: took})
		if curve, ok := cause.Fit(timings, wideSpan); ok && curve.Seconds(scale.Size) >= limit.Seconds()/2 {
			break
		}
		if n := len(timings); n > 1 {
			gain := min(3, max(0.7*limit.Seconds()/took.Seconds(), 1.3))
			step = math.Pow(gain, 1/max(cause.Power(timings[n-2], timings[n-1]), 1))
		} else {
			step = min(step, 1.7)
		}
	}
	return timings, nil
}

// countSizes counts the lines at growing sizes, and returns the last two counts, or none.
// Counting is slow, so it stops as soon as lower powers no longer matter.
func (t Tester) countSizes(ctx context.Context, scale shrink.Scale, largest int64) (before, after cause.Count, err error) {
	const few, enough, long = 3000, 300_000, 300 * time.Millisecond
	covered, ok, err := t.covered(ctx)
	if !ok {
		return before, after, err
	}
	covered.short.CPU = 5 * long
	for size := max(leastSizeOf(scale), 1); size <= largest; {
		input := scale.To(size)
		if input == nil {
			break
		}
		run, err := covered.runUnjudged(ctx, input)
		if err != nil || !run.OK() {
			return before, after, err
		}
		before, after = after, cause.Count{Size: size, Lines: run.Coverage}
		var most int64
		for _, use := range run.Coverage {
			most = max(most, use.Count)
		}
		switch {
		case before.Lines != nil && (most >= enough || run.CPU >= long):
			return before, after, nil
		case isShort(scale):
			size += max(size/4, 1)
		case most < few:
			size *= 4
		default:
			size *= 2
		}
	}
	return before, after, nil
}
