package unpack_test

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/unpack"
)

const mib = 1 << 20

// underCap fails if f allocates more than so many bytes in all, which bounds
// its peak whatever the collector does.
func underCap(t *testing.T, limit int, f func()) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > uint64(limit) {
		t.Errorf("%.1f MiB were allocated, and the cap is %.1f", float64(used)/mib, float64(limit)/mib)
	}
}

func TestArchiveLimits(t *testing.T) {
	const tooLarge = " skipped: the input is past the limit of 64 MiB"
	half := strings.Repeat("1", 33*mib)
	files := []string{"a.in", half, "b.in", half, "c.in", "C"}
	for _, data := range [][]byte{zipped(files...), gzipped(tarred(files...))} {
		underCap(t, 35*mib, func() { checkFiles(t, open("x", data), "a.in: 111", "b.in"+tooLarge, "c.in: C") })
	}

	files = slices.Repeat([]string{"a.in", ""}, unpack.MaxEntries+1)
	for _, data := range [][]byte{zipped(files...), tarred(files...)} {
		got := slices.Collect(open("x", data))
		if len(got) != 1 || !got[0].TooLarge || !strings.Contains(got[0].Skipped, "the limit of 10000 entries") {
			t.Errorf("too many entries give %d files, the first %+v", len(got), got[0])
		}
	}
	if got := slices.Collect(open("x", zipped(files[2:]...))); len(got) != unpack.MaxEntries {
		t.Errorf("an archive at the limit gives %d files", len(got))
	}
}
