// Package grade turns attempts into standings and grades. It reads nothing itself.
//
// Every page and export is made of cells, and [Cell] values are made in one place,
// from one person's attempts at one problem. Attempts count by when they were sent,
// so a slow judge or a rejudge changes only their verdicts.
package grade

import (
	"cmp"
	"math"
	"time"

	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
)

// A Status is where one person stands on one problem.
type Status string

// The statuses.
const (
	Untried Status = "untried"
	Judging Status = "judging" // an attempt that may solve it awaits its verdict
	Waiting Status = "waiting" // such an attempt met a judge error, and awaits a rejudge
	Tried   Status = "tried"
	Partial Status = "partial" // it has some of a scoring problem's score
	Late    Status = "late"    // solved after the person's due time
	Solved  Status = "solved"
)

// A Cell is one person's work on one problem.
type Cell struct {
	Status   Status
	Attempts int // that were judged; a judge error is no one's fault, and is not counted
	SolvedAt time.Time
	// Points are what the best attempt earns in the assignment, after any late penalty.
	Points float64
	// Score is what a scoring problem gave that attempt, out of MaxScore if that is not 0.
	Scored          bool
	Score, MaxScore float64
	Doubts

	// These are for admins and the person alone. The attempt is the best one, or the
	// last if none has achieved anything.
	AttemptID int64
	Verdict   tester.Verdict

	last *assignmentdb.Attempt // for admins alone
}

// Doubts are the reasons why a cell may change with no new attempt.
type Doubts struct {
	Pending  bool // an attempt awaits its first verdict
	Failed   bool // judging or rejudging one ended in a judge error
	Outdated bool // one was judged by an older version of the problem
}

// Incomplete reports whether a verdict is missing.
func (d Doubts) Incomplete() bool { return d.Pending || d.Failed }

func (d Doubts) or(e Doubts) Doubts {
	return Doubts{d.Pending || e.Pending, d.Failed || e.Failed, d.Outdated || e.Outdated}
}

// terms are what an assignment asks of one person at one problem.
type terms struct {
	problem     assignmentdb.Problem
	opens, due  time.Time
	latePenalty int
}

// cellOf makes the cell of one person's attempts at a problem, oldest first.
func cellOf(attempts []assignmentdb.Attempt, t terms) Cell {
	var (
		c         = Cell{Status: Untried}
		bestShare float64
		unjudged  Status // of an attempt that came before any solution
		settled   bool   // by a solution that is in no doubt
	)
	for i := range attempts {
		a := &attempts[i]
		if a.Sent.Before(t.opens) {
			continue
		}
		verdict, share, daysLate := tester.Verdict(a.Verdict), Share(a, float64(t.problem.Points)), t.daysLate(a.Sent)
		judged := verdict != "" && verdict != tester.JudgeError
		doubts := Doubts{verdict == "", verdict == tester.JudgeError || a.RejudgeFailed, judged && a.Version != t.problem.Version}
		if !settled {
			c.Doubts = c.or(doubts)
		}
		switch {
		case judged:
			c.Attempts, c.last = c.Attempts+1, a
		case c.SolvedAt.IsZero() && doubts.Failed:
			unjudged = Waiting
		case c.SolvedAt.IsZero():
			unjudged = cmp.Or(unjudged, Judging)
		}

		points := round(float64(t.problem.Points) * share * float64(max(0, 100-daysLate*t.latePenalty)) / 100)
		better := cmp.Or(cmp.Compare(points, c.Points), cmp.Compare(share, bestShare), cmp.Compare(a.Points.Float64, c.Score)) > 0
		if better || bestShare == 0 && c.Score <= 0 {
			c.Points, bestShare, c.AttemptID, c.Verdict = points, share, a.ID, verdict
			c.Scored, c.Score, c.MaxScore = a.Points.Valid, a.Points.Float64, a.MaxPoints.Float64
		}

		if verdict == tester.Accepted && share == 1 {
			if c.SolvedAt.IsZero() {
				c.SolvedAt = a.Sent
			}
			if settled = settled || doubts == (Doubts{}); settled && daysLate == 0 {
				c.Doubts = Doubts{}
			}
		}
	}
	switch {
	case !c.SolvedAt.IsZero() && t.daysLate(c.SolvedAt) == 0:
		c.Status = Solved
	case unjudged != "":
		c.Status = unjudged
	case !c.SolvedAt.IsZero():
		c.Status = Late
	case bestShare > 0:
		c.Status = Partial
	case c.Attempts > 0:
		c.Status = Tried
	}
	return c
}

// Share returns how much of its problem an attempt achieves, from 0 to 1. A score with
// no bound is taken as a share of the points that the problem is worth, if it is worth any.
func Share(a *assignmentdb.Attempt, worth float64) float64 {
	switch verdict, most := tester.Verdict(a.Verdict), cmp.Or(a.MaxPoints.Float64, worth); {
	case verdict == tester.JudgeError:
		return 0
	case a.Points.Valid && most > 0:
		// Scores are sums of fractions, which may fall just short of their total.
		return min(1, max(0, math.Round(a.Points.Float64/most*1e9)/1e9))
	case verdict == tester.Accepted:
		return 1
	}
	return 0
}

// daysLate counts each day that has begun.
func (t terms) daysLate(sent time.Time) int {
	late := sent.Sub(assignmentdb.LateFrom(t.due))
	if late < 0 {
		return 0
	}
	return int(late/(24*time.Hour)) + 1
}

// round keeps two decimals, as Canvas and Moodle show.
func round(points float64) float64 { return math.Round(points*100) / 100 }
