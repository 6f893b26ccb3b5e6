package rank

import (
	"cmp"
	"slices"
	"time"
)

// A Board is a scoreboard.
type Board struct {
	Rules    Rules
	Teams    []Team
	Problems []Problem
	Rows     []Row // from the top
}

// A Row is where one team stands.
type Row struct {
	Rank int // tied teams share one, and those after it are skipped
	Team int // its index
	Score
	Cells []Cell // one for each problem
}

// A Score is what a team is ranked by.
type Score struct {
	Solved  int
	Penalty int // minutes
	Last    int // the minute of its last solve, or of its last gain in points
	Points  float64
}

// A Cell is one team's work on one problem, up to the attempt that solves it.
type Cell struct {
	Judged, Rejected, Pending int // attempts
	Solved                    bool
	// First says that no team solved it earlier, or has an earlier attempt pending.
	First  bool
	Points float64
	Time   time.Duration // of the solve, or of the first attempt with these points

	pendingSince time.Duration
}

// Pending counts the attempts that could still change the board.
func (b Board) Pending() (n int) {
	for _, row := range b.Rows {
		n += row.Pending()
	}
	return n
}

// Pending counts the attempts that could still change the row.
func (r Row) Pending() (n int) {
	for _, cell := range r.Cells {
		n += cell.Pending
	}
	return n
}

// Solves counts the teams that have solved a problem, guests apart.
func (b Board) Solves(problem int) (n int) {
	for _, row := range b.Rows {
		if row.Cells[problem].Solved && !b.Teams[row.Team].Guest {
			n++
		}
	}
	return n
}

// board sorts and ranks the rows of a tally.
func (c Contest) board(rows []Row) Board {
	slices.SortFunc(rows, c.compareRows)
	ahead, rank := 0, 1
	for i, row := range rows {
		if i > 0 && c.compare(rows[i-1].Score, row.Score) != 0 {
			rank = ahead + 1
		}
		if rows[i].Rank = rank; !c.Teams[row.Team].Guest {
			ahead++
		}
	}
	for problem := range c.Problems {
		c.markFirst(rows, problem)
	}
	return Board{c.Rules, c.Teams, c.Problems, rows}
}

func (c Contest) compareRows(a, b Row) int { return cmp.Or(c.compare(a.Score, b.Score), a.Team-b.Team) }

func (c Contest) markFirst(rows []Row, problem int) {
	earliest := Never
	for _, row := range rows {
		switch cell := row.Cells[problem]; {
		case c.Teams[row.Team].Guest:
		case cell.Solved:
			earliest = min(earliest, cell.Time)
		case cell.Pending > 0:
			earliest = min(earliest, cell.pendingSince)
		}
	}
	for _, row := range rows {
		cell := &row.Cells[problem]
		cell.First = cell.Solved && cell.Time == earliest && !c.Teams[row.Team].Guest
	}
}
