package cause

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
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
}

// steepest is the highest power that is taken for one.
const steepest = 7

// Fit returns the curve through the last three timings, if they lie on one. They may not,
// because of noise or because a lower power still counts: larger sizes will then do better.
func Fit(timings []Timing) (Curve, bool) {
	if len(timings) < 3 {
		return Curve{}, false
	}
	c := Curve{Timings: timings[len(timings)-3:]}
	a, b, last := c.Timings[0], c.Timings[1], c.Timings[2]
	early, late := Power(a, b), Power(b, last)
	if min(early, late) > steepest {
		c.Factor = math.Pow(float64(last.Time)/float64(a.Time), 1/float64(last.Size-a.Size))
		return c, c.Factor > 1.2
	}
	c.Exponent = math.Round(10*Power(a, last)) / 10
	return c, math.Abs(late-early) <= 0.15*max(c.Exponent, 2) && c.Exponent >= 0.4 && last.Time >= 4*a.Time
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
	found.Evidence = fmt.Sprintf("It takes %s. At that rate it passes the limit from about %s = %s, and %s (%[2]s = %[5]s) would take %s.",
		strings.Join(measured, ", "), name, humanize.Comma(min(c.sizeTaking(limit), largest)), what, humanize.Comma(largest), roughly(c.Seconds(largest)))
	return s.At(hottest, found)
}

// powerText rounds to a whole power if that is near, since a logarithm adds about a tenth.
func powerText(name string, exponent float64) string {
	if whole := math.Round(exponent); whole >= 1 && math.Abs(exponent-whole) < 0.35 {
		return name + []string{"", "²", "³", "⁴", "⁵", "⁶", "⁷"}[int(min(whole, steepest))-1]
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
