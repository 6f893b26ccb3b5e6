package web_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/attempt/attempttest"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

// BenchmarkScoreboard opens, as a contestant, a frozen contest of 300 teams by 13 problems
// with 11,700 attempts, while ten more are sent and judged each second. Their programs are not run.
func BenchmarkScoreboard(b *testing.B) {
	class := newLargeClass(b, 1, 13)
	start := time.Now().Add(-290 * time.Minute).UnixMicro()
	_, err := class.db.Exec(`
		UPDATE assignments SET ranking = 'icpc', penalty_minutes = 20, freeze = 3600000000, opens_at = ?1, due_at = ?1 + 299 * 60000000;
		UPDATE assignment_problems SET problem = 'floodit' WHERE problem = 'p1';
		UPDATE attempts SET problem = iif(problem = 'p1', 'floodit', problem),
			created_at = ?1 + ((created_at - 1) * 96 + (owner_id * 7 + length(problem) * 31) % 96) * 60000000`, start)
	if err != nil {
		b.Fatal(err)
	}
	student := account.Actor{ID: 2, Name: "Student 1"}
	token, err := class.archive.Accounts.NewToken(b.Context(), student, "", 1)
	if err != nil {
		b.Fatal(err)
	}
	attempttest.Start(b, class.archive.Attempts, attempttest.Work)
	var sender sync.WaitGroup
	b.Cleanup(sender.Wait)
	sender.Go(func() {
		upload := attemptdb.Upload{Problem: "floodit", Name: "main.cpp", Source: attempttest.Source(attempttest.Report(tester.Accepted))}
		for n := int64(0); b.Context().Err() == nil; n++ {
			if _, _, err := class.archive.Attempts.Send(b.Context(), account.Actor{ID: 2 + n%300}, upload); err != nil && b.Context().Err() == nil {
				b.Error(err)
			}
			time.Sleep(100 * time.Millisecond)
		}
	})

	for name, page := range map[string]string{"live": "/contests/1?minute=", "replay": "/contests/1/replay?minute="} {
		b.Run(name, func(b *testing.B) {
			var took []time.Duration
			for b.Loop() {
				began := time.Now()
				class.open(b, fmt.Sprint(page, len(took)*37%300), token)
				took = append(took, time.Since(began))
			}
			slices.Sort(took)
			b.ReportMetric(took[len(took)*95/100].Seconds()*1000, "p95-ms")
		})
	}
}
