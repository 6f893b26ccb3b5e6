package archive

import (
	"context"
	"errors"
	"time"

	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store"
)

// progress keeps a finding only if it is sound, as pages will draw it.
func (d dispatcher) progress(ctx context.Context, t search.Ticket, worker string, best puzzle.Finding) {
	o := d.adopt(ctx, t)
	if o == nil {
		return
	}
	sound := best != (puzzle.Finding{}) && d.verifyStoredFinding(o.Board, o.Game, best) == nil
	d.searches.locked(func() {
		if o.worker = worker; sound {
			o.best = best
		}
	})
}

// adopt returns the outing of a running job. A worker may have one from before a
// restart, or may have missed its cancelling: as an outing, it is reviewed.
func (d dispatcher) adopt(ctx context.Context, t search.Ticket) (o *outing) {
	d.searches.locked(func() { o = d.searches.out[t] })
	if o != nil {
		return o
	}
	p, err := d.db.PendingAnalysis(ctx, t.Search, t.Attempt)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil
	}
	o = &outing{PendingAnalysis: p, offered: time.Now()}
	d.searches.locked(func() { d.searches.out[t] = o })
	return o
}

func (d dispatcher) finish(ctx context.Context, r search.Result) error {
	stored, err := d.keep(ctx, r)
	if err != nil && ctx.Err() != nil {
		return err
	}
	l := &d.searches
	defer l.wake()
	l.mu.Lock()
	defer l.mu.Unlock()
	if err != nil {
		if l.trouble == "" {
			d.log.ErrorContext(ctx, "a search's result cannot be stored, and waits", "error", err)
		}
		if l.trouble = "results cannot be stored; the server's log has the cause"; KindOf(err) == Full {
			l.trouble = "the server's disk is full, so results wait until there is room"
		}
		if o := l.out[r.Ticket]; o != nil {
			o.offered = time.Now() // it is not lost
		}
		return err
	}
	delete(l.out, r.Ticket)
	if stored {
		l.trouble = ""
		l.ended.add(d.file.Now())
	}
	return nil
}

// keep stores a result, unless its attempt has ended or its board is erased.
func (d dispatcher) keep(ctx context.Context, r search.Result) (stored bool, err error) {
	p, err := d.db.PendingAnalysis(ctx, r.Search, r.Attempt)
	if errors.Is(err, store.ErrNotFound) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	if r.Failure == "" {
		wrong := d.verifyStoredFinding(p.Board, p.Game, r.Finding)
		if wrong == nil {
			return d.finishBest(ctx, p, r.Finding)
		}
		r.Failure = "the result did not pass its check: " + wrong.Error()
	}
	if stored, err = d.db.FailAnalysis(ctx, r.Search, r.Attempt, r.Failure); stored {
		d.log.WarnContext(ctx, "a search failed", "board", p.Board.ID, "reason", r.Failure)
	}
	return stored, err
}

// finishBest stores a finding, unless an earlier attempt found a shorter game.
func (d dispatcher) finishBest(ctx context.Context, p store.PendingAnalysis, f puzzle.Finding) (stored bool, err error) {
	if f.BestGame != nil && !f.Optimal {
		earlier, err := d.db.Analysis(ctx, p.Board.ID, p.Game)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return false, err
		}
		if earlier.Finding.BestGame != nil && len(earlier.Finding.Moves) < len(f.Moves) {
			f = earlier.Finding
		}
	}
	return d.db.FinishAnalysis(ctx, p.ID, p.Attempt, f)
}
