package archive

import (
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

// fillRejudge leaves a rejudge waiting, and gives its problem settings.
func fillRejudge(t *testing.T, f *Archive, coach account.Actor) {
	must(f.Catalog.SetTestsOpen(t.Context(), coach, "sum", true))
	must(f.Catalog.SetEditorial(t.Context(), coach, "sum", "", "Add them."))
	must(f.Attempts.RejudgeScope(t.Context(), coach, attemptdb.Scope{Title: "Sum of Two", Problems: []string{"sum"}}))
}
