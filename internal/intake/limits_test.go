package intake_test

import (
	"bytes"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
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

func TestRefusalsAllocateLittle(t *testing.T) {
	for _, test := range []struct {
		p          puzzle.Problem
		data, want string
		limit      int
	}{
		{flood, "100001\n", "the limit of 100000 cases", mib},
		{flood, "100000\n128\n", "the input ends", mib},
		{flood, "1\n99999999999999999999\n", "the limit of 128 cells a side", mib},
		{flood, "99999x99999:0,1", "the limit of 128 cells a side", mib},
		{slither, "pzprv3/slither/99999/99999/", "the limit of 128 cells a side", mib},
		{flood, strings.Repeat("1221\n", puzzle.MaxCases+1), "the limit of 100000 cases", 40 * mib},
		{flood, string(bytes.Repeat(gzipped(make([]byte, mib)), 2000)), "the limit of 64 MiB", 8 * mib},
		{flood, string(zipped("xl/workbook.xml", "", "xl/styles.xml", strings.Repeat("<xf/>", mib))), "the limit of 4 MiB", mib},
		{flood, strings.Repeat("\x97", 22*mib), "the limit of 64 MiB", mib},
		// A few bytes of URL stand for 66 kB of board.
		{slither, strings.Repeat("slither/128/128/\n", puzzle.MaxCases), "the limit of 64 MiB", 256 * mib},
	} {
		data := []byte(test.data)
		underCap(t, test.limit, func() {
			if _, err := intake.Read(known, test.p, data, intake.Options{}); err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("%.30q gives the error %v, want %q", data, err, test.want)
			}
		})
	}
}

func TestLargestInputTakesProportionateMemory(t *testing.T) {
	board := "128\n" + strings.Repeat(strings.Repeat("12", 64)+"\n", 128)
	const count = 4000 // 63 MiB
	clean := append(fmt.Appendln(nil, count), bytes.Repeat([]byte(board), count)...)
	for _, test := range []struct {
		data  []byte
		limit int
	}{
		{clean, 64 * mib}, // the tiles, and no copy of the text
		{bytes.ReplaceAll(clean, []byte("\n"), []byte("\r\n")), 3 * 64 * mib},
	} {
		underCap(t, test.limit, func() {
			if input, err := intake.Read(known, flood, test.data, intake.Options{}); len(input.Cases) != count {
				t.Errorf("%d cases were read: %v", len(input.Cases), err)
			}
		})
	}
	if _, err := intake.Read(known, flood, make([]byte, puzzle.MaxBytes+1), intake.Options{}); !errors.Is(err, intake.ErrTooLarge) {
		t.Errorf("one byte too many gives %v", err)
	}
}

func TestArchiveLimits(t *testing.T) {
	const tooLarge = " skipped: the input is past the limit of 64 MiB"
	half := strings.Repeat("1", 33*mib)
	files := []string{"a.in", half, "b.in", half, "c.in", "C"}
	for _, data := range [][]byte{zipped(files...), gzipped(tarred(files...))} {
		underCap(t, 35*mib, func() { checkFiles(t, unpack("x", data), "a.in: 111", "b.in"+tooLarge, "c.in: C") })
	}

	files = slices.Repeat([]string{"a.in", ""}, intake.MaxEntries+1)
	for _, data := range [][]byte{zipped(files...), tarred(files...)} {
		got := slices.Collect(unpack("x", data))
		if len(got) != 1 || !got[0].TooLarge || !strings.Contains(got[0].Skipped, "the limit of 10000 entries") {
			t.Errorf("too many entries give %d files, the first %+v", len(got), got[0])
		}
	}
	if got := slices.Collect(unpack("x", zipped(files[2:]...))); len(got) != intake.MaxEntries {
		t.Errorf("an archive at the limit gives %d files", len(got))
	}
}

// BenchmarkRead reads 1, 10 and 100 times the largest contest file. Reading is
// linear if MB/s stays level.
func BenchmarkRead(b *testing.B) {
	for _, p := range known {
		d := p.Describe()
		largest := must(puzzle.Generate(p, puzzle.Recipe{Width: 20, Height: 20}))
		for _, form := range []string{"clean", "csv"} {
			for _, times := range []int{1, 10, 100} {
				text := string(puzzle.Input(slices.Repeat(largest, times)...))
				if count, rest, _ := strings.Cut(text, "\n"); form == "csv" {
					text = "\uFEFF" + count + ",,\r\n" + table("", ",", "\r")(rest)
				}
				data := []byte(text)
				b.Run(fmt.Sprintf("%s/%s/%dx", d.Slug, form, times), func(b *testing.B) {
					b.SetBytes(int64(len(data)))
					b.ReportAllocs()
					for b.Loop() {
						must(intake.Read(known, p, data, intake.Options{}))
					}
				})
			}
		}
	}
}
