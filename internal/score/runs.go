package score

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// A Run is a score that an archive keeps. It never changes.
type Run struct {
	ID           int64       `json:"id"`
	SubmissionID int64       `json:"submission_id"`
	CreatedAt    time.Time   `json:"-"`
	Name         string      `json:"name"`
	Submitter    string      `json:"submitter"`
	Start        board.Start `json:"start"`
	Totals
}

// Runs are the use cases of one archive's runs.
type Runs struct {
	db          *sqlite.DB
	store       *store.DB
	problems    puzzle.Problems
	judge       *submission.Judge
	submissions *submission.Submissions
}

// NewRuns returns the runs in a database.
func NewRuns(db *sqlite.DB, s *store.DB, problems puzzle.Problems, judge *submission.Judge, submissions *submission.Submissions) *Runs {
	return &Runs{db, s, problems, judge, submissions}
}

const selectRun = `SELECT id, submission_id, created_at, name, submitter, start, totals FROM runs `

func scanRun(rows *sql.Rows) (r Run, err error) {
	var created int64
	var totals []byte
	if err := rows.Scan(&r.ID, &r.SubmissionID, &created, &r.Name, &r.Submitter, &r.Start, &totals); err != nil {
		return r, err
	}
	r.CreatedAt = sqlite.Time(created)
	err = json.Unmarshal(totals, &r.Totals)
	return r, err
}

// Run returns a run.
func (rs *Runs) Run(ctx context.Context, id int64) (Run, error) {
	r, err := sqlite.One(ctx, rs.db, scanRun, selectRun+`WHERE id = ?`, id)
	return r, errs.Missing(err, "there is no run %d", id)
}

// Ranking returns up to limit of a submission's runs: those with the fewest
// unfinished games first, and among them those with the fewest moves. It goes on
// from a run, or from the top for the zero Run.
func (rs *Runs) Ranking(ctx context.Context, submissionID int64, after Run, limit int) ([]Run, error) {
	return sqlite.All(ctx, rs.db, scanRun, selectRun+`
		WHERE submission_id = ? AND (unfinished, moves, id) > (?, ?, ?) ORDER BY unfinished, moves, id LIMIT ?`,
		submissionID, after.Unfinished, after.Moves, after.ID, limit)
}

const selectBoard = `SELECT number, game, best_game, lower_bound, finished, remark FROM run_games `

func scanBoard(rows *sql.Rows) (b Board, err error) {
	err = rows.Scan(&b.Number, &b.Game, &b.BestGame, &b.LowerBound, &b.Finished, &b.Remark)
	b.Moves = len(b.Game)
	return b, err
}

// Boards returns up to limit of a run's boards in order, from the one after a number.
func (rs *Runs) Boards(ctx context.Context, r Run, after, limit int) ([]Board, error) {
	return sqlite.All(ctx, rs.db, scanBoard, selectBoard+`WHERE run_id = ? AND number > ? ORDER BY number LIMIT ?`, r.ID, after, limit)
}

// WorstBoards returns up to limit of a run's boards, the worst first, leaving out
// so many that are worse.
func (rs *Runs) WorstBoards(ctx context.Context, r Run, after, limit int) ([]Board, error) {
	return sqlite.All(ctx, rs.db, scanBoard, selectBoard+`WHERE run_id = ? AND place > ? ORDER BY place LIMIT ?`, r.ID, after, limit)
}

// Board returns one of a run's games, with its board as the run starts it.
func (rs *Runs) Board(ctx context.Context, r Run, n int) (Board, board.Board, error) {
	game, err := sqlite.One(ctx, rs.db, scanBoard, selectBoard+`WHERE run_id = ? AND number = ?`, r.ID, n)
	if err != nil {
		return Board{}, board.Board{}, errs.Missing(err, "there is no board %d: run %d has %s", n, r.ID, puzzle.Count(r.BoardCount, "board"))
	}
	var stored store.Board
	err = rs.db.Get(ctx, `SELECT id, problem, text FROM run_games JOIN boards ON id = board_id WHERE run_id = ? AND number = ?`,
		[]any{r.ID, n}, &stored.ID, &stored.Problem, &stored.Text)
	if err != nil {
		return Board{}, board.Board{}, errs.Missing(err, "board %d of run %d is gone", n, r.ID)
	}
	b, err := rs.started(stored, r.Start)
	return game, b, err
}

// started reads a stored board, and moves its start. Its case is a [puzzle.Player].
func (rs *Runs) started(stored store.Board, start board.Start) (board.Board, error) {
	b, err := board.Parse(rs.problems, stored)
	if err != nil {
		return b, err
	}
	if _, ok := b.Case.(puzzle.Player); !ok {
		return b, errs.Errorf(errs.Invalid, "%s has no games to score", b.Problem.Describe().Title)
	}
	b.Case, err = start.Apply(b.Case)
	return b, err
}

// Erase removes a run for good.
func (rs *Runs) Erase(ctx context.Context, by account.Actor, r Run) error {
	if !by.Admin {
		return errs.Errorf(errs.Forbidden, "only an admin can erase a run")
	}
	return rs.db.Write(ctx, func(t *sqlite.Tx) error {
		t.MarkErased()
		return t.Exec(`DELETE FROM runs WHERE id = ?`, r.ID)
	})
}
