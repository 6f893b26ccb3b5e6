package submission

import (
	"context"
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/typed"
	"github.com/contestarchive/contest-archive/internal/unpack"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// An Outcome is what became of one file of a batch.
type Outcome struct {
	Name       string
	Submission Submission
	Err        error // why it was not stored
}

// SubmitBatch stores each file as its own submission, with what common says of
// them all; its name counts only if there is one input. One bad file spoils no
// other. An error is about common itself.
func (j *Judge) SubmitBatch(ctx context.Context, by account.Actor, common Upload, files iter.Seq[unpack.File]) ([]Outcome, error) {
	if _, err := NewEntry(common, by); err != nil {
		return nil, err
	}
	if common.Problem != "" {
		if _, err := j.problemOf(common); err != nil {
			return nil, err
		}
	}
	var outcomes []Outcome
	for file := range files {
		outcome := Outcome{Name: typed.Name(file.Name)}
		outcome.Submission, outcome.Err = j.submitFile(ctx, by, common, file)
		if ctx.Err() != nil {
			return outcomes, ctx.Err()
		}
		outcomes = append(outcomes, outcome)
	}
	return outcomes, nil
}

// submitFile takes the memory first, because finding a file's problem parses it.
func (j *Judge) submitFile(ctx context.Context, by account.Actor, common Upload, file unpack.File) (Submission, error) {
	ctx, release, err := j.stored.memory.Acquire(ctx, judgingMemory(file.Data, file.Answer))
	if err != nil {
		return Submission{}, err
	}
	defer release()
	u, err := common.For(j.problems, file)
	if err != nil {
		return Submission{}, err
	}
	if file.Total == 1 && common.Name != "" {
		u.Name = common.Name
	}
	return j.submit(ctx, by, u)
}

// For returns the upload of one file of a batch, or the reason to pass it over.
// The file's content decides its problem. The batch's own problem only claims
// the files that look like broken inputs, so that they are kept and explained,
// while a README beside them is not.
func (u Upload) For(problems puzzle.Problems, file unpack.File) (Upload, error) {
	switch {
	case file.TooLarge:
		return u, errs.Errorf(errs.TooLarge, "%s", file.Skipped)
	case file.Skipped != "":
		return u, errs.Errorf(errs.Invalid, "%s", file.Skipped)
	}
	u.Name, u.Input, u.Answer, u.document = file.Name, file.Data, file.Answer, intake.Open(problems, file.Data)
	if u.Key != "" {
		u.Key = fmt.Sprint(u.Key, "/", file.Number)
	}
	if u.Problem != "" && u.Format != "" {
		return u, nil
	}
	if p, ok := u.document.Detect(file.Name); ok {
		u.Problem = p.Describe().Slug
	} else if u.Problem == "" || !slices.Contains([]string{".in", ".txt", ""}, strings.ToLower(path.Ext(file.Name))) {
		return u, unrecognised(problems, u.document, "if it is one, submit it alone and name its problem")
	}
	return u, nil
}
