package uploads

import (
	"errors"
	"fmt"
	"slices"

	"github.com/contestarchive/contest-archive/internal/problem/icpc"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/templates/uploadview"
)

// A batch may be held back until its sender has answered a question: whether to
// publish a problem package, or which folders name the submitters.

// ask puts on the form the question that an error stands for, if any.
func ask(form *uploadview.Form, err error) {
	form.IsPackage = errors.Is(err, submission.ErrPackage)
	if unclear, ok := errors.AsType[*submission.LevelError](err); ok {
		for _, level := range unclear.Levels {
			form.Levels = append(form.Levels, level.String())
		}
	}
}

// withParameter tells a caller of the API how to answer a question.
func withParameter(err error) error {
	if errors.Is(err, submission.ErrPackage) {
		return fmt.Errorf("%w: add it with archive problem add, or send publish_package=true to let everyone read its tests", err)
	} else if _, ok := errors.AsType[*submission.LevelError](err); ok {
		return fmt.Errorf("%w: choose with submitter_level", err)
	}
	return err
}

func packageWarnings(outcomes []submission.Outcome) []string {
	if slices.ContainsFunc(outcomes, func(o submission.Outcome) bool { return icpc.MarksPackage(o.Name) }) {
		return []string{"this looks like a problem package, and any of its tests that is stored as a submission can be read by everyone"}
	}
	return nil
}
