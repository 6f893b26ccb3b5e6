package score

import (
	"context"
	"slices"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/budget"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/boarddb"
	"github.com/contestarchive/contest-archive/store/rundb"
	"github.com/contestarchive/contest-archive/store/sqlite"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// Runs are the use cases of one archive's runs.
type Runs struct {
	memory      *budget.Budget
	db          *rundb.Queries
	cases       *submissiondb.Queries
	boards      *boarddb.Queries
	problems    puzzle.Problems
	submissions *submission.Submissions
}

// NewRuns returns the runs in a file.
func NewRuns(file *sqlite.DB, memory *budget.Budget, problems puzzle.Problems, submissions *submission.Submissions) *Runs {
	return &Runs{memory, rundb.New(file), submissiondb.New(file), boarddb.New(file), problems, submissions}
}

// Run returns a run, with the totals that it was sent with.
func (rs *Runs) Run(ctx context.Context, id int64) (rundb.Run, error) {
	r, err := rs.db.Run(ctx, id)
	return r, errs.Missing(err, "there is no run %d", id)
}

// WorstBoards returns a run with its totals up to date, and up to limit of its boards,
// the worst first, leaving out so many that are worse.
func (rs *Runs) WorstBoards(ctx context.Context, r rundb.Run, after, limit int) (rundb.Run, []rundb.Board, error) {
	boards, err := rs.newMeasurer().measure(ctx, &r)
	return r, part(worstFirst(boards), after, limit), err
}

// part copies some boards, so that the rest can be freed.
func part(boards []rundb.Board, after, limit int) []rundb.Board {
	return slices.Clone(boards[min(after, len(boards)):min(after+limit, len(boards))])
}

// A Game is one of a run's games.
type Game struct {
	rundb.Board
	Started board.Board // as the run starts it
	// The numbers of its neighbours in [Runs.WorstBoards], or 0 at either end.
	Previous, Next int
}

// Game returns a run's game on the board with a number.
func (rs *Runs) Game(ctx context.Context, r rundb.Run, n int) (g Game, err error) {
	boards, err := rs.newMeasurer().measure(ctx, &r)
	if err != nil {
		return g, err
	}
	boards = worstFirst(boards)
	i := slices.IndexFunc(boards, func(b rundb.Board) bool { return b.Number == n })
	if i < 0 {
		return g, errs.Errorf(errs.NotFound, "there is no board %d: run %d has %s", n, r.ID, puzzle.Count(r.BoardCount, "board"))
	}
	if g.Board = boards[i]; i > 0 {
		g.Previous = boards[i-1].Number
	}
	if i+1 < len(boards) {
		g.Next = boards[i+1].Number
	}
	g.Started, err = rs.boardOf(ctx, r, g.Board)
	return g, err
}

func (rs *Runs) boardOf(ctx context.Context, r rundb.Run, b rundb.Board) (board.Board, error) {
	stored, err := rs.boards.Board(ctx, b.BoardID)
	if err != nil {
		return board.Board{}, errs.Missing(err, "board %d of run %d is gone", b.Number, r.ID)
	}
	return rs.started(stored, r.Start)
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
