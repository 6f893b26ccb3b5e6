package transfer

import (
	"context"
	"io"
	"slices"

	"github.com/contestarchive/contest-archive/internal/files/table"
	"github.com/contestarchive/contest-archive/internal/queue/inorder"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// exportColumns are public: new ones go at the end, and none changes.
var exportColumns = []string{
	"id", "problem", "name", "created_at", "submitter", "tags", "note", "submission_verdict", "answer",
	"case", "verdict", "width", "height", "output", "move_count", "moves", "faults",
	"best_moves", "proved", "solutions", "error",
}

// Reading cases is most of an export's work, so a few readers share it. They run
// ahead of the writer by at most one round of chunks, and a round ends only
// where a submission does.
const (
	exportReaders  = 2
	chunksPerRound = 64
)

// A chunk is one read's worth of a submission's rows.
type chunk struct {
	*submissiondb.Submission
	after int
	cases []submissiondb.Case
	err   error
}

// asTable returns the export of the verdict history in a format of package table.
func asTable(format table.Format, memory int64) ExportFormat {
	write := func(tr *Transfer, ctx context.Context, w io.Writer, f submissiondb.Filter) error {
		t := format.New(w, exportColumns)
		defer t.Close()
		var round []chunk
		for s, err := range tr.db.Each(ctx, f) {
			for after := 0; err == nil && after < max(s.Result.CaseCount, 1); after += submissiondb.CasesPerRead {
				round = append(round, chunk{Submission: &s, after: after})
			}
			if err == nil && len(round) >= chunksPerRound {
				round, err = round[:0], tr.writeRound(ctx, t, memory, round)
			}
			if err != nil {
				return err
			}
		}
		if err := tr.writeRound(ctx, t, memory, round); err != nil {
			return err
		}
		return t.Finish()
	}
	return ExportFormat{format.Name, format.Title, "verdicts." + format.Name, format.ContentType, format.Binary, memory, write}
}

// writeRound writes a row for each case, or one for a malformed submission. Memory
// is what the table's writer holds.
func (tr *Transfer) writeRound(ctx context.Context, t table.Writer, memory int64, round []chunk) error {
	for _, c := range round {
		memory += perRow * int64(min(c.Result.CaseCount-c.after, submissiondb.CasesPerRead))
	}
	ctx, release, err := tr.memory.AcquireLong(ctx, memory)
	if err != nil {
		return err
	}
	defer release()
	read := func(s chunk) chunk {
		if s.Result.Error != nil {
			s.cases = []submissiondb.Case{{Judgement: puzzle.Judgement{Verdict: s.Result.Verdict}}}
		} else {
			s.cases, s.err = tr.db.CasesAfter(ctx, s.Result, s.after, false)
		}
		return s
	}
	var whole []chunk // of one submission
	return inorder.Each(exportReaders, round, read, func(i int, s chunk) (err error) {
		if whole = append(whole, s); i+1 == len(round) || round[i+1].ID != s.ID {
			whole, err = whole[:0], tr.writeRows(ctx, t, whole)
		}
		return err
	})
}

// writeRows writes all the rows of a submission, or none if it was erased meanwhile.
func (tr *Transfer) writeRows(ctx context.Context, t table.Writer, whole []chunk) error {
	if i := slices.IndexFunc(whole, func(c chunk) bool { return c.err != nil }); i >= 0 {
		if tr.wasErased(ctx, whole[i].ID) {
			return nil
		}
		return whole[i].err
	}
	for _, c := range whole {
		for i := range c.cases {
			if err := writeRow(t, c.Submission, &c.cases[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

func writeRow(t table.Writer, s *submissiondb.Submission, c *submissiondb.Case) error {
	// cell writes a cell where it applies, and an empty one elsewhere.
	cell := func(applies bool, write func()) {
		if applies {
			write()
		} else {
			t.Empty()
		}
	}
	number := func(applies bool, n int) { cell(applies, func() { t.Number(int64(n)) }) }
	word := func(text string) { cell(text != "", func() { t.Text(text) }) }
	isCase, isGame := c.Number > 0, c.Trace != nil

	t.Number(s.ID)
	t.Text(s.Problem)
	t.Text(s.Name)
	t.Time(s.CreatedAt)
	t.Text(s.Submitter)
	t.Words(s.Tags)
	t.Text(s.Note)
	t.Text(string(s.Result.Verdict))
	word(string(s.Answer))

	number(isCase, c.Number)
	t.Text(string(c.Verdict))
	number(c.Width > 0, c.Width)
	number(c.Height > 0, c.Height)
	cell(isCase, func() { t.Lines(c.Output) })
	number(isGame, len(c.Trace))
	cell(isGame, func() { t.Numbers(c.Trace) })
	cell(isCase && !isGame, func() { t.Words(c.Faults) })

	number(c.Best.Searched && c.Best.Moves >= 0, c.Best.Moves)
	cell(c.Best.Searched, func() { t.Bool(c.Best.Proved) })
	word(string(c.Best.Solutions))
	cell(!isCase, func() { t.Text(s.Result.Error.Error()) })
	return t.EndRow()
}
