// Package heap measures memory for tests. It counts the whole process, so a test
// that uses it must not run in parallel with others.
package heap

import (
	"runtime"
	"testing"
)

// InUse returns how many bytes are reachable.
func InUse() int64 {
	// What a sync.Pool holds outlives one collection.
	runtime.GC()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// Allocated returns how many bytes f allocates in all, which bounds its peak
// whatever the collector does.
func Allocated(f func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}

// AtMost fails the test if f allocates more than limit bytes in all.
func AtMost(t *testing.T, limit int, f func()) {
	t.Helper()
	if used := Allocated(f); used > int64(limit) {
		t.Errorf("%d KiB were allocated, and the limit is %d", used>>10, limit>>10)
	}
}
