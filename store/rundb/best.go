package rundb

import (
	"context"
	"database/sql"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/boarddb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// A Best is what one source knows of the best game on a board.
type Best struct {
	Game       string // the shortest that it has
	LowerBound int
}

// EachBest calls visit with all that the archive holds about the best games on a run's
// boards, each named by its number: from the runs that it is ranked with, and from
// the boards' searches and saved games.
func (q *Queries) EachBest(ctx context.Context, r Run, visit func(number int, b Best)) error {
	number, b := 0, Best{}
	err := sqlite.ForEach(ctx, q.db, `
		SELECT g.number, g.best_game, g.lower_bound FROM runs r CROSS JOIN run_games g ON g.run_id = r.id
		CROSS JOIN run_games own ON own.run_id = ? AND own.number = g.number AND own.board_id = g.board_id
		WHERE r.submission_id = ? AND r.start = ?`, []any{r.ID, r.SubmissionID, string(r.Start)},
		[]any{&number, &b.Game, &b.LowerBound}, func() error { visit(number, b); return nil })
	if err != nil || r.Start != boarddb.Corner { // searches and saved games start there
		return err
	}
	return q.db.Each(ctx, `
		SELECT number, (SELECT finding FROM analyses WHERE board_id = g.board_id AND game = x'' AND finding != ''),
			(SELECT moves FROM games WHERE board_id = g.board_id ORDER BY length, id LIMIT 1)
		FROM run_games g WHERE run_id = ?`, []any{r.ID},
		func(rows *sql.Rows) error {
			var found puzzle.Finding
			var saved []byte
			err := rows.Scan(&number, sqlite.AsJSON(&found), &saved)
			if found.BestGame != nil {
				visit(number, Best{puzzle.FormatMoves(found.Trace()), found.LowerBound})
			}
			if saved != nil {
				visit(number, Best{Game: puzzle.FormatMoves(saved)})
			}
			return err
		})
}
