package submission

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/intake/unpack"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/formdb"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// An Outcome is what became of one file of a batch.
type Outcome struct {
	Name       string
	Submission submissiondb.Submission
	Err        error // why it was not stored
}

// SubmitBatch stores each file as its own submission, with what common says of
// them all; its name counts only if there is one input. One bad file spoils no
// other. An error is about common itself, or is a refusal of [Upload.Survey].
func (ss *Submissions) SubmitBatch(ctx context.Context, by account.Actor, common Upload, files iter.Seq[unpack.File]) ([]Outcome, error) {
	if _, err := NewEntry(common, by); err != nil {
		return nil, err
	}
	if common.Problem != "" {
		if _, err := ss.problemOf(common); err != nil {
			return nil, err
		}
	}
	common, err := common.Survey(ss.problems, files)
	if err != nil {
		return nil, err
	}
	var outcomes []Outcome
	for file := range files {
		outcome := Outcome{Name: typed.Name(file.Name)}
		outcome.Submission, outcome.Err = ss.submitFile(formdb.Part(ctx, strconv.Itoa(file.Number)), by, common, file)
		if ctx.Err() != nil {
			return outcomes, ctx.Err()
		}
		outcomes = append(outcomes, outcome)
		if doubt := common.doubt(file); doubt != "" && outcome.Err == nil {
			outcomes = append(outcomes, Outcome{Name: typed.Name(file.AnswerName), Err: errs.Errorf(errs.Invalid, "%s", typed.OneLine(doubt))})
		}
	}
	return outcomes, nil
}

// submitFile takes the memory first, because finding a file's problem parses it.
func (ss *Submissions) submitFile(ctx context.Context, by account.Actor, common Upload, file unpack.File) (submissiondb.Submission, error) {
	ctx, release, err := ss.memory.Acquire(ctx, judgingMemory(file.Data, file.Answer))
	if err != nil {
		return submissiondb.Submission{}, err
	}
	defer release()
	u, err := common.For(ss.problems, file)
	if err != nil {
		return submissiondb.Submission{}, err
	}
	if file.Total == 1 && common.Name != "" {
		u.Name = common.Name
	}
	return ss.Submit(ctx, by, u)
}

// For returns the upload of one file of a batch, or the reason to pass it over.
// Only inputs are kept, broken ones too. A file's content decides its problem, and
// the batch's own problem is for a broken input that shows none.
func (u Upload) For(problems puzzle.Problems, file unpack.File) (Upload, error) {
	switch {
	case file.TooLarge:
		return u, errs.Errorf(errs.TooLarge, "%s", file.Skipped)
	case file.Skipped != "":
		return u, errs.Errorf(errs.Invalid, "%s", file.Skipped)
	}
	u.Name, u.Input, u.Answer, u.document = file.Name, file.Data, nil, intake.Open(problems, file.Data)
	if u.Key != "" {
		u.Key = fmt.Sprint(u.Key, "/", file.Number)
	}
	u.credit(file)
	const advice = "if it is one, submit it alone and name its problem"
	chosen, err := problems.Find(u.Problem)
	if err == nil && u.Format != "" {
		if _, err := u.document.Read(chosen, u.options()); err == nil {
			return u, nil
		}
	}
	if ok, kind := u.document.IsMeantAsInput(file.Name); !ok {
		return u, errs.Errorf(errs.Invalid, notAnInput, cmp.Or(kind, advice))
	}
	if u.Problem != "" && u.Format != "" {
		return u, nil
	}
	if p, ok := u.document.Detect(file.Name); ok {
		u.Problem = p.Describe().Slug
	} else if u.Problem == "" {
		return u, unrecognised(problems, u.document, advice)
	}
	return u, nil
}

// NothingStored returns the error for a batch that gave no submission. It lists every
// reason, each with the first of its files, and is of the gravest kind among them.
func NothingStored(outcomes []Outcome) error {
	if len(outcomes) == 0 {
		return errs.Errorf(errs.Invalid, "the upload holds no files")
	}
	const mostReasons = 20
	var reasons []string
	names := map[string][]string{}
	for _, o := range outcomes {
		if kind := errs.KindOf(o.Err); kind != errs.Invalid && kind != errs.TooLarge {
			return errs.Errorf(kind, "nothing was stored; %s: %w", o.Name, o.Err) // no file is at fault
		}
		reason := o.Err.Error()
		if names[reason] == nil {
			reasons = append(reasons, reason)
		}
		names[reason] = append(names[reason], o.Name)
	}
	parts := []string{"nothing was stored"}
	for _, reason := range reasons[:min(len(reasons), mostReasons)] {
		parts = append(parts, english.WordSeries(fewOf(names[reason]), "and")+": "+reason)
	}
	if more := len(reasons) - mostReasons; more > 0 {
		parts = append(parts, "and "+puzzle.Count(more, "other reason"))
	}
	if slices.ContainsFunc(outcomes, func(o Outcome) bool { return errs.KindOf(o.Err) == errs.TooLarge }) {
		return errs.Errorf(errs.TooLarge, "%s", strings.Join(parts, "; "))
	}
	return errs.Errorf(errs.Invalid, "%s", strings.Join(parts, "; "))
}
