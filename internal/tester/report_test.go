package tester

import (
	"slices"
	"testing"
)

func TestNotesOnASecretInputAreHiddenWithIt(t *testing.T) {
	for secret, want := range map[bool][]string{true: {"General."}, false: {"General.", CutShort}} {
		e := explanation{report: Report{Notes: []string{"General."}}}
		e.note("General.")
		e.note(CutShort)
		e.report.Smallest = &Failure{Secret: secret, Notes: e.notes}
		if got := e.report.WithoutSecrets().Notes; !slices.Equal(got, want) {
			t.Errorf("secret %v: got %q, want %q", secret, got, want)
		}
	}
}
