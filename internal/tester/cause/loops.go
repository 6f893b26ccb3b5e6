package cause

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"time"

	"github.com/contestarchive/contest-archive/internal/program"
)

// HottestLine returns the line that explains a curve of timings, or 0. That is a line with
// a good part of the time, where times are known. Otherwise it is the line that runs most
// often, if its count grows as the time does: the work may be in a library.
func HottestLine(before, after Count, c Curve) int {
	var total time.Duration
	var slowest, busiest int
	for _, line := range slices.Sorted(maps.Keys(after.Lines)) {
		use := after.Lines[line]
		if total += use.Time; use.Time > after.Lines[slowest].Time {
			slowest = line
		}
		if use.Count >= after.Lines[busiest].Count*19/20 { // a loop's body is preferred to its head
			busiest = line
		}
	}
	// Tracing adds about this much to each line, and evens out the times of those in a loop.
	const perLine = 5 * time.Microsecond
	if use := after.Lines[slowest]; use.Time > total/3 && use.Time > perLine*time.Duration(use.Count) {
		return slowest
	}
	grown, ratio := float64(after.Lines[busiest].Count)/float64(before.Lines[busiest].Count), c.Seconds(after.Size)/c.Seconds(before.Size)
	if math.Abs(math.Log(grown/ratio)) < math.Log(ratio)/4 {
		return busiest
	}
	return 0
}

var loopHead = regexp.MustCompile(`\b(while|for)\b`)

// SpinningLine returns the head of the outermost loop that runs far more often in a run that
// was stopped than in a like one that ended, or else the line that runs most often, or 0.
func (s Source) SpinningLine(stopped, ended program.Coverage) int {
	var head, busiest int
	for _, line := range slices.Sorted(maps.Keys(stopped)) {
		count := stopped[line].Count
		if count < 20*ended[line].Count+200 {
			continue
		}
		if count > stopped[busiest].Count {
			busiest = line
		}
		if loopHead.MatchString(s.Line(line)) && (head == 0 || count < stopped[head].Count) {
			head = line
		}
	}
	if head == 0 || ended == nil { // without a run to compare, the loop may be one that has ended
		return busiest
	}
	return head
}
