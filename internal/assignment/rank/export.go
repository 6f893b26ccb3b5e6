package rank

import (
	"io"

	"github.com/contestarchive/contest-archive/internal/files/table"
)

// WriteTable writes a row for each team. Programs read the columns by position, so a
// new one goes at the end.
func (b Board) WriteTable(w io.Writer, open func(io.Writer, []string) table.Writer) error {
	columns, ofProblem := []string{"rank", "name", "solved", "penalty"}, "_minute"
	if b.Rules == IOI {
		columns, ofProblem = []string{"rank", "name", "points"}, "_points"
	}
	columns = append(columns, "pending", "team_id", "organization")
	for _, p := range b.Problems {
		columns = append(columns, p.Label+"_attempts", p.Label+ofProblem)
	}
	out := open(w, columns)
	defer out.Close()
	for _, row := range b.Rows {
		b.writeRow(out, row)
		if err := out.EndRow(); err != nil {
			return err
		}
	}
	return out.Finish()
}

func (b Board) writeRow(out table.Writer, row Row) {
	team := b.Teams[row.Team]
	out.Number(int64(row.Rank))
	out.Text(team.Name)
	if b.Rules == IOI {
		out.Decimal(row.Points)
	} else {
		out.Number(int64(row.Solved))
		out.Number(int64(row.Penalty))
	}
	out.Number(int64(row.Pending()))
	out.Text(team.ID)
	out.Text(team.Organization)
	for _, cell := range row.Cells {
		switch out.Number(int64(cell.Judged)); {
		case b.Rules == IOI:
			out.Decimal(cell.Points)
		case cell.Solved:
			out.Number(int64(Minute(cell.Time)))
		default:
			out.Empty()
		}
	}
}
