package grade

import (
	"slices"

	"github.com/contestarchive/contest-archive/store/assignmentdb"
)

// A Row is one person's work on an assignment.
type Row struct {
	assignmentdb.Member
	Cells        []Cell // one for each problem
	Solved, Late int
	Points       float64
	Doubts       // of any cell
}

// A Table is an assignment with the rows that one person may see, by name.
type Table struct {
	assignmentdb.Assignment
	Rows []Row
}

// Attempts holds attempts by problem and person, oldest first.
type Attempts map[string]map[int64][]assignmentdb.Attempt

// Add adds a problem's attempts, in which each person's stand together.
func (all Attempts) Add(slug string, attempts []assignmentdb.Attempt) {
	all[slug] = map[int64][]assignmentdb.Attempt{}
	for start, end := 0, 0; start < len(attempts); start = end {
		for end < len(attempts) && attempts[end].PersonID == attempts[start].PersonID {
			end++
		}
		all[slug][attempts[start].PersonID] = attempts[start:end]
	}
}

// NewTable works out where an assignment's people stand.
func NewTable(a assignmentdb.Assignment, members []assignmentdb.Member, attempts Attempts) Table {
	t := Table{a, make([]Row, len(members))}
	for i, m := range members {
		row := Row{Member: m, Cells: make([]Cell, len(a.Problems))}
		for j, p := range a.Problems {
			c := cellOf(attempts[p.Slug][m.PersonID], terms{p, a.Opens, m.Due, a.LatePenalty})
			row.Cells[j], row.Points, row.Doubts = c, round(row.Points+c.Points), row.or(c.Doubts)
			switch c.Status {
			case Solved:
				row.Solved++
			case Late:
				row.Late++
			}
		}
		t.Rows[i] = row
	}
	return t
}

// Own returns the row of a person, or nil.
func (t Table) Own(personID int64) *Row {
	if i := slices.IndexFunc(t.Rows, func(r Row) bool { return r.PersonID == personID }); i >= 0 {
		return &t.Rows[i]
	}
	return nil
}

// MaxPoints returns what solving every problem in time earns.
func (t Table) MaxPoints() (points int) {
	for _, p := range t.Problems {
		points += p.Points
	}
	return points
}

// Doubts returns those of any row.
func (t Table) Doubts() (d Doubts) {
	for _, row := range t.Rows {
		d = d.or(row.Doubts)
	}
	return d
}

// ShowTo leaves in the cells only what a student may see.
func (t Table) ShowTo(personID int64) {
	for _, row := range t.Rows {
		for i, c := range row.Cells {
			row.Cells[i] = Cell{
				Status: c.Status, Attempts: c.Attempts, SolvedAt: c.SolvedAt, Points: c.Points,
				Scored: c.Scored, Score: c.Score, MaxScore: c.MaxScore, Doubts: c.Doubts,
			}
			if row.PersonID == personID {
				row.Cells[i].AttemptID, row.Cells[i].Verdict = c.AttemptID, c.Verdict
			}
		}
	}
}
