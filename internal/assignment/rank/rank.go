// Package rank turns a contest's attempts into its scoreboard. It reads nothing itself.
//
// A live, replayed, imported or sat scoreboard is [Contest.Board] of some list of attempts
// at some moment. An attempt counts from when it was sent, with the verdict that it has
// now, so a slow judge or a rejudge changes nothing else.
//
// The ICPC rules are those of "Scoring" in the Contest Control System Requirements, at
// github.com/icpc/ccs-specs. A rank here is what that calls a position.
package rank

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// Rules say how teams are ranked.
type Rules string

// The rules.
const (
	// ICPC ranks by problems solved, then by penalty, then by the minute of the last solve.
	ICPC Rules = "icpc"
	// IOI ranks by the sum of each problem's best points. Time breaks no tie.
	IOI Rules = "ioi"
)

// A Verdict is what a ranking needs to know of a judgement.
type Verdict uint8

// The verdicts.
const (
	Pending   Verdict = iota // it has none, or a judge error, or is hidden by a freeze
	Accepted                 // it solves the problem
	Rejected                 // it costs penalty time
	NoPenalty                // it fails and costs nothing, as a compile error does
)

// An Attempt is one try of a team at a problem.
type Attempt struct {
	ID            int64         // orders those that were sent at the same time
	Team, Problem int           // indexes into the contest's
	Time          time.Duration // from the start
	Verdict       Verdict
	Points        float64
}

// A Team has a row on the scoreboard.
type Team struct {
	ID, Name, Organization string
	// Guest says that it sits the contest afterwards. It gets the rank that it would
	// have had, and takes no rank or first solve from the others.
	Guest bool
}

// A Problem has a column on the scoreboard.
type Problem struct {
	ID, Label, Name string
	MaxPoints       float64
	Slug            string // of the archive's problem, if there is one
}

// A Contest is all that a scoreboard is made of.
type Contest struct {
	Rules    Rules
	Penalty  int // minutes, for each rejected attempt before a solve
	Duration time.Duration
	Teams    []Team // in the order in which tied teams are listed
	Problems []Problem
	Attempts []Attempt // oldest first: see [SortAttempts]
}

// SortAttempts puts attempts in the order that a [Contest] needs.
func SortAttempts(attempts []Attempt) {
	slices.SortFunc(attempts, func(a, b Attempt) int { return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.ID, b.ID)) })
}

// Never is the freeze of a scoreboard that hides nothing.
const Never = time.Duration(math.MaxInt64)

// Minute returns the minute of a contest that a time falls in, from 0.
func Minute(t time.Duration) int { return int(t / time.Minute) }

// Board returns the scoreboard of the attempts sent up to a moment. Those that were
// sent at or after freeze count as pending.
func (c Contest) Board(at, freeze time.Duration) Board {
	return c.board(c.tally(at, freeze))
}

// tally returns a row for each team, in the teams' order and without ranks.
func (c Contest) tally(at, freeze time.Duration) []Row {
	rows, cells := make([]Row, len(c.Teams)), make([]Cell, len(c.Teams)*len(c.Problems))
	for i := range rows {
		rows[i] = Row{Team: i, Cells: cells[i*len(c.Problems):][:len(c.Problems)]}
	}
	for _, a := range c.Attempts {
		if a.Time > at {
			break
		}
		if a.Time >= freeze {
			a.Verdict = Pending
		}
		c.add(&rows[a.Team], a)
	}
	for i := range rows {
		c.sum(&rows[i])
	}
	return rows
}

// add counts a team's next attempt in its cell.
func (c Contest) add(row *Row, a Attempt) {
	cell := &row.Cells[a.Problem]
	if a.Time < 0 || a.Time >= c.Duration || cell.Solved {
		return
	}
	if a.Verdict == Pending {
		if cell.Pending++; cell.Pending == 1 {
			cell.pendingSince = a.Time
		}
		return
	}
	cell.Judged++
	if a.Verdict == Rejected {
		cell.Rejected++
	}
	switch points := round(a.Points); {
	case c.Rules == ICPC && a.Verdict == Accepted:
		cell.Solved, cell.Time = true, a.Time
	case c.Rules == IOI && points > cell.Points:
		most := c.Problems[a.Problem].MaxPoints
		cell.Points, cell.Time, cell.Solved = points, a.Time, most > 0 && points >= most
	}
}

// sum makes a row's score from its cells.
func (c Contest) sum(row *Row) {
	var s Score
	for _, cell := range row.Cells {
		s.Points, s.Last = s.Points+cell.Points, max(s.Last, Minute(cell.Time))
		if cell.Solved {
			s.Solved++
		}
		if cell.Solved && c.Rules == ICPC {
			s.Penalty += Minute(cell.Time) + cell.Rejected*c.Penalty
		}
	}
	s.Points = round(s.Points)
	row.Score = s
}

// compare is negative if a ranks above b, and 0 for a tie.
func (c Contest) compare(a, b Score) int {
	if c.Rules == IOI {
		return cmp.Compare(b.Points, a.Points)
	}
	return cmp.Or(b.Solved-a.Solved, a.Penalty-b.Penalty, a.Last-b.Last)
}

// round keeps two decimals, so that sums that are shown alike are tied.
func round(points float64) float64 { return math.Round(points*100) / 100 }
