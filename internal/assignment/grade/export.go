package grade

import (
	"io"

	"github.com/contestarchive/contest-archive/internal/files/table"
)

// WriteGrades writes a row for each person. Programs read the columns by position, so
// a new one goes at the end.
func (t Table) WriteGrades(w io.Writer, open func(io.Writer, []string) table.Writer) error {
	columns := []string{"person", "solved", "solved_late", "attempts", "due_at"}
	for _, p := range t.Problems {
		columns = append(columns, p.Slug+"_status", p.Slug+"_attempts", p.Slug+"_solved_at")
	}
	columns = append(columns, "points", "max_points", "waiting", "outdated")
	for _, p := range t.Problems {
		columns = append(columns, p.Slug+"_points", p.Slug+"_score")
	}
	out := open(w, columns)
	return writeLines(out, t.Rows, func(row Row) {
		var (
			attempts          int
			waiting, outdated []string
		)
		for i, cell := range row.Cells {
			attempts += cell.Attempts
			if cell.Incomplete() {
				waiting = append(waiting, t.Problems[i].Slug)
			}
			if cell.Outdated {
				outdated = append(outdated, t.Problems[i].Slug)
			}
		}
		out.Text(row.Person)
		out.Number(int64(row.Solved))
		out.Number(int64(row.Late))
		out.Number(int64(attempts))
		out.Time(row.Due)
		for _, cell := range row.Cells {
			out.Text(string(cell.Status))
			out.Number(int64(cell.Attempts))
			if cell.SolvedAt.IsZero() {
				out.Empty()
			} else {
				out.Time(cell.SolvedAt)
			}
		}
		out.Decimal(row.Points)
		out.Number(int64(t.MaxPoints()))
		out.Words(waiting)
		out.Words(outdated)
		for _, cell := range row.Cells {
			if out.Decimal(cell.Points); cell.Scored {
				out.Decimal(cell.Score)
			} else {
				out.Empty()
			}
		}
	})
}
