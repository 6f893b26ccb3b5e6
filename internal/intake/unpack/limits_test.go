package unpack_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/intake/unpack"
	"github.com/contestarchive/contest-archive/internal/testing/heap"
	"github.com/contestarchive/contest-archive/internal/testing/pack"
)

const mib = 1 << 20

func TestArchiveLimits(t *testing.T) {
	const tooLarge = " skipped: the input is past the limit of 64 MiB"
	half := strings.Repeat("1", 33*mib)
	files := []string{"a.in", half, "b.in", half, "c.in", "C"}
	for _, data := range [][]byte{pack.Zip(files...), pack.Gzip(pack.Tar(files...))} {
		heap.AtMost(t, 35*mib, func() { checkFiles(t, open("x", data), "a.in: 111", "b.in"+tooLarge, "c.in: C") })
	}

	files = slices.Repeat([]string{"a.in", ""}, unpack.MaxEntries+1)
	for _, data := range [][]byte{pack.Zip(files...), pack.Tar(files...)} {
		got := slices.Collect(open("x", data))
		if len(got) != 1 || !got[0].TooLarge || !strings.Contains(got[0].Skipped, "the limit of 10000 entries") {
			t.Errorf("too many entries give %d files, the first %+v", len(got), got[0])
		}
	}
	if got := slices.Collect(open("x", pack.Zip(files[2:]...))); len(got) != unpack.MaxEntries {
		t.Errorf("an archive at the limit gives %d files", len(got))
	}
}
