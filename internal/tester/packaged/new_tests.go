package packaged

import (
	"bytes"
	"context"
	"regexp"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/text/charset"
)

var (
	spaceAtLineEnd = regexp.MustCompile(`(?m)[ \t]+$`)
	lineBreak      = regexp.MustCompile(`\r\n?`)
)

// TestOf returns a test for an input that a person brought, with the jury's
// answer. It first undoes what editors do to a file, since validators are strict.
func (m *maker) TestOf(ctx context.Context, input []byte) (tester.Test, error) {
	input = charset.Decode(input)
	input = append(bytes.TrimSuffix(lineBreak.ReplaceAll(input, []byte("\n")), []byte("\n")), '\n')
	complaint, err := m.legality.complaint(ctx, input)
	if tidy := append(bytes.TrimRight(spaceAtLineEnd.ReplaceAll(input, nil), "\n"), '\n'); complaint != "" && !bytes.Equal(tidy, input) {
		input = tidy
		complaint, err = m.legality.complaint(ctx, input)
	}
	if err != nil {
		return tester.Test{}, err
	}
	if complaint != "" {
		return tester.Test{}, errs.Errorf(errs.Invalid, "the package's input validator rejects it: %s", complaint)
	}
	m.references.allowFullTime()
	test, run, err := m.answered(ctx, m.newTest(), input)
	ok := err == nil && run.OK()
	if ok {
		ok, err = test.Confirm(ctx)
	}
	if err == nil && !ok {
		err = errs.Errorf(errs.Invalid, "the jury's programs fail on it or disagree, so it is probably not a legal input")
	}
	return test, err
}
