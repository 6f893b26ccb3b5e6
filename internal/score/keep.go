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
	"github.com/contestarchive/contest-archive/store/boarddb"
	"github.com/contestarchive/contest-archive/store/rundb"
)

// An Upload is a score that is to be kept, with its file of boards. It is the
// body of POST /api/v1/runs.
type Upload struct {
	Name      string        `json:"name"`
	Submitter string        `json:"submitter"` // ignored for an actor with an account
	Start     string        `json:"start"`
	CPUMS     int64         `json:"cpu_ms"`
	Boards    []rundb.Entry `json:"boards"`

	Problem   string `json:"problem"`
	Input     []byte `json:"input"`
	InputName string `json:"input_name"`
	Format    string `json:"from"` // empty to detect it
}

// Keep stores a run. It joins a submission that has the same boards, or
// else a new one. The same upload again returns the same run.
//
// Every game is replayed, so the totals that rank a run are the archive's own. A
// lower bound is held to the games at hand, as only a search can confirm it.
func (rs *Runs) Keep(ctx context.Context, by account.Actor, u Upload) (rundb.Run, error) {
	var r rundb.Run
	var failed [3]error
	r.Name, failed[0] = typed.Line("run's name", u.Name, typed.MaxName)
	r.Submitter, failed[1] = account.WorkName(by, u.Submitter)
	r.Start, failed[2] = boarddb.ParseStart(u.Start)
	switch err := errors.Join(failed[:]...); {
	case err != nil:
		return rundb.Run{}, err
	case r.Name == "" || len(u.Boards) == 0 || u.Problem == "":
		return rundb.Run{}, errs.Errorf(errs.Invalid, "a run needs a name, a problem and a game for each board")
	}
	s, err := rs.submissions.FindOrSubmit(ctx, by, submission.Upload{
		Problem: u.Problem, Name: cmp.Or(u.InputName, "boards"), Input: u.Input, Format: u.Format, Submitter: u.Submitter,
	})
	switch {
	case err != nil:
		return rundb.Run{}, err
	case s.Result.Error != nil:
		return rundb.Run{}, errs.Errorf(errs.Invalid, "the boards cannot be read: %w", s.Result.Error)
	case s.Result.CaseCount != len(u.Boards):
		return rundb.Run{}, errs.Errorf(errs.Invalid, "there are %s for %s", puzzle.Count(len(u.Boards), "game"), puzzle.Count(s.Result.CaseCount, "board"))
	}

	boards := make([]rundb.Board, 0, len(u.Boards))
	for c, err := range rs.cases.EachCase(ctx, s.Result, true) {
		if err != nil {
			return rundb.Run{}, err
		}
		b, err := rs.started(boarddb.Board{ID: c.BoardID, Problem: s.Problem, Text: c.Text}, r.Start)
		if err != nil {
			return rundb.Run{}, fmt.Errorf("board %d: %w", c.Number, err)
		}
		played, err := check(b, c.Number, u.Boards[c.Number-1])
		if err != nil {
			return rundb.Run{}, errs.Errorf(errs.Invalid, "board %d: %w", c.Number, err)
		}
		played.BoardID = c.BoardID
		boards = append(boards, played)
	}
	r.SubmissionID, r.Totals = s.ID, totalsOf(boards, max(0, u.CPUMS))
	digest := sha256.New()
	if err := json.NewEncoder(digest).Encode([]any{by.ID, r, boards}); err != nil {
		return rundb.Run{}, err
	}
	id, err := rs.db.Add(ctx, by.ID, digest.Sum(nil), r, boards)
	if err != nil {
		return rundb.Run{}, errs.Missing(err, "submission %d was erased meanwhile", s.ID)
	}
	if r, err = rs.Run(ctx, id); err == nil {
		_, err = rs.newMeasurer().measure(ctx, &r)
	}
	return r, err
}

// check scores a game that came from elsewhere, if its claims hold.
func check(b board.Board, number int, g rundb.Entry) (rundb.Board, error) {
	if max(len(g.Game), len(g.BestGame)) > puzzle.MaxMoves {
		return rundb.Board{}, fmt.Errorf("a game is past the limit of %d moves", puzzle.MaxMoves)
	}
	moves, err := puzzle.ParseMoves(g.Game)
	if err != nil {
		return rundb.Board{}, err
	}
	best, err := puzzle.ParseMoves(g.BestGame)
	if err == nil {
		err = b.CheckFinished(best)
	}
	if err != nil {
		return rundb.Board{}, fmt.Errorf("the best game: %w", err)
	}
	played := play(b.Case.(puzzle.Player), number, moves, best, g.LowerBound)
	if known := min(len(played.BestGame), len(b.Case.Judge().Trace)); g.LowerBound < 0 || g.LowerBound > known {
		return rundb.Board{}, fmt.Errorf("the lower bound is %d, but a game of %s exists", g.LowerBound, puzzle.Count(known, "move"))
	}
	return played, nil
}
