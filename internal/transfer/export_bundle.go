package transfer

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/contestarchive/contest-archive/internal/bundle"
	"github.com/contestarchive/contest-archive/internal/history"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/store"
)

// writeBundle writes submissions oldest first, so that an empty archive numbers
// them in the same order. Moving house must lose nothing, so the hidden ones
// come too.
func (tr *Transfer) writeBundle(ctx context.Context, w io.Writer, f store.Filter) error {
	if f.Visibility == store.ShownOnly {
		f.Visibility = store.ShownAndHidden
	}
	var ids []int64
	for s, err := range history.Each(ctx, tr.db, f) {
		if err != nil {
			return err
		}
		ids = append(ids, s.ID)
	}
	p := packer{tr, map[int64]bool{}}
	return bundle.Write(w, func(yield func(bundle.Submission, error) bool) {
		for _, id := range slices.Backward(ids) {
			if !yield(p.submission(ctx, id)) {
				return
			}
		}
	})
}

type packer struct {
	*Transfer
	packed map[int64]bool // the boards whose games and findings are out
}

func (p packer) submission(ctx context.Context, id int64) (bundle.Submission, error) {
	s, err := p.db.Submission(ctx, id)
	if err != nil {
		return bundle.Submission{}, err
	}
	record := bundle.Submission{
		CreatedAt: s.CreatedAt, Problem: s.Problem, Name: s.Name, Submitter: s.Submitter, Note: s.Note,
		Tags: s.Tags, Hidden: s.Hidden, Strict: s.Strict, Format: s.Format,
	}
	var failures [3]error
	record.UID, failures[0] = p.db.UID(ctx, id)
	record.Input, failures[1] = p.db.ReadFile(ctx, s.InputID)
	if s.AnswerID != 0 {
		record.Answer, failures[2] = p.db.ReadFile(ctx, s.AnswerID)
	}
	judgements, err := p.db.Judgements(ctx, s.ID)
	for i := 0; i < len(judgements) && err == nil; i++ {
		var j bundle.Judgement
		j, err = p.judgement(ctx, judgements[i])
		record.Judgements = append(record.Judgements, j)
	}
	return record, errors.Join(append(failures[:], err)...)
}

func (p packer) judgement(ctx context.Context, j store.Judgement) (bundle.Judgement, error) {
	record := bundle.Judgement{
		CreatedAt: j.CreatedAt, Answer: string(j.Answer), Version: j.Result.Version, Verdict: j.Result.Verdict,
		Summary: j.Result.Summary, Notes: j.Result.Notes, Error: j.Result.Error,
	}
	for c, err := range submission.EachCase(ctx, p.db, j.Result, true) {
		packed := bundle.Case{
			Board: c.Text, Verdict: c.Verdict, Summary: c.Summary, Output: c.Output,
			Width: c.Width, Height: c.Height, Trace: c.Trace, Faults: c.Faults,
		}
		if err == nil && !p.packed[c.BoardID] {
			err = p.work(ctx, c.BoardID, &packed)
		}
		if err != nil {
			return record, err
		}
		record.Cases = append(record.Cases, packed)
	}
	return record, nil
}

// work adds what people and searches have done on a board.
func (p packer) work(ctx context.Context, boardID int64, c *bundle.Case) error {
	games, err := p.db.BestGames(ctx, boardID, -1)
	if err != nil {
		return err
	}
	for _, g := range games {
		c.Games = append(c.Games, bundle.Game{CreatedAt: g.CreatedAt, Name: g.Name, Moves: g.Moves})
	}
	analyses, err := p.db.DoneAnalyses(ctx, boardID)
	for _, done := range analyses {
		c.Findings = append(c.Findings, bundle.Finding{Game: done.Game, Finding: done.Finding})
	}
	if len(games)+len(analyses) > 0 {
		p.packed[boardID] = true
	}
	return err
}
