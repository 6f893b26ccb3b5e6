package grade

import (
	"io"

	"github.com/contestarchive/contest-archive/internal/files/table"
)

// WriteGrades writes a row for each person. Its first columns are fixed, and then
// come three for each problem.
func (t Table) WriteGrades(w io.Writer, open func(io.Writer, []string) table.Writer) error {
	columns := []string{"person", "solved", "solved_late", "attempts", "due_at"}
	for _, p := range t.Problems {
		columns = append(columns, p.Slug+"_status", p.Slug+"_attempts", p.Slug+"_solved_at")
	}
	out := open(w, columns)
	defer out.Close()
	for _, row := range t.Rows {
		attempts := 0
		for _, cell := range row.Cells {
			attempts += cell.Attempts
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
		if err := out.EndRow(); err != nil {
			return err
		}
	}
	return out.Finish()
}
