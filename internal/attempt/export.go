package attempt

import (
	"context"
	"fmt"
	"strings"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/files/table"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

// ExportColumns are the columns that [Attempts.Export] writes.
var ExportColumns = []string{"id", "created_at", "person", "problem", "name", "language", "state", "verdict", "cpu_ms", "memory_kb", "failed_test", "mistake",
	"points", "max_points", "group_points", "outdated", "rejudge_failed", "identical_to"}

// Export writes a row for each attempt that [Attempts.List] would give, and
// finishes the table. After an error the table is incomplete.
func (as *Attempts) Export(ctx context.Context, by account.Actor, f attemptdb.Filter, w table.Writer) error {
	err := as.eachPage(ctx, by, f, func(list []attemptdb.Attempt) error {
		for _, a := range list {
			groups, err := as.groupPoints(ctx, by, a)
			if err == nil {
				err = writeRow(w, a, groups)
			}
			if err != nil {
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

// groupPoints returns a text such as "secret/small=30" for each group that has points.
func (as *Attempts) groupPoints(ctx context.Context, by account.Actor, a attemptdb.Attempt) (texts []string, err error) {
	if a.Points == nil {
		return nil, nil
	}
	d, err := as.show(ctx, by, a.ID, true)
	for _, group := range d.Report.Groups {
		if group.Points != nil {
			texts = append(texts, fmt.Sprintf("%s=%g", group.Name, *group.Points))
		}
	}
	return texts, err
}

func writeRow(w table.Writer, a attemptdb.Attempt, groupPoints []string) error {
	w.Number(a.ID)
	w.Time(a.Created)
	for _, text := range []string{a.Person, a.Problem, a.Name, a.Language, string(a.State), string(a.Verdict)} {
		w.Text(text)
	}
	if a.Measured() {
		w.Number(a.CPUMS)
		w.Number(a.MemoryKB)
	} else {
		w.Empty()
		w.Empty()
	}
	w.Text(a.FailedTest)
	w.Text(a.Mistake)
	for _, points := range []*float64{a.Points, a.MaxPoints} {
		if points == nil {
			w.Empty()
		} else {
			w.Decimal(*points)
		}
	}
	w.Text(strings.Join(groupPoints, "; "))
	w.Bool(a.Outdated)
	w.Bool(a.RejudgeFailed)
	if a.IdenticalTo == 0 {
		w.Empty()
	} else {
		w.Number(a.IdenticalTo)
	}
	return w.EndRow()
}
