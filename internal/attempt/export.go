package attempt

import (
	"context"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/files/table"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

// ExportColumns are the columns that [Attempts.Export] writes.
var ExportColumns = []string{"id", "created_at", "person", "problem", "name", "language", "state", "verdict", "cpu_ms", "memory_kb", "failed_test", "mistake"}

// Export writes a row for each attempt that [Attempts.List] would give, and
// finishes the table. After an error the table is incomplete.
func (as *Attempts) Export(ctx context.Context, by account.Actor, f attemptdb.Filter, w table.Writer) error {
	err := as.eachPage(ctx, by, f, func(list []attemptdb.Attempt) error {
		for _, a := range list {
			if err := writeRow(w, a); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return w.Finish()
}

func writeRow(w table.Writer, a attemptdb.Attempt) error {
	w.Number(a.ID)
	w.Time(a.Created)
	for _, text := range []string{a.Person, a.Problem, a.Name, a.Language, string(a.State), string(a.Verdict)} {
		w.Text(text)
	}
	if a.Ran() {
		w.Number(a.CPUMS)
		w.Number(a.MemoryKB)
	} else {
		w.Empty()
		w.Empty()
	}
	w.Text(a.FailedTest)
	w.Text(a.Mistake)
	return w.EndRow()
}
