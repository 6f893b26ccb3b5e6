package submission_test

import (
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/archive/archivetest"
	"github.com/contestarchive/contest-archive/internal/submission"
)

// BenchmarkSubmitNewBoards is the server's work on an upload without HTTP, for
// profiling. The figures come from internal/testing/load.
func BenchmarkSubmitNewBoards(b *testing.B) {
	a := archivetest.New(b)
	var count atomic.Int64
	b.SetParallelism(16)
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			n := int(count.Add(1))
			u := submission.Upload{Problem: "floodit", Name: fmt.Sprintf("try-%d.in", n), Input: archivetest.ManyBoards(n, 4)}
			if _, err := a.Submissions.Submit(b.Context(), account.Keeper, u); err != nil {
				b.Error(err)
			}
		}
	})
}
