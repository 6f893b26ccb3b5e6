package score

import (
	"cmp"
	"context"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/boarddb"
	"github.com/contestarchive/contest-archive/store/paging"
	"github.com/contestarchive/contest-archive/store/rundb"
	"github.com/contestarchive/contest-archive/store/sqlite"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// Runs are the use cases of one archive's runs.
type Runs struct {
	db          *rundb.Queries
	submissions *submissiondb.Queries
	boards      *boarddb.Queries
	problems    puzzle.Problems
	judge       *submission.Judge
}

// NewRuns returns the runs in a file.
func NewRuns(file *sqlite.DB, problems puzzle.Problems, judge *submission.Judge) *Runs {
	return &Runs{rundb.New(file), submissiondb.New(file), boarddb.New(file), problems, judge}
}

// Run returns a run.
func (rs *Runs) Run(ctx context.Context, id int64) (rundb.Run, error) {
	r, err := rs.db.Run(ctx, id)
	return r, errs.Missing(err, "there is no run %d", id)
}

// Ranking returns a page of a submission's runs: those with the fewest unfinished
// games first, and among them those with the fewest moves.
func (rs *Runs) Ranking(ctx context.Context, submissionID int64, r paging.Request) (paging.Page[rundb.Run], error) {
	return paging.Read(r, rundb.Rank{}, rundb.Run.Rank, func(after rundb.Rank, limit int) ([]rundb.Run, error) {
		return rs.db.Ranking(ctx, submissionID, after, limit)
	})
}

// Boards returns up to limit of a run's boards in order, from the one after a number.
func (rs *Runs) Boards(ctx context.Context, r rundb.Run, after, limit int) ([]rundb.Board, error) {
	return rs.db.Boards(ctx, r.ID, after, limit)
}

// WorstBoards returns up to limit of a run's boards, the worst first, leaving out
// so many that are worse.
func (rs *Runs) WorstBoards(ctx context.Context, r rundb.Run, after, limit int) ([]rundb.Board, error) {
	return rs.db.WorstBoards(ctx, r.ID, after, limit)
}

// Board returns one of a run's games, with its board as the run starts it.
func (rs *Runs) Board(ctx context.Context, r rundb.Run, n int) (rundb.Board, board.Board, error) {
	games, err := rs.db.Boards(ctx, r.ID, n-1, 1)
	if err != nil || len(games) == 0 || games[0].Number != n {
		return rundb.Board{}, board.Board{}, cmp.Or(err, errs.Errorf(errs.NotFound, "there is no board %d: run %d has %s", n, r.ID, puzzle.Count(r.BoardCount, "board")))
	}
	stored, err := rs.boards.Board(ctx, games[0].BoardID)
	if err != nil {
		return rundb.Board{}, board.Board{}, errs.Missing(err, "board %d of run %d is gone", n, r.ID)
	}
	b, err := rs.started(stored, r.Start)
	return games[0], b, err
}

// started reads a stored board, and moves its start. Its case is a [puzzle.Player].
func (rs *Runs) started(stored boarddb.Board, start boarddb.Start) (board.Board, error) {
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
func (rs *Runs) Erase(ctx context.Context, by account.Actor, r rundb.Run) error {
	if !by.Admin {
		return errs.Errorf(errs.Forbidden, "only an admin can erase a run")
	}
	return rs.db.Erase(ctx, r.ID)
}
