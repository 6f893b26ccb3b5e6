package archive

import (
	"context"
	"io"

	"github.com/contestarchive/contest-archive/internal/table"
)

// exportColumns are public: new ones go at the end, and none changes.
var exportColumns = []string{
	"id", "problem", "name", "created_at", "submitter", "tags", "note", "submission_verdict", "answer",
	"case", "verdict", "width", "height", "output", "move_count", "moves", "faults",
	"best_moves", "best_proved", "solutions", "error",
}

func asTable(open func(io.Writer, []string) table.Writer) func(*Archive, context.Context, io.Writer, Filter) error {
	return func(a *Archive, ctx context.Context, w io.Writer, f Filter) error {
		t := open(w, exportColumns)
		defer t.Close()
		for s, err := range a.eachSubmission(ctx, f) {
			if err == nil {
				err = a.writeRows(ctx, t, &s)
			}
			if err != nil {
				return err
			}
		}
		return t.Finish()
	}
}

// writeRows writes a row for each case, or one for a malformed submission.
func (a *Archive) writeRows(ctx context.Context, t table.Writer, s *Submission) error {
	if s.Result.Error != nil {
		var none JudgedCase
		none.Verdict = s.Result.Verdict
		return writeRow(t, s, &none)
	}
	for c, err := range a.eachCase(ctx, s.Result, false) {
		if err == nil {
			err = writeRow(t, s, &c)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func writeRow(t table.Writer, s *Submission, c *JudgedCase) error {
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
