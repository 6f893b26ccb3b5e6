package transfer

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/contestarchive/contest-archive/internal/transfer/bundle"
	"github.com/contestarchive/contest-archive/store/boarddb"
	"github.com/contestarchive/contest-archive/store/searchdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// writeBundle writes submissions oldest first, so that an empty archive numbers
// them in the same order.
func (tr *Transfer) writeBundle(ctx context.Context, w io.Writer, f submissiondb.Filter) error {
	var ids []int64
	for s, err := range tr.db.Each(ctx, withHidden(f)) {
		if err != nil {
			return err
		}
		ids = append(ids, s.ID)
	}
	p := tr.newPacker(w)
	var err error
	if p.owners, err = tr.owners(ctx); err != nil {
		return err
	}
	for _, id := range slices.Backward(ids) {
		s, err := tr.db.Submission(ctx, id)
		if err == nil {
			err = p.add(ctx, s, true)
		}
		if err != nil && !tr.wasErased(ctx, id) {
			return err
		}
	}
	return p.out.Close()
}

// withHidden widens the default filter, because moving an archive must lose nothing.
func withHidden(f submissiondb.Filter) submissiondb.Filter {
	if f.Visibility == submissiondb.ShownOnly {
		f.Visibility = submissiondb.ShownAndHidden
	}
	return f
}

// A packer writes submissions to one bundle.
type packer struct {
	db       *submissiondb.Queries
	games    *boarddb.Queries
	searches *searchdb.Queries
	out      *bundle.Writer
	owners   map[int64]string
	// packed has, for each board whose games and searches are written, the
	// submission that they came with.
	packed map[int64]int64
	buffer []byte
}

func (tr *Transfer) newPacker(w io.Writer) *packer {
	return &packer{
		db: tr.db, games: boarddb.New(tr.file), searches: searchdb.New(tr.file),
		out: bundle.NewWriter(w), packed: map[int64]int64{}, buffer: make([]byte, 256<<10),
	}
}

// add writes all of a submission, or after an error none of it.
func (p *packer) add(ctx context.Context, s submissiondb.Submission, withJudgements bool) error {
	uid, err := p.db.UID(ctx, s.ID)
	if err != nil {
		return err
	}
	record := bundle.Submission{
		UID: uid, CreatedAt: clampTime(s.CreatedAt), Problem: s.Problem, Name: s.Name, Submitter: s.Submitter, Note: s.Note,
		Tags: s.Tags, Hidden: s.Hidden, Strict: s.Strict, Format: s.Format, Owner: p.owners[s.OwnerID],
	}
	if s.AnswerID != 0 {
		record.Answer = []byte{}
	}
	p.out.Begin(record)
	err = p.addFile(ctx, s.InputID, p.out.AddInput)
	if err == nil && s.AnswerID != 0 {
		err = p.addFile(ctx, s.AnswerID, p.out.AddAnswer)
	}
	if err == nil && withJudgements {
		err = p.addJudgements(ctx, s.ID)
	}
	if err != nil {
		p.out.Withdraw()
		maps.DeleteFunc(p.packed, func(_, with int64) bool { return with == s.ID })
	}
	return cmp.Or(p.out.Err(), err)
}

// addFile checks the file against its hash, so that damage is not passed on
// under a good checksum.
func (p *packer) addFile(ctx context.Context, id int64, add func([]byte)) error {
	file, err := p.db.File(ctx, id)
	if err != nil {
		return err
	}
	hash := sha256.New()
	for err == nil && p.out.Err() == nil {
		var n int
		n, err = file.Read(p.buffer)
		hash.Write(p.buffer[:n])
		add(p.buffer[:n])
	}
	switch {
	case !errors.Is(err, io.EOF):
		return err
	case !bytes.Equal(hash.Sum(nil), file.Hash):
		return fmt.Errorf("%w: file %d is not as it was uploaded", sqlite.ErrDamaged, id)
	}
	return nil
}

func (p *packer) addJudgements(ctx context.Context, id int64) error {
	judgements, err := p.db.Judgements(ctx, id)
	if err == nil && len(judgements) == 0 {
		err = errors.New("it has no judgement")
	}
	if err != nil {
		return err
	}
	var before []int64 // the boards of the judgement before
	for _, j := range judgements {
		p.out.AddJudgement(bundle.Judgement{
			CreatedAt: clampTime(j.CreatedAt), Answer: string(j.Answer), Version: j.Version, Verdict: j.Verdict,
			Summary: j.Summary, Notes: j.Notes, Error: j.Error,
		})
		var boards []int64
		for c, err := range p.db.EachCase(ctx, j.Result, true) {
			packed := bundle.Case{
				Verdict: c.Verdict, Summary: c.Summary, Output: c.Output, Width: c.Width, Height: c.Height, Trace: c.Trace, Faults: c.Faults,
			}
			if i := len(boards); err == nil && (i >= len(before) || before[i] != c.BoardID) {
				packed.Board, err = c.Text, p.addWork(ctx, id, c.BoardID, &packed)
			}
			if err := cmp.Or(err, p.out.Err()); err != nil {
				return err
			}
			p.out.AddCase(packed)
			boards = append(boards, c.BoardID)
		}
		before = boards
	}
	return nil
}

// addWork adds a board's saved games and finished searches, unless they are written.
func (p *packer) addWork(ctx context.Context, submissionID, boardID int64, c *bundle.Case) error {
	if p.packed[boardID] != 0 {
		return nil
	}
	games, err := p.games.BestGames(ctx, boardID, -1)
	if err != nil {
		return err
	}
	for _, g := range games {
		c.Games = append(c.Games, bundle.Game{CreatedAt: clampTime(g.CreatedAt), Name: g.Name, Owner: p.owners[g.OwnerID], Moves: g.Moves})
	}
	searches, err := p.searches.Finished(ctx, boardID)
	for _, done := range searches {
		c.Findings = append(c.Findings, bundle.Finding{Game: done.Game, Finding: done.Finding})
	}
	if len(games)+len(searches) > 0 {
		p.packed[boardID] = submissionID
	}
	return err
}
