// Package search finds a board's best game or its solutions. A [Service] stores
// each search as a pending row, runs it through package queue, and checks the
// result before storing it. [Hints] does the brief work that a person waits for.
package search

import (
	"context"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/boarddb"
	"github.com/contestarchive/contest-archive/store/searchdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// A Service holds the use cases of one archive's searches.
type Service struct {
	db          *searchdb.Queries
	games       *boarddb.Queries
	submissions *submission.Submissions
	problems    puzzle.Problems
	dispatcher  *queue.Dispatcher[Job, puzzle.Finding]
	giveWay     func(context.Context) (bool, error)
}

// New returns the searches in a file. None runs until [Service.Run], and
// none starts while giveWay reports that more urgent work is waiting.
func New(file *sqlite.DB, submissions *submission.Submissions, problems puzzle.Problems, giveWay func(context.Context) (bool, error)) *Service {
	return &Service{searchdb.New(file), boarddb.New(file), submissions, problems, queue.NewDispatcher[Job, puzzle.Finding]("searches", file.Now), giveWay}
}

// Search returns a board's search. It reviews the saved game with an id, or
// the contest's game for 0.
func (s *Service) Search(ctx context.Context, boardID, gameID int64) (searchdb.Search, error) {
	game, err := s.gameToReview(ctx, boardID, gameID)
	if err != nil {
		return searchdb.Search{}, err
	}
	found, err := s.db.Search(ctx, boardID, game)
	return s.withProgress(found), errs.Missing(err, "there is no board %d", boardID)
}

// Start asks for a board's search, ahead of those of whole submissions. One
// that is done or under way is not run again.
func (s *Service) Start(ctx context.Context, b board.Board, gameID int64) error {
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

// StartAgain is [Service.Start], but also runs a search that stopped at a
// limit once more, for when the limits have been raised.
func (s *Service) StartAgain(ctx context.Context, b board.Board, gameID int64) error {
	game, err := s.gameToReview(ctx, b.ID, gameID)
	if err == nil {
		err = s.db.AskAgain(ctx, b.ID, game)
	}
	if err != nil {
		return err
	}
	return s.Start(ctx, b, gameID)
}

// Cancel stops a board's search, unless it has ended.
func (s *Service) Cancel(ctx context.Context, boardID, gameID int64) error {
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

// OfCases returns the searches of up to limit of a submission's cases, from the
// one after a number.
func (s *Service) OfCases(ctx context.Context, sub submissiondb.Submission, after, limit int) ([]searchdb.Search, error) {
	found, err := s.db.OfCases(ctx, sub.Result.ID, after, limit)
	for i := range found {
		found[i] = s.withProgress(found[i])
	}
	return found, err
}

// CountCases counts the searches of a submission's cases.
func (s *Service) CountCases(ctx context.Context, sub submissiondb.Submission) (searchdb.Counts, error) {
	return s.db.CountResult(ctx, sub.Result.ID, sub.Result.CaseCount)
}

// StartAll asks for the search of each of a submission's cases.
func (s *Service) StartAll(ctx context.Context, sub submissiondb.Submission) error {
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
func (s *Service) CancelAll(ctx context.Context, sub submissiondb.Submission) error {
	defer s.dispatcher.Wake()
	return s.db.CancelResult(ctx, sub.Result.ID, sub.Result.CaseCount)
}

// Restore checks and stores a finding that another archive made. It
// replaces a stored finding only if it is proved and the stored one is not.
func (s *Service) Restore(ctx context.Context, b board.Board, game []byte, f puzzle.Finding) error {
	if err := verifyFinding(b, game, f); err != nil {
		return errs.Errorf(errs.Invalid, "the finding is wrong: %w", err)
	}
	best, err := s.games.BestGames(ctx, b.ID, 1)
	if err != nil {
		return err
	}
	if f.BestGame != nil && len(best) > 0 && len(best[0].Moves) < f.LowerBound {
		return errs.Errorf(errs.Invalid, "the finding is wrong: the lower bound is %d, but saved game %d is shorter", f.LowerBound, best[0].ID)
	}
	defer s.dispatcher.Wake()
	return s.db.Restore(ctx, b.ID, game, f)
}

// CountPending counts the searches that are waiting or running.
func (s *Service) CountPending(ctx context.Context) (int, error) { return s.db.CountPending(ctx) }

func searcherOf(b board.Board) (puzzle.Searcher, error) {
	searcher, ok := b.Case.(puzzle.Searcher)
	if !ok {
		return nil, errs.Errorf(errs.Invalid, "%s has nothing to search for", b.Problem.Describe().Title)
	}
	return searcher, nil
}
