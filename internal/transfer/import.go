package transfer

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/transfer/bundle"
	"github.com/contestarchive/contest-archive/store/boarddb"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// Imported counts what an import has done.
type Imported struct {
	Added, Known int // submissions that were new, and that were there already
	Games        int // in the bundle, and now in the archive
	Future       int // of those added, with a time that has not come yet
}

// Import adds a bundle's submissions with their times, judgements, saved
// games and searches, and reports after each. Every one is stored whole or not at
// all, and never twice, so an import that stopped can simply be run again. Accounts
// stay behind: work keeps its owner only if this archive has the same account.
func (tr *Transfer) Import(ctx context.Context, b *bundle.Bundle, report func(Imported)) error {
	owners, err := tr.owners(ctx)
	if err != nil {
		return err
	}
	in := importer{tr, map[string]int64{}}
	for id, owner := range owners {
		in.ownerIDs[owner] = id
	}
	var done Imported
	for record, err := range b.Submissions {
		if err != nil {
			return errs.Wrap(errs.Invalid, err)
		}
		entry, err := in.entryOf(record)
		if err != nil {
			return errs.Errorf(errs.Invalid, "submission %d of the bundle cannot be taken: %w", done.Added+done.Known+1, err)
		}
		s, added, err := tr.db.Add(ctx, entry)
		switch {
		case err != nil:
			return err
		case !added:
			done.Known++
		case s.CreatedAt.After(tr.file.Now().Add(time.Hour)): // clocks differ a little
			done.Future++
			fallthrough
		default:
			done.Added++
		}
		games, err := in.restoreWork(ctx, s, record)
		done.Games += games
		if report(done); err != nil {
			return fmt.Errorf("restoring the games and searches of submission %d: %w", s.ID, err)
		}
	}
	return nil
}

type importer struct {
	*Transfer
	ownerIDs map[string]int64
}

// restoreWork stores the games and findings on a record's boards.
func (in importer) restoreWork(ctx context.Context, s submissiondb.Submission, record bundle.Submission) (games int, err error) {
	for _, j := range record.Judgements {
		for _, c := range j.Cases {
			if len(c.Games)+len(c.Findings) == 0 {
				continue
			}
			stored, err := boarddb.New(in.file).BoardWith(ctx, s.Problem, c.Board)
			if errors.Is(err, errs.ErrNotFound) {
				continue // of a judgement that this archive's copy never had
			}
			if err == nil {
				err = in.restoreBoard(ctx, stored, c)
			}
			if err != nil {
				return games, err
			}
			games += len(c.Games)
		}
	}
	return games, nil
}

func (in importer) restoreBoard(ctx context.Context, stored boarddb.Board, c bundle.Case) error {
	b, err := board.Parse(in.problems, stored)
	if err != nil {
		return err
	}
	byTime := func(a, b bundle.Game) int { return a.CreatedAt.Compare(b.CreatedAt) }
	for _, g := range slices.SortedStableFunc(slices.Values(c.Games), byTime) {
		if _, err := in.boards.AddGame(ctx, account.Keeper, b, boarddb.Game{CreatedAt: g.CreatedAt, Name: g.Name, OwnerID: in.ownerIDs[g.Owner], Moves: g.Moves}); err != nil {
			return err
		}
	}
	for _, f := range c.Findings {
		if err := in.searches.Restore(ctx, b, f.Game, f.Finding); err != nil {
			return err
		}
	}
	return nil
}
