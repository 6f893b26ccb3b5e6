// Package rundb stores the scores of solvers that an archive keeps.
package rundb

import (
	"context"
	"database/sql"
	"encoding/json"

	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Queries read and write runs.
type Queries struct{ db *sqlite.DB }

// New returns the queries on an open file.
func New(db *sqlite.DB) *Queries { return &Queries{db} }

const selectRun = `SELECT id, submission_id, created_at, name, submitter, start, totals FROM runs `

func scanRun(rows *sql.Rows) (r Run, err error) {
	err = rows.Scan(&r.ID, &r.SubmissionID, sqlite.AsTime(&r.CreatedAt), &r.Name, &r.Submitter, &r.Start, sqlite.AsJSON(&r.Totals))
	return r, err
}

// Run returns a run.
func (q *Queries) Run(ctx context.Context, id int64) (Run, error) {
	return sqlite.One(ctx, q.db, scanRun, selectRun+`WHERE id = ?`, id)
}

// A Rank orders a submission's runs: by their unfinished games, moves and ids.
type Rank [3]int64

// Rank returns the run's key in the ranking.
func (r Run) Rank() Rank { return Rank{int64(r.Unfinished), int64(r.Moves), r.ID} }

// Ranking returns up to limit of a submission's runs that follow a rank.
func (q *Queries) Ranking(ctx context.Context, submissionID int64, after Rank, limit int) ([]Run, error) {
	return sqlite.All(ctx, q.db, scanRun, selectRun+`
		WHERE submission_id = ? AND (unfinished, moves, id) > (?, ?, ?) ORDER BY unfinished, moves, id LIMIT ?`,
		submissionID, after[0], after[1], after[2], limit)
}

// StoredRank returns the rank that the index has for a run.
func (q *Queries) StoredRank(ctx context.Context, id int64) (r Rank, err error) {
	err = q.db.Get(ctx, `SELECT unfinished, moves, id FROM runs WHERE id = ?`, []any{id}, &r[0], &r[1], &r[2])
	return r, err
}

// IDs returns the id of every run.
func (q *Queries) IDs(ctx context.Context) ([]int64, error) {
	return sqlite.All(ctx, q.db, sqlite.Column[int64], `SELECT id FROM runs ORDER BY id -- scans: verify reads everything`)
}

// Boards returns a run's boards in order.
func (q *Queries) Boards(ctx context.Context, runID int64) ([]Board, error) {
	return sqlite.All(ctx, q.db, func(rows *sql.Rows) (b Board, err error) {
		err = rows.Scan(&b.Number, &b.BoardID, &b.Game, &b.BestGame, &b.LowerBound, &b.Finished, &b.Remark)
		b.Moves = len(b.Game)
		return b, err
	}, `SELECT number, board_id, game, best_game, lower_bound, finished, remark FROM run_games WHERE run_id = ? ORDER BY number`, runID)
}

// Erase removes a run for good.
func (q *Queries) Erase(ctx context.Context, id int64) error {
	return q.db.Write(ctx, func(t *sqlite.Tx) error {
		t.MarkErased()
		return t.Exec(`DELETE FROM runs WHERE id = ?`, id)
	})
}

// Add stores a run with its boards, unless its submission has one with that digest.
func (q *Queries) Add(ctx context.Context, ownerID int64, digest []byte, r Run, boards []Board) (id int64, err error) {
	totals, _ := json.Marshal(r.Totals) // numbers cannot fail
	err = q.db.Write(ctx, func(t *sqlite.Tx) error {
		err := t.Get(`SELECT coalesce((SELECT id FROM runs WHERE submission_id = ?1 AND digest = ?2), 0) FROM submissions WHERE id = ?1`,
			[]any{r.SubmissionID, digest}, &id)
		if err != nil || id != 0 {
			return err
		}
		id, err = t.Insert(`
			INSERT INTO runs (submission_id, digest, created_at, name, submitter, owner_id, start, unfinished, moves, totals)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			r.SubmissionID, digest, t.Now().UnixMicro(), r.Name, r.Submitter, ownerID, string(r.Start), r.Unfinished, r.Moves, string(totals))
		for i := 0; err == nil && i < len(boards); i++ {
			b := boards[i]
			err = t.Exec(`
				INSERT INTO run_games (run_id, number, board_id, game, best_game, lower_bound, finished, remark)
				VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
				id, b.Number, b.BoardID, b.Game, b.BestGame, b.LowerBound, b.Finished, b.Remark)
		}
		return err
	})
	return id, err
}
