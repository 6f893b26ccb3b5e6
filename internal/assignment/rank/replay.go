package rank

import (
	"slices"
	"time"
)

// History returns each of some teams' ranks at each of some moments, which must be
// in order. They are the ranks that [Contest.Board] gives, found in one pass.
func (c Contest) History(teams []int, moments []time.Duration, freeze time.Duration) [][]int {
	rows, ranks, rest := c.tally(-1, freeze), make([][]int, len(teams)), c.Attempts
	for _, at := range moments {
		for ; len(rest) > 0 && rest[0].Time <= at; rest = rest[1:] {
			if a := rest[0]; a.Time < freeze {
				c.add(&rows[a.Team], a)
				c.sum(&rows[a.Team])
			}
		}
		for i, team := range teams {
			rank := 1
			for other := range rows {
				if !c.Teams[other].Guest && c.compare(rows[other].Score, rows[team].Score) < 0 {
					rank++
				}
			}
			ranks[i] = append(ranks[i], rank)
		}
	}
	return ranks
}

// A Step of a reveal uncovers one cell.
type Step struct{ Team, Problem int }

// Reveal returns the steps that lead from the frozen scoreboard to the final one, and
// the scoreboard after the first done of them. Each step takes the lowest team that
// still has hidden verdicts, and the first of its problems that has some.
func (c Contest) Reveal(freeze time.Duration, done int) (Board, []Step) {
	final, rows := c.tally(c.Duration, Never), c.tally(c.Duration, freeze)
	slices.SortFunc(rows, c.compareRows)
	var steps []Step
	for at := len(rows) - 1; at >= 0; {
		row, problem := rows[at], 0
		for problem < len(row.Cells) && row.Cells[problem] == final[row.Team].Cells[problem] {
			problem++
		}
		if problem == len(row.Cells) {
			at--
			continue
		}
		steps = append(steps, Step{row.Team, problem})
		row.Cells[problem] = final[row.Team].Cells[problem]
		c.sum(&row)
		// A hidden attempt comes after all that are shown, so a team can only move up.
		to, _ := slices.BinarySearchFunc(rows[:at], row, c.compareRows)
		copy(rows[to+1:at+1], rows[to:at])
		rows[to] = row
	}

	rows = c.tally(c.Duration, freeze)
	for _, step := range steps[:min(max(done, 0), len(steps))] {
		rows[step.Team].Cells[step.Problem] = final[step.Team].Cells[step.Problem]
		c.sum(&rows[step.Team])
	}
	return c.board(rows), steps
}
