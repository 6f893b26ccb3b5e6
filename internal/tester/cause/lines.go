package cause

import (
	"cmp"
	"fmt"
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

// Leads returns up to three causes for the first of the ranked lines, if those stand out.
// In a short program every run often takes the same path, and no line does.
func (s Source) Leads(ranked []Suspect, failing, passing int) (leads []Cause) {
	const most, fewestPassing, fewestFailing = 3, 3, 3
	if len(ranked) == 0 || passing < fewestPassing {
		return nil
	}
	// One or two failing inputs often share a line with some passing ones by chance.
	first := ranked[0]
	standsOut := first.Failing == failing && (first.Passing == 0 || failing >= fewestFailing && 4*first.Passing <= passing)
	if !standsOut || len(ranked) > most+1 && ranked[most+1].Score == ranked[0].Score {
		return nil
	}
	for i, suspect := range ranked[:min(len(ranked), most)] {
		if suspect.Passing == passing {
			break
		}
		c := Cause{Kind: Lead, Message: fmt.Sprintf("Then look at line %d.", suspect.Line)}
		if i == 0 {
			c.Message = fmt.Sprintf("Look first at line %d. This is a lead, not a proof.", suspect.Line)
		}
		c.Evidence = fmt.Sprintf("runs on %d of %d failing inputs, and on %d of %d that pass.", suspect.Failing, failing, suspect.Passing, passing)
		if suspect.Decides > 0 {
			c.Evidence = fmt.Sprintf("It leads to line %d, which %s", suspect.Decides, c.Evidence)
		} else {
			c.Evidence = "It " + c.Evidence
		}
		leads = append(leads, s.At(suspect.Line, c))
	}
	return leads
}

// FindOverflow returns the first line on which a number overflows in every failing run, and in no passing one.
func (s Source) FindOverflow(failing, passing []program.Coverage) (Cause, bool) {
	if len(failing) == 0 || len(passing) == 0 {
		return Cause{}, false
	}
	for _, line := range slices.Sorted(maps.Keys(failing[0])) {
		overflows := func(run program.Coverage) bool { return run[line].Overflows }
		if !slices.ContainsFunc(failing, func(run program.Coverage) bool { return !overflows(run) }) && !slices.ContainsFunc(passing, overflows) {
			return s.Overflows(line, fmt.Sprintf("It overflows there on %d of %[1]d failing inputs, and on 0 of %d that pass.", len(failing), len(passing))), true
		}
	}
	return Cause{}, false
}
