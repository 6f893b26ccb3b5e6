package archive

import (
	"context"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store"
)

type (
	// An Analysis is the search of one board. While it is running, its Finding
	// is the best so far, and may be empty.
	Analysis = store.Analysis
	// A SearchState is how far a search has come.
	SearchState = store.SearchState
	// SearchCounts count a submission's cases by the state of their searches.
	SearchCounts = store.SearchCounts
)

// The states of a search.
const (
	Unasked   = store.Unasked
	Pending   = store.Pending
	Running   = store.Running
	Done      = store.Done
	Cancelled = store.Cancelled
	Failed    = store.Failed
)

// Analysis returns a board's search. It reviews the saved game with an id, or
// the contest's game for 0.
func (a *Archive) Analysis(ctx context.Context, boardID, gameID int64) (Analysis, error) {
	game, err := a.gameToReview(ctx, boardID, gameID)
	if err != nil {
		return Analysis{}, err
	}
	found, err := a.db.Analysis(ctx, boardID, game)
	return a.searches.live(found), errs.Missing(err, "there is no board %d", boardID)
}

// Analyse asks for a board's search, ahead of those of whole submissions. One
// that is done or under way is not run again.
func (a *Archive) Analyse(ctx context.Context, board Board, gameID int64) error {
	if _, err := searcherOf(board); err != nil {
		return err
	}
	game, err := a.gameToReview(ctx, board.ID, gameID)
	if err != nil {
		return err
	}
	defer a.searches.wake()
	return a.db.AskBoard(ctx, board.ID, game)
}

// AnalyseAgain is [Archive.Analyse], but also runs a search that stopped at a
// limit once more, for when the limits have been raised.
func (a *Archive) AnalyseAgain(ctx context.Context, board Board, gameID int64) error {
	game, err := a.gameToReview(ctx, board.ID, gameID)
	if err == nil {
		err = a.db.AskAgain(ctx, board.ID, game)
	}
	if err != nil {
		return err
	}
	return a.Analyse(ctx, board, gameID)
}

// CancelAnalysis stops a board's search, unless it has ended.
func (a *Archive) CancelAnalysis(ctx context.Context, boardID, gameID int64) error {
	game, err := a.gameToReview(ctx, boardID, gameID)
	if err != nil {
		return err
	}
	defer a.searches.wake()
	return a.db.CancelBoard(ctx, boardID, game)
}

func (a *Archive) gameToReview(ctx context.Context, boardID, gameID int64) ([]byte, error) {
	if gameID == 0 {
		return nil, nil
	}
	game, err := a.db.Game(ctx, boardID, gameID)
	return game.Moves, errs.Missing(err, "board %d has no saved game %d", boardID, gameID)
}

// Analyses returns the searches of up to limit of a submission's cases, from the
// one after a number.
func (a *Archive) Analyses(ctx context.Context, s Submission, after, limit int) ([]Analysis, error) {
	found, err := a.db.Analyses(ctx, s.Result.ID, after, limit)
	for i := range found {
		found[i] = a.searches.live(found[i])
	}
	return found, err
}

// CountAnalyses counts the searches of a submission's cases.
func (a *Archive) CountAnalyses(ctx context.Context, s Submission) (SearchCounts, error) {
	return a.db.CountAnalyses(ctx, s.Result)
}

// AnalyseAll asks for the search of each of a submission's cases.
func (a *Archive) AnalyseAll(ctx context.Context, s Submission) error {
	if s.Result.Error != nil {
		return Errorf(Conflict, "submission %d is malformed, so it has no cases to search", s.ID)
	}
	first, err := a.Case(ctx, s.ID, 1, 0)
	if err == nil {
		_, err = searcherOf(first.Board)
	}
	if err != nil {
		return err
	}
	defer a.searches.wake()
	return a.db.AskCases(ctx, s.Result)
}

// CancelAll stops the searches of a submission's cases that have not ended.
func (a *Archive) CancelAll(ctx context.Context, s Submission) error {
	defer a.searches.wake()
	return a.db.CancelCases(ctx, s.Result)
}

// DoneAnalyses returns a board's finished searches: its own, with an empty Game,
// and those of saved games.
func (a *Archive) DoneAnalyses(ctx context.Context, boardID int64) ([]Analysis, error) {
	return a.db.DoneAnalyses(ctx, boardID)
}

// RestoreAnalysis checks and stores a finding that another archive made. It
// replaces a stored one only by bringing a proof.
func (a *Archive) RestoreAnalysis(ctx context.Context, board Board, game []byte, f puzzle.Finding) error {
	if err := a.checkFinding(ctx, board, game, f); err != nil {
		return Errorf(Invalid, "the finding is wrong: %w", err)
	}
	defer a.searches.wake()
	return a.db.RestoreAnalysis(ctx, board.ID, game, f)
}

// PendingSearches counts the searches that are waiting or running.
func (a *Archive) PendingSearches(ctx context.Context) (int, error) { return a.db.CountPending(ctx) }

func searcherOf(board Board) (puzzle.Searcher, error) {
	searcher, ok := board.Case.(puzzle.Searcher)
	if !ok {
		return nil, Errorf(Invalid, "%s has nothing to search for", board.Problem.Describe().Title)
	}
	return searcher, nil
}
