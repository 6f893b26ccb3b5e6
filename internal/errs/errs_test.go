package errs_test

import (
	"errors"
	"fmt"
	"io"
	"testing"

	"github.com/contestarchive/contest-archive/internal/errs"
)

func TestWrapGivesAKindAndKeepsTheCause(t *testing.T) {
	err := fmt.Errorf("line 3: %w", errs.Wrap(errs.Invalid, io.EOF))
	if errs.KindOf(err) != errs.Invalid || !errors.Is(err, io.EOF) || err.Error() != "line 3: EOF" {
		t.Errorf("got %q, of kind %v", err, errs.KindOf(err))
	}
	if err := errs.Wrap(errs.Invalid, nil); err != nil {
		t.Errorf("no error became %q", err)
	}
}

func TestMissingRewordsOnlyAMissingRow(t *testing.T) {
	if err := errs.Missing(errs.ErrNotFound, "there is no run %d", 7); errs.KindOf(err) != errs.NotFound || err.Error() != "there is no run 7" {
		t.Errorf("a missing row gave %q", err)
	}
	if err := errs.Missing(io.EOF, "there is no run"); !errors.Is(err, io.EOF) {
		t.Errorf("another error became %q", err)
	}
}
