package tester

import (
	"slices"
	"testing"
)

func TestTheNotesOnAnInputAreKeptWithIt(t *testing.T) {
	e := explanation{report: Report{Notes: []string{"General."}}}
	e.note("General.")
	e.note(CutShort)
	if !slices.Equal(e.notes, []string{CutShort}) || !slices.Equal(e.report.Notes, []string{"General.", CutShort}) {
		t.Errorf("the input has %q, and the report %q", e.notes, e.report.Notes)
	}
}
