package search

import (
	"context"
	"fmt"
	"time"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/boarddb"
)

// Limits bound one search. Zero means no time limit, or the problem's own memory
// limit.
type Limits struct {
	Time   time.Duration `json:"time_ns"`
	Memory int64         `json:"memory"`
}

// A Job is all that it takes to run a search.
type Job struct {
	queue.Ticket
	Problem string `json:"problem"`
	Board   string `json:"board"`          // in the contest's format
	Game    []byte `json:"game,omitempty"` // to review in place of the contest's
	Limits  Limits `json:"limits"`

	boardID int64 // known to the server only
}

// A Queue takes searches to where they run.
type Queue = queue.Queue[Job, puzzle.Finding]

// NewPool returns a queue that runs size searches at once in this process.
func NewPool(problems puzzle.Problems, size int) Queue { return queue.NewPool(Kind(problems), size) }

// Kind describes searches to a queue. A search that reaches its limits has a
// result like any other, which claims no proof.
func Kind(problems puzzle.Problems) queue.Kind[Job, puzzle.Finding] {
	work := func(ctx context.Context, job Job, progress func(puzzle.Finding)) (puzzle.Finding, error) {
		p, err := problems.Find(job.Problem)
		if err != nil {
			return puzzle.Finding{}, err
		}
		c, err := puzzle.ParseCase(p, job.Board)
		if err != nil {
			return puzzle.Finding{}, fmt.Errorf("the board cannot be read: %w", err)
		}
		searcher, err := searcherOf(board.Board{Problem: p, Case: c})
		if err != nil {
			return puzzle.Finding{}, err
		}
		if job.Limits.Time > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, job.Limits.Time)
			defer cancel()
		}
		options := puzzle.SearchOptions{Memory: job.Limits.Memory, Explain: true, Progress: progress}
		if len(job.Game) > 0 {
			options.Game = job.Game
		}
		return searcher.Search(ctx, options)
	}
	return queue.Kind[Job, puzzle.Finding]{Name: "search", Prefix: "archive", Work: work}
}

func (j Job) storedBoard() boarddb.Board {
	return boarddb.Board{ID: j.boardID, Problem: j.Problem, Text: j.Board}
}
