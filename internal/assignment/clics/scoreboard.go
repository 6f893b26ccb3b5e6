package clics

import (
	"encoding/json"
	"io"
	"time"

	"github.com/contestarchive/contest-archive/internal/assignment/rank"
)

// Times say when a scoreboard stood. A time that had not come by then is zero.
type Times struct {
	Started, Frozen, Ended, Thawed time.Time
	Now                            time.Time
	Elapsed                        time.Duration
}

// A fields is a JSON object, whose fields depend on the contest's rules.
type fields = map[string]any

// WriteScoreboard writes a scoreboard object, as the 2026-01 version of the format has it.
func WriteScoreboard(w io.Writer, b rank.Board, t Times) error {
	minutes := func(n int) relTime { return relTime(time.Duration(n) * time.Minute) }
	rows := make([]fields, len(b.Rows))
	for i, row := range b.Rows {
		score := fields{"num_solved": row.Solved, "total_time": minutes(row.Penalty)}
		if b.Rules == rank.IOI {
			score = fields{"score": row.Points}
		}
		if score["time"] = nil; row.Solved > 0 || row.Points > 0 {
			score["time"] = minutes(row.Last)
		}
		problems := make([]fields, len(row.Cells))
		for j, cell := range row.Cells {
			problems[j] = fields{"problem_id": b.Problems[j].ID, "num_judged": cell.Judged, "num_pending": cell.Pending}
			if b.Rules == rank.IOI {
				problems[j]["score"] = cell.Points
			} else {
				problems[j]["solved"] = cell.Solved
			}
			if cell.Solved || cell.Points > 0 {
				problems[j]["time"] = minutes(rank.Minute(cell.Time))
			}
		}
		rows[i] = fields{"rank": row.Rank, "team_id": b.Teams[row.Team].ID, "score": score, "problems": problems}
	}
	return json.NewEncoder(w).Encode(fields{
		"time": absTime{t.Now}, "contest_time": relTime(t.Elapsed), "rows": rows,
		"state": state{Started: absTime{t.Started}, Frozen: absTime{t.Frozen}, Ended: absTime{t.Ended}, Thawed: absTime{t.Thawed}},
	})
}
