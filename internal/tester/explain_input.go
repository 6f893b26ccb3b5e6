package tester

import (
	"context"
	"fmt"

	"github.com/dustin/go-humanize"

	"github.com/contestarchive/contest-archive/internal/tester/rules"
	"github.com/contestarchive/contest-archive/internal/tester/shrink"
)

// rules returns nil if the problem has none, or they cannot be had.
func (e *explanation) rules(ctx context.Context) *rules.Rules {
	if ruled, ok := e.Problem.(Ruled); ok {
		if r, err := ruled.Rules(ctx); err == nil {
			return r
		}
	}
	return nil
}

// document returns the smallest input as the rules read it, or nil.
func (e *explanation) document(ctx context.Context) *rules.Document {
	if r := e.rules(ctx); r != nil {
		return r.Read(e.smallest.Input)
	}
	return nil
}

// describeInput adds what makes the smallest failing input easier to read.
func (e *explanation) describeInput(ctx context.Context) (err error) {
	const large = 300 // bytes
	f := e.report.Smallest
	if e.near != nil {
		f.Passing = &Passing{Input: cut(e.near.Input), Output: cut(e.near.Run.Stdout)}
	}
	if e.ShrinkTime <= 0 || !shrink.Readable(e.smallest.Input) {
		return nil
	}
	d := e.document(ctx)
	if d == nil {
		return nil
	}
	if f.Shape = d.Shape(); len(e.smallest.Input) > large && f.Shape == nil {
		f.Summary = d.Summary()
		f.LeastSize, err = e.leastSize(ctx)
	}
	return err
}

// leastSize halves its way to the size at which a large input starts to fail.
// For slow work the curve has told that, and each run would take long.
func (e *explanation) leastSize(ctx context.Context) (string, error) {
	shrinker, ok := e.Problem.(Shrinker)
	if !ok || e.smallest.Verdict.costly() {
		return "", nil
	}
	scales := e.scalesOf(ctx, e.smallest.Input)
	if len(scales) == 0 {
		return "", nil
	}
	timed, cancel := context.WithTimeout(ctx, e.ShrinkTime/6)
	defer cancel()
	scale, passes, fails := scales[0], int64(0), scales[0].Size
	// Shrinking has usually come to the very edge.
	for size := fails - 1; fails-passes > 1; size = (passes + fails) / 2 {
		test, err := shrinker.TestOf(timed, scale.To(size))
		var trial Trial
		if err == nil {
			trial, err = e.run(timed, test)
		}
		switch {
		case timed.Err() != nil:
			return "", ctx.Err()
		case err != nil:
			return "", unlessInvalid(err)
		case trial.Verdict == Accepted:
			passes = size
		default:
			fails = size
		}
	}
	if passes == 0 {
		return "", nil
	}
	return fmt.Sprintf("The least size found to fail is %s = %s. Cut down to %[1]s = %[3]s, the input passes.", scale.Name, humanize.Comma(fails), humanize.Comma(passes)), nil
}
