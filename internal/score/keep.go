package score

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// An Upload is a score that is to be kept, with its file of boards. It is the
// body of POST /api/v1/runs.
type Upload struct {
	Name      string  `json:"name"`
	Submitter string  `json:"submitter"` // ignored for an actor with an account
	Start     string  `json:"start"`
	CPUMS     int64   `json:"cpu_ms"`
	Boards    []Entry `json:"boards"`

	Problem   string `json:"problem"`
	Input     []byte `json:"input"`
	InputName string `json:"input_name"`
	Format    string `json:"from"` // empty to detect it
}

// Keep stores a run. It joins the first submission that has the same input, or
// else a new one. The same upload again returns the same run.
//
// Every game is replayed, so the totals that rank a run are the archive's own. A
// lower bound is held to the games at hand, as only a search can confirm it.
func (rs *Runs) Keep(ctx context.Context, by account.Actor, u Upload) (Run, error) {
	var r Run
	var failed [3]error
	r.Name, failed[0] = typed.Line("run's name", u.Name, typed.MaxName)
	r.Submitter, failed[1] = account.WorkName(by, u.Submitter)
	r.Start, failed[2] = board.ParseStart(u.Start)
	switch err := errors.Join(failed[:]...); {
	case err != nil:
		return Run{}, err
	case r.Name == "" || len(u.Boards) == 0 || u.Problem == "":
		return Run{}, errs.Errorf(errs.Invalid, "a run needs a name, a problem and a game for each board")
	}
	s, err := rs.submissionFor(ctx, by, u)
	switch {
	case err != nil:
		return Run{}, err
	case s.Result.Error != nil:
		return Run{}, errs.Errorf(errs.Invalid, "the boards cannot be read: %w", s.Result.Error)
	case s.Result.CaseCount != len(u.Boards):
		return Run{}, errs.Errorf(errs.Invalid, "there are %s for %s", puzzle.Count(len(u.Boards), "game"), puzzle.Count(s.Result.CaseCount, "board"))
	}

	boards, ids := make([]Board, 0, len(u.Boards)), make([]int64, 0, len(u.Boards))
	for c, err := range submission.EachCase(ctx, rs.store, s.Result, true) {
		if err != nil {
			return Run{}, err
		}
		b, err := rs.started(store.Board{ID: c.BoardID, Problem: s.Problem, Text: c.Text}, r.Start)
		if err != nil {
			return Run{}, fmt.Errorf("board %d: %w", c.Number, err)
		}
		played, err := check(b, c.Number, u.Boards[c.Number-1])
		if err != nil {
			return Run{}, errs.Errorf(errs.Invalid, "board %d: %w", c.Number, err)
		}
		boards, ids = append(boards, played), append(ids, c.BoardID)
	}
	r.SubmissionID, r.Totals = s.ID, totalsOf(boards)
	r.CPUMS = max(0, u.CPUMS)
	id, err := rs.insert(ctx, by, r, boards, ids)
	if err != nil {
		return Run{}, errs.Missing(err, "submission %d was erased meanwhile", s.ID)
	}
	return rs.Run(ctx, id)
}

func (rs *Runs) submissionFor(ctx context.Context, by account.Actor, u Upload) (submission.Submission, error) {
	var id int64
	hash := sha256.Sum256(u.Input)
	err := rs.db.Get(ctx, `
		SELECT s.id FROM files f JOIN submissions s ON s.input_id = f.id
		WHERE f.hash = ? AND s.problem = ? AND s.hidden = 0 AND s.format = ? AND s.strict = 0
		ORDER BY s.created_at LIMIT 1`, []any{hash[:], u.Problem, u.Format}, &id)
	switch {
	case errors.Is(err, errs.ErrNotFound):
		return rs.judge.Submit(ctx, by, submission.Upload{
			Problem: u.Problem, Name: cmp.Or(u.InputName, "boards"), Input: u.Input, Format: u.Format, Submitter: u.Submitter,
		})
	case err != nil:
		return submission.Submission{}, err
	}
	return rs.submissions.Submission(ctx, id)
}

// check scores a game that came from elsewhere, if its claims hold.
func check(b board.Board, number int, g Entry) (Board, error) {
	const maxMoves = puzzle.MaxSide * puzzle.MaxSide
	if max(len(g.Game), len(g.BestGame)) > maxMoves {
		return Board{}, fmt.Errorf("a game is past the limit of %d moves", maxMoves)
	}
	moves, err := puzzle.ParseMoves(g.Game)
	if err != nil {
		return Board{}, err
	}
	best, err := puzzle.ParseMoves(g.BestGame)
	if err == nil {
		err = board.CheckFinished(b, best)
	}
	if err != nil {
		return Board{}, fmt.Errorf("the best game: %w", err)
	}
	played := play(b.Case.(puzzle.Player), number, moves, best, g.LowerBound)
	if known := min(len(played.BestGame), len(b.Case.Judge().Trace)); g.LowerBound < 0 || g.LowerBound > known {
		return Board{}, fmt.Errorf("the lower bound is %d, but a game of %s exists", g.LowerBound, puzzle.Count(known, "move"))
	}
	return played, nil
}

func (rs *Runs) insert(ctx context.Context, by account.Actor, r Run, boards []Board, boardIDs []int64) (id int64, err error) {
	totals, _ := json.Marshal(r.Totals) // numbers cannot fail
	hash := sha256.New()
	if err := json.NewEncoder(hash).Encode([]any{by.ID, r, boards}); err != nil {
		return 0, err
	}
	digest, sorted := hash.Sum(nil), worstFirst(boards)
	err = rs.db.Write(ctx, func(t *sqlite.Tx) error {
		err := t.Get(`SELECT coalesce((SELECT id FROM runs WHERE submission_id = ?1 AND digest = ?2), 0) FROM submissions WHERE id = ?1`,
			[]any{r.SubmissionID, digest}, &id)
		if err != nil || id != 0 {
			return err
		}
		id, err = t.Insert(`
			INSERT INTO runs (submission_id, digest, created_at, name, submitter, owner_id, start, unfinished, moves, totals)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			r.SubmissionID, digest, t.Now().UnixMicro(), r.Name, r.Submitter, by.ID, string(r.Start), r.Unfinished, r.Moves, string(totals))
		for i := 0; err == nil && i < len(sorted); i++ {
			b := sorted[i]
			err = t.Exec(`
				INSERT INTO run_games (run_id, number, place, board_id, game, best_game, lower_bound, finished, remark)
				VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
				id, b.Number, i+1, boardIDs[b.Number-1], b.Game, b.BestGame, b.LowerBound, b.Finished, b.Remark)
		}
		return err
	})
	return id, err
}
