package transfer

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// Salvage writes a bundle of all that can still be read of a damaged archive, and
// tells lost of each thing that cannot. It asks for one id at a time, because a
// list stops at the first damaged page.
func (tr *Transfer) Salvage(ctx context.Context, w io.Writer, f submissiondb.Filter, lost func(string)) (saved int, err error) {
	last, err := tr.db.LastID(ctx)
	if err != nil {
		return 0, err
	}
	p := tr.newPacker(w)
	if p.owners, err = tr.owners(ctx); err != nil {
		lost(fmt.Sprint("the accounts cannot be read, so no submission keeps its owner: ", err))
	}
	one := withHidden(f)
	for id := int64(1); id <= last; id++ {
		if len(f.IDs) > 0 && !slices.Contains(f.IDs, id) {
			continue
		}
		one.IDs = []int64{id}
		found, err := tr.db.Submissions(ctx, one, 0, 1)
		var note string
		if err != nil {
			note = fmt.Sprintf("submission %d is left out: %v", id, err)
		} else if len(found) > 0 {
			var ok bool
			if ok, note = p.salvage(ctx, found[0]); ok {
				saved++
			}
		}
		if err := cmp.Or(ctx.Err(), p.out.Err()); err != nil {
			return saved, err
		}
		if note != "" {
			lost(note)
		}
	}
	return saved, p.out.Close()
}

// salvage writes a submission, without its judgements if need be, and says what
// was lost.
func (p *packer) salvage(ctx context.Context, s submissiondb.Submission) (saved bool, lost string) {
	cause := p.add(ctx, s, true)
	if cause == nil {
		return true, ""
	}
	if err := p.add(ctx, s, false); err != nil {
		return false, fmt.Sprintf("submission %d (%s) is left out: %v", s.ID, s.Name, err)
	}
	return true, fmt.Sprintf("submission %d (%s) comes without its judgements and saved games, and import will judge it again: %v", s.ID, s.Name, cause)
}
