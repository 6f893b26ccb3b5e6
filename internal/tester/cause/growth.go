package cause

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/contestarchive/contest-archive/internal/program"
)

// A Timing is the processor time that an input of some size takes, without the program's start.
type Timing struct {
	Size int64
	Time time.Duration
}

// Power returns the power of the size by which the time grows from one timing to another.
func Power(a, b Timing) float64 {
	return math.Log(float64(b.Time)/float64(a.Time)) / math.Log(float64(b.Size)/float64(a.Size))
}

// A Curve says how a time grows. It goes through its last timing.
type Curve struct {
	Timings []Timing
	// Exponent is 0 if the time grows faster than any usual power. Each step of the
	// size then multiplies it by Factor.
	Exponent, Factor float64
	// Runtime names the interpreter that was timed, unless it is the one that judged.
	Runtime string
}

// The powers that are taken for one.
const shallowest, steepest = 0.4, 7

// leastFactor is the slowest growth that is taken for exponential.
const leastFactor = 1.2

// Fit returns the curve through the last timing, one that is at least span times shorter, and
// one between them, if the three lie on a curve. They may not, because of noise or because
// a lower power still counts: larger sizes will then do better. Times are too rough to show
// a power that is not whole, and a compiler that warms up makes a square look like the first power.
func Fit(timings []Timing, span time.Duration) (Curve, bool) {
	first := len(timings) - 3
	for first >= 0 && span*timings[first].Time > timings[len(timings)-1].Time {
		first--
	}
	if first < 0 {
		return Curve{}, false
	}
	c := curveThrough(timings[first:])
	a, b, last := c.Timings[0], c.Timings[1], c.Timings[2]
	early, late := Power(a, b), Power(b, last)
	if min(early, late) > steepest {
		c.Factor = math.Pow(float64(last.Time)/float64(a.Time), 1/float64(last.Size-a.Size))
		return c, c.Factor >= leastFactor
	}
	c.Exponent = math.Round(10*Power(a, last)) / 10
	return c, math.Abs(late-early) <= 0.4*c.Exponent && c.Exponent > 1.5 && isWhole(c.Exponent)
}

// curveThrough keeps the first, the middle and the last of some timings.
func curveThrough(timings []Timing) Curve {
	return Curve{Timings: slices.Compact([]Timing{timings[0], timings[len(timings)/2], timings[len(timings)-1]})}
}

// A Count says how often each line runs on an input of some size.
type Count struct {
	Size  int64
	Lines program.Coverage
}

// FitCounts returns the curve of the line that runs most often, and that line. Counts are
// exact, where a time depends on the load and on a compiler's warming up. But they miss the
// work of a library, so they must account for the timings.
func FitCounts(before, after Count, timings []Timing) (c Curve, busiest int, ok bool) {
	const fewest, longestLine = 100, 500 * time.Nanosecond
	if len(timings) < 2 {
		return Curve{}, 0, false
	}
	last := timings[len(timings)-1]
	var total, most float64
	for _, line := range slices.Sorted(maps.Keys(after.Lines)) {
		from, to := float64(before.Lines[line].Count), float64(after.Lines[line].Count)
		if from < fewest {
			continue
		}
		own := curveThrough(timings)
		if power := math.Log(to/from) / math.Log(float64(after.Size)/float64(before.Size)); power > steepest {
			own.Factor = math.Pow(to/from, 1/float64(after.Size-before.Size))
		} else if own.Exponent = math.Round(10*power) / 10; power < shallowest {
			continue
		}
		count := to * own.Seconds(last.Size) / own.Seconds(after.Size)
		if total += count; count >= most*0.8 { // a loop's body is preferred to its head
			c, busiest, most = own, line, max(most, count)
		}
	}
	if busiest == 0 || c.Exponent == 0 && c.Factor < leastFactor {
		return Curve{}, 0, false
	}
	return c, busiest, float64(last.Time) <= total*float64(longestLine) && (c.Exponent == 0 || Power(timings[0], last) < c.Exponent+0.5)
}

// Seconds returns the time that a size would take.
func (c Curve) Seconds(size int64) float64 {
	last := c.Timings[len(c.Timings)-1]
	if c.Exponent == 0 {
		return last.Time.Seconds() * math.Pow(c.Factor, float64(size-last.Size))
	}
	return last.Time.Seconds() * math.Pow(float64(size)/float64(last.Size), c.Exponent)
}

// sizeTaking is the inverse of Seconds, to two digits.
func (c Curve) sizeTaking(limit time.Duration) int64 {
	last := c.Timings[len(c.Timings)-1]
	ratio := float64(limit) / float64(last.Time)
	size := float64(last.Size) * math.Pow(ratio, 1/c.Exponent)
	if c.Exponent == 0 {
		size = float64(last.Size) + math.Log(ratio)/math.Log(c.Factor)
	}
	unit := math.Pow10(max(int(math.Log10(size))-1, 0))
	return int64(math.Ceil(size/unit) * unit)
}

// Slow is the cause of a time-out by slow work. The size has a name, such as "n".
// Largest is that of the largest input at hand, which what names.
func (s Source) Slow(c Curve, name, what string, largest int64, limit time.Duration, hottest int) Cause {
	found := Cause{Kind: Growth, Exponent: c.Exponent, Habit: "is too slow: its time grows as " + powerText("n", c.Exponent)}
	found.Message = fmt.Sprintf("It is too slow: its time grows as about %s.", powerText(name, c.Exponent))
	if c.Exponent == 0 {
		found.Habit = "is too slow: its time grows exponentially"
		found.Message = fmt.Sprintf("It is too slow: each 1 that is added to %s multiplies its time by about %.1f.", name, c.Factor)
	}
	if hottest > 0 {
		found.Message += fmt.Sprintf(" Line %d does most of the work.", hottest)
	}
	var measured []string
	for _, t := range c.Timings {
		measured = append(measured, fmt.Sprintf("%d ms for %s = %s", t.Time.Milliseconds(), name, humanize.Comma(t.Size)))
	}
	timed := "It takes "
	if c.Runtime != "" {
		timed = "Under " + c.Runtime + " it takes "
	}
	found.Evidence = timed + fmt.Sprintf("%s. At that rate it passes the limit from about %s = %s, and %s (%[2]s = %[5]s) would take %s.",
		strings.Join(measured, ", "), name, humanize.Comma(min(c.sizeTaking(limit), largest)), what, humanize.Comma(largest), roughly(c.Seconds(largest)))
	return s.At(hottest, found)
}

// isWhole allows for a logarithm, which adds about a tenth, and for noise.
func isWhole(exponent float64) bool {
	return exponent > 0.5 && math.Abs(exponent-math.Round(exponent)) < 0.25
}

func powerText(name string, exponent float64) string {
	if isWhole(exponent) {
		return name + []string{"", "²", "³", "⁴", "⁵", "⁶", "⁷"}[int(min(math.Round(exponent), steepest))-1]
	}
	return fmt.Sprintf("%s^%.1f", name, math.Round(2*exponent)/2)
}

func roughly(seconds float64) string {
	const minute, hour, day = 60, 3600, 86400
	switch {
	case seconds < 10:
		return fmt.Sprintf("about %.1f s", seconds)
	case seconds < 2*minute:
		return fmt.Sprintf("about %.0f s", seconds)
	case seconds < 2*hour:
		return fmt.Sprintf("about %.0f minutes", seconds/minute)
	case seconds < 2*day:
		return fmt.Sprintf("about %.0f hours", seconds/hour)
	}
	return "days, or longer"
}
