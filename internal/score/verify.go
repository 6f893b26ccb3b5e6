package score

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Verify replays every game of every run, and checks each run's totals. It calls
// fault for each run that is wrong, and returns the number of runs. A run never
// changes, so this needs no snapshot.
func (rs *Runs) Verify(ctx context.Context, fault func(string)) (runs int, err error) {
	ids, err := rs.db.IDs(ctx)
	if sqlite.IsDamage(err) {
		fault(fmt.Sprintf("the runs could not be checked: %v", err))
		return 0, nil
	}
	for _, id := range ids {
		wrong := rs.verify(ctx, id)
		if ctx.Err() != nil || sqlite.IsDiskError(wrong) {
			return 0, errors.Join(ctx.Err(), wrong)
		}
		if _, err := rs.Run(ctx, id); errs.KindOf(err) == errs.NotFound {
			continue // erased meanwhile
		}
		if runs++; wrong != nil {
			fault(fmt.Sprintf("run %d: %v", id, wrong))
		}
	}
	return runs, err
}

func (rs *Runs) verify(ctx context.Context, id int64) error {
	r, err := rs.Run(ctx, id)
	if err != nil {
		return err
	}
	boards, err := rs.db.Boards(ctx, id)
	if err != nil {
		return err
	}
	for i, stored := range boards {
		n := i + 1
		b, err := rs.boardOf(ctx, r, stored)
		if err != nil {
			return err
		}
		played, err := check(b, n, stored.Entry)
		switch {
		case err != nil:
			return fmt.Errorf("board %d: %w", n, err)
		case played.Finished != stored.Finished:
			return fmt.Errorf("board %d: its game does not end as was stored", n)
		}
		boards[i] = played
	}

	rank, err := rs.db.StoredRank(ctx, id)
	if err != nil {
		return err
	}
	if !reflect.DeepEqual(r.Totals, totalsOf(boards, r.CPUMS)) || rank != r.Rank() {
		return errors.New("its totals are not those of its games")
	}
	return nil
}
