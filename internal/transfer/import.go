package transfer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/bundle"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/internal/typed"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store"
)

// Imported counts what an import has done.
type Imported struct {
	Added, Known int // submissions that were new, and that were there already
	Games        int // in the bundle, and now in the archive
}

// Import adds a bundle's submissions with their times, judgements, saved games
// and findings, and reports after each. Every one is stored whole or not at all,
// and never twice, so an import that stopped can simply be run again. Accounts
// stay behind: submitters keep their names, and admins look after the work.
func (tr *Transfer) Import(ctx context.Context, r io.Reader, report func(Imported)) error {
	var done Imported
	for record, err := range bundle.Read(r) {
		if err != nil {
			return errs.Errorf(errs.Invalid, "%w", err)
		}
		entry, err := tr.entryOf(record)
		if err != nil {
			return errs.Errorf(errs.Invalid, "submission %d of the bundle cannot be taken: %w", done.Added+done.Known+1, err)
		}
		s, added, err := tr.db.Add(ctx, entry)
		if err != nil {
			return err
		}
		if added {
			done.Added++
		} else {
			done.Known++
		}
		games, err := tr.restoreWork(ctx, s, record)
		done.Games += games
		if report(done); err != nil {
			return fmt.Errorf("restoring the games and searches of submission %d: %w", s.ID, err)
		}
	}
	return nil
}

// entryOf checks a record as an upload is checked. Its judgements are history
// and are taken as they were, once it is sure that they can be shown.
func (tr *Transfer) entryOf(record bundle.Submission) (store.Entry, error) {
	p, err := tr.problems.Find(record.Problem)
	if err != nil {
		return store.Entry{}, err
	}
	if len(record.UID) == 0 || len(record.Judgements) == 0 || record.CreatedAt.Year() < 1971 {
		return store.Entry{}, errors.New("it lacks its identity, its time or its judgement")
	}
	entry, err := submission.NewEntry(submission.Upload{
		Name: record.Name, Input: record.Input, Answer: record.Answer, Submitter: record.Submitter,
		Note: record.Note, Tags: record.Tags, Strict: record.Strict, Format: record.Format,
	}, account.Keeper)
	entry.UID, entry.CreatedAt, entry.Problem, entry.Hidden = record.UID, record.CreatedAt, record.Problem, record.Hidden
	for _, j := range record.Judgements {
		ruling, bad := rulingOf(p, j)
		if j.Answer != "" && (record.Answer == nil || j.Error != nil) {
			bad = errors.New("it has an answer, but no output to have checked")
		}
		entry.Rulings, err = append(entry.Rulings, store.DatedRuling{Ruling: ruling, At: j.CreatedAt}), errors.Join(err, bad)
	}
	return entry, err
}

func rulingOf(p puzzle.Problem, j bundle.Judgement) (store.Ruling, error) {
	ruling := store.Ruling{
		Result: store.Result{Version: j.Version, Verdict: j.Verdict, Summary: j.Summary, Notes: j.Notes, Error: j.Error},
		Answer: store.Answer(j.Answer),
	}
	if malformed := j.Verdict == puzzle.Malformed; malformed != (j.Error != nil) || malformed != (len(j.Cases) == 0) {
		return ruling, errors.New("a judgement must have either cases or an error")
	}
	for i, c := range j.Cases {
		parsed, err := puzzle.ParseCase(p, c.Board)
		if player, ok := parsed.(puzzle.Player); ok && err == nil {
			_, err = player.Replay(c.Trace)
		}
		if err != nil {
			return ruling, fmt.Errorf("case %d: %w", i+1, err)
		}
		ruling.Cases = append(ruling.Cases, store.Case{Text: parsed.String(), Judgement: puzzle.Judgement{
			Verdict: c.Verdict, Summary: c.Summary, Output: c.Output, Width: c.Width, Height: c.Height, Trace: c.Trace, Faults: c.Faults,
		}})
	}
	return ruling, typed.Choice("answer", ruling.Answer, []store.Answer{store.Accepted, store.WrongAnswer})
}

// restoreWork stores the games and findings on a record's boards.
func (tr *Transfer) restoreWork(ctx context.Context, s store.Submission, record bundle.Submission) (games int, err error) {
	for _, j := range record.Judgements {
		for _, c := range j.Cases {
			if len(c.Games)+len(c.Findings) == 0 {
				continue
			}
			stored, err := tr.db.BoardWith(ctx, s.Problem, c.Board)
			if errors.Is(err, errs.ErrNotFound) {
				continue // of a judgement that this archive's copy never had
			}
			if err == nil {
				err = tr.restoreBoard(ctx, stored, c)
			}
			if err != nil {
				return games, err
			}
			games += len(c.Games)
		}
	}
	return games, nil
}

func (tr *Transfer) restoreBoard(ctx context.Context, stored store.Board, c bundle.Case) error {
	b, err := board.Parse(tr.problems, stored)
	if err != nil {
		return err
	}
	byTime := func(a, b bundle.Game) int { return a.CreatedAt.Compare(b.CreatedAt) }
	for _, g := range slices.SortedStableFunc(slices.Values(c.Games), byTime) {
		if _, err := tr.boards.AddGame(ctx, account.Keeper, b, store.Game{CreatedAt: g.CreatedAt, Name: g.Name, Moves: g.Moves}); err != nil {
			return err
		}
	}
	for _, f := range c.Findings {
		if err := tr.restore(ctx, b, f.Game, f.Finding); err != nil {
			return err
		}
	}
	return nil
}
