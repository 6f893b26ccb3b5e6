package cause

import (
	"math"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/program"
)

// timingsOf takes 10 ns for each step of the work.
func timingsOf(work func(n float64) float64, sizes ...int64) (timings []Timing) {
	for _, size := range sizes {
		timings = append(timings, Timing{Size: size, Time: time.Duration(10 * work(float64(size)))})
	}
	return timings
}

func power(exponent float64) func(float64) float64 {
	return func(n float64) float64 { return math.Pow(n, exponent) }
}

func TestTimesAloneGiveOnlyAWholePower(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		timings []Timing
		want    float64 // 0 for no curve
	}{
		"a square":                         {timingsOf(power(2), 1000, 2000, 4000, 8000), 2},
		"a cube":                           {timingsOf(power(3), 100, 200, 400), 3},
		"a logarithm":                      {timingsOf(func(n float64) float64 { return n * n * math.Log2(n) }, 1000, 2000, 4000), 2.1},
		"the first power":                  {timingsOf(power(1), 1e6, 5e6, 25e6), 0},
		"a square, and a cache that fills": {timingsOf(power(2.7), 1000, 2000, 4000), 0},
		"a half power":                     {timingsOf(power(1.5), 1e4, 4e4, 16e4), 0},
		"too short a span":                 {timingsOf(power(2), 1000, 1400, 2000), 0},
		"too few sizes":                    {timingsOf(power(2), 1000, 8000), 0},
		"a bend in between":                {timingsOf(func(n float64) float64 { return 1e8 + n*n*n }, 10, 300, 3000), 0},
	} {
		curve, ok := Fit(c.timings, 16)
		if ok != (c.want != 0) || ok && curve.Exponent != c.want {
			t.Errorf("%s: got the power %v (%v), want %v", name, curve.Exponent, ok, c.want)
		}
	}
}

func TestDoublingIsNoPower(t *testing.T) {
	t.Parallel()
	curve, ok := Fit(timingsOf(math.Exp2, 20, 23, 26), 16)
	if !ok || curve.Exponent != 0 || math.Abs(curve.Factor-2) > 0.01 {
		t.Errorf("got %+v (%v), want a factor of 2", curve, ok)
	}
}

func TestCountsGiveThePowerIfTheyAccountForTheTime(t *testing.T) {
	t.Parallel()
	// Line 3 reads the input, and line 5 does the work.
	count := func(size int64, exponent float64) Count {
		return Count{Size: size, Lines: program.Coverage{3: {Count: size}, 5: {Count: int64(power(exponent)(float64(size)))}}}
	}
	for _, exponent := range []float64{1.5, 2, 3} {
		curve, line, ok := FitCounts(count(200, exponent), count(400, exponent), timingsOf(power(exponent), 2000, 4000))
		if !ok || curve.Exponent != exponent || line != 5 {
			t.Errorf("got the power %v at line %d (%v), want %v at line 5", curve.Exponent, line, ok, exponent)
		}
	}
	if curve, _, ok := FitCounts(count(200, 1), count(400, 1), timingsOf(power(2), 2000, 4000)); ok {
		t.Errorf("a loop around a slow library call got the power %v", curve.Exponent)
	}
}
