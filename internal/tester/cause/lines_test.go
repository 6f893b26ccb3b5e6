package cause

import "testing"

func TestALeadNeedsEvidence(t *testing.T) {
	const passing = 12
	for suspect, want := range map[Suspect]int{
		{Line: 1, Failing: 1}: 1, {Line: 1, Failing: 1, Passing: 1}: 0,
		{Line: 1, Failing: 3, Passing: 3}: 1, {Line: 1, Failing: 5, Passing: 4}: 0,
	} {
		if leads := (Source{}).Leads([]Suspect{suspect}, suspect.Failing, passing); len(leads) != want {
			t.Errorf("%+v gives %v", suspect, leads)
		}
	}
}
