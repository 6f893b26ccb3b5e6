// Package search finds a board's best game or its solutions. A [Service] stores
// each search as a pending row, runs it through package queue, and checks the
// result before storing it. [Hints] does the brief work that a person waits for.
//
// Methods that call a search an analysis keep their released names.
package search

import (
	"context"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/internal/search/searchdb"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

type (
	// A Search is the search of one board.
	Search = searchdb.Search
	// A State is how far a search has come.
	State = searchdb.State
	// Counts count a submission's cases by the state of their searches.
	Counts = searchdb.Counts
)

// The states of a search.
const (
	Unasked   = searchdb.Unasked
	Pending   = searchdb.Pending
	Running   = searchdb.Running
	Done      = searchdb.Done
	Cancelled = searchdb.Cancelled
	Failed    = searchdb.Failed
)

// A Service holds the use cases of one archive's searches.
type Service struct {
	db          *searchdb.Queries
	games       *store.DB
	submissions *submission.Submissions
	problems    puzzle.Problems
	dispatcher  *queue.Dispatcher[Job, puzzle.Finding]
	giveWay     func(context.Context) (bool, error)
}

// New returns the searches in a file. None runs until [Service.RunSearches], and
// none starts while giveWay reports that more urgent work is waiting.
func New(file *sqlite.DB, db *store.DB, submissions *submission.Submissions, problems puzzle.Problems, giveWay func(context.Context) (bool, error)) *Service {
	return &Service{searchdb.New(file), db, submissions, problems, queue.NewDispatcher[Job, puzzle.Finding]("searches", file.Now), giveWay}
}

// Analysis returns a board's search. It reviews the saved game with an id, or
// the contest's game for 0.
func (s *Service) Analysis(ctx context.Context, boardID, gameID int64) (Search, error) {
	game, err := s.gameToReview(ctx, boardID, gameID)
	if err != nil {
		return Search{}, err
	}
	found, err := s.db.Analysis(ctx, boardID, game)
	return s.withProgress(found), errs.Missing(err, "there is no board %d", boardID)
}

// Analyse asks for a board's search, ahead of those of whole submissions. One
// that is done or under way is not run again.
func (s *Service) Analyse(ctx context.Context, b board.Board, gameID int64) error {
	if _, err := searcherOf(b); err != nil {
		return err
	}
	game, err := s.gameToReview(ctx, b.ID, gameID)
	if err != nil {
		return err
	}
	defer s.dispatcher.Wake()
	return s.db.AskBoard(ctx, b.ID, game)
}

// AnalyseAgain is [Service.Analyse], but also runs a search that stopped at a
// limit once more, for when the limits have been raised.
func (s *Service) AnalyseAgain(ctx context.Context, b board.Board, gameID int64) error {
	game, err := s.gameToReview(ctx, b.ID, gameID)
	if err == nil {
		err = s.db.AskAgain(ctx, b.ID, game)
	}
	if err != nil {
		return err
	}
	return s.Analyse(ctx, b, gameID)
}

// CancelAnalysis stops a board's search, unless it has ended.
func (s *Service) CancelAnalysis(ctx context.Context, boardID, gameID int64) error {
	game, err := s.gameToReview(ctx, boardID, gameID)
	if err != nil {
		return err
	}
	defer s.dispatcher.Wake()
	return s.db.CancelBoard(ctx, boardID, game)
}

func (s *Service) gameToReview(ctx context.Context, boardID, gameID int64) ([]byte, error) {
	if gameID == 0 {
		return nil, nil
	}
	game, err := s.games.Game(ctx, boardID, gameID)
	return game.Moves, errs.Missing(err, "board %d has no saved game %d", boardID, gameID)
}

// Analyses returns the searches of up to limit of a submission's cases, from the
// one after a number.
func (s *Service) Analyses(ctx context.Context, sub store.Submission, after, limit int) ([]Search, error) {
	found, err := s.db.Analyses(ctx, sub.Result.ID, after, limit)
	for i := range found {
		found[i] = s.withProgress(found[i])
	}
	return found, err
}

// CountAnalyses counts the searches of a submission's cases.
func (s *Service) CountAnalyses(ctx context.Context, sub store.Submission) (Counts, error) {
	return s.db.CountResult(ctx, sub.Result.ID, sub.Result.CaseCount)
}

// AnalyseAll asks for the search of each of a submission's cases.
func (s *Service) AnalyseAll(ctx context.Context, sub store.Submission) error {
	if sub.Result.Error != nil {
		return errs.Errorf(errs.Conflict, "submission %d is malformed, so it has no cases to search", sub.ID)
	}
	first, err := s.submissions.Case(ctx, sub.ID, 1, 0)
	if err == nil {
		_, err = searcherOf(first.Board)
	}
	if err != nil {
		return err
	}
	defer s.dispatcher.Wake()
	return s.db.AskResult(ctx, sub.Result.ID, sub.Result.CaseCount)
}

// CancelAll stops the searches of a submission's cases that have not ended.
func (s *Service) CancelAll(ctx context.Context, sub store.Submission) error {
	defer s.dispatcher.Wake()
	return s.db.CancelResult(ctx, sub.Result.ID, sub.Result.CaseCount)
}

// DoneAnalyses returns a board's finished searches: its own, with an empty Game,
// and those of saved games.
func (s *Service) DoneAnalyses(ctx context.Context, boardID int64) ([]Search, error) {
	return s.db.DoneAnalyses(ctx, boardID)
}

// RestoreAnalysis checks and stores a finding that another archive made. It
// replaces a stored finding only if it is proved and the stored one is not.
func (s *Service) RestoreAnalysis(ctx context.Context, b board.Board, game []byte, f puzzle.Finding) error {
	if err := s.checkFinding(ctx, b, game, f); err != nil {
		return errs.Errorf(errs.Invalid, "the finding is wrong: %w", err)
	}
	defer s.dispatcher.Wake()
	return s.db.RestoreAnalysis(ctx, b.ID, game, f)
}

// PendingSearches counts the searches that are waiting or running.
func (s *Service) PendingSearches(ctx context.Context) (int, error) { return s.db.CountPending(ctx) }

func searcherOf(b board.Board) (puzzle.Searcher, error) {
	searcher, ok := b.Case.(puzzle.Searcher)
	if !ok {
		return nil, errs.Errorf(errs.Invalid, "%s has nothing to search for", b.Problem.Describe().Title)
	}
	return searcher, nil
}
