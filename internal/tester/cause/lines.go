package cause

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/program"
)

// A Suspect is a line, with the number of failing and of passing runs that reached it.
type Suspect struct {
	Line             int
	Failing, Passing int
	Score            float64 // 1 if all failing runs reach it, and no others
	// Decides is set on a condition that has the figures of a line that it leads to.
	Decides int
}

// Rank orders the lines that failing runs reach, the likeliest to be at fault first.
//
// The score is Ochiai's: high for a line that most failing runs reach, and few passing ones.
// A branch is as often taken wrongly as written wrongly, so the condition that leads to a
// line shares that line's score.
func Rank(source Source, failing, passing []program.Coverage) []Suspect {
	byLine := map[int]Suspect{}
	for _, run := range failing {
		for line := range run {
			if strings.Trim(source.Line(line), "{}(); \t") != "" {
				byLine[line] = Suspect{Line: line, Failing: byLine[line].Failing + 1}
			}
		}
	}
	for line, s := range byLine {
		for _, run := range passing {
			s.Passing += int(min(run[line].Count, 1))
		}
		s.Score = float64(s.Failing) / math.Sqrt(float64(len(failing)*(s.Failing+s.Passing)))
		byLine[line] = s
	}
	for _, s := range slices.SortedFunc(maps.Values(byLine), likelier) {
		line := source.conditionOf(s.Line)
		if condition, ok := byLine[line]; ok && condition.Score < s.Score {
			s.Line, s.Decides = line, s.Line
			byLine[line] = s
		}
	}
	return slices.SortedFunc(maps.Values(byLine), likelier)
}

func likelier(a, b Suspect) int { return cmp.Or(cmp.Compare(b.Score, a.Score), a.Line-b.Line) }
