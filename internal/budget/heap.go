package budget

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// heapLimit has room for a full budget and for the server itself.
const heapLimit = smallPool + Large + longPool + 32<<20

// LimitHeap keeps garbage from doubling what the budget allows, until ctx ends.
// It does nothing if GOMEMLIMIT is set.
//
// Searches have memory of their own, and one upload may be larger than its pool.
// Under a fixed limit the collector would then never rest, so the limit rises
// with the memory that is really in use.
func LimitHeap(ctx context.Context) {
	if os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(heapLimit))
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for tick := time.Tick(time.Second); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
			metrics.Read(live)
			debug.SetMemoryLimit(limitFor(int64(live[0].Value.Uint64())))
		}
	}
}

func limitFor(live int64) int64 { return max(heapLimit, live+live/4) }
