package grade

import (
	"slices"

	"github.com/contestarchive/contest-archive/store/accountdb"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
)

// A Book is a gradebook: people against assignments.
type Book struct {
	Columns []Column
	Lines   []Line
	Doubts  // of any grade
}

// A Column is an assignment in a gradebook.
type Column struct {
	assignmentdb.Assignment
	MaxPoints int
	Doubts
}

// A Line is one person's grades.
type Line struct {
	accountdb.Person
	Groups []string
	// Grades has one for each column. It is nil if the assignment is not theirs, or
	// has not opened.
	Grades []*Grade
	// Points and MaxPoints are the sums of those.
	Points    float64
	MaxPoints int
}

// A Grade is what one person has earned in one assignment.
type Grade struct {
	Points float64
	Doubts
}

// NewBook returns the gradebook of some people. It leaves out an assignment that has
// none of them, and an admin or a disabled account that has no assignment.
func NewBook(people []accountdb.Person, groups []accountdb.Group, tables []Table) (b Book) {
	lineOf := make(map[int64]*Line, len(people))
	b.Lines = make([]Line, len(people))
	for i, p := range people {
		b.Lines[i], lineOf[p.ID] = Line{Person: p, Grades: make([]*Grade, len(tables))}, &b.Lines[i]
	}
	for _, g := range groups {
		for _, id := range g.Members {
			if line := lineOf[id]; line != nil {
				line.Groups = append(line.Groups, g.Name)
			}
		}
	}
	for _, t := range tables {
		column, used := Column{Assignment: t.Assignment, MaxPoints: t.MaxPoints()}, false
		for _, row := range t.Rows {
			line := lineOf[row.PersonID]
			if used = used || line != nil; line == nil || t.Phase == assignmentdb.Upcoming {
				continue
			}
			line.Grades[len(b.Columns)] = &Grade{row.Points, row.Doubts}
			line.Points, line.MaxPoints = round(line.Points+row.Points), line.MaxPoints+column.MaxPoints
			column.Doubts = column.or(row.Doubts)
		}
		if used {
			b.Columns, b.Doubts = append(b.Columns, column), b.or(column.Doubts)
		}
	}
	for i := range b.Lines {
		b.Lines[i].Grades = b.Lines[i].Grades[:len(b.Columns)]
	}
	b.Lines = slices.DeleteFunc(b.Lines, func(l Line) bool {
		return (l.Admin || l.Disabled) && !slices.ContainsFunc(l.Grades, func(g *Grade) bool { return g != nil })
	})
	return b
}
