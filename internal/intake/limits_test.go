package intake_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/intake/unpack"
	"github.com/contestarchive/contest-archive/internal/testing/heap"
	"github.com/contestarchive/contest-archive/internal/testing/pack"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

const mib = 1 << 20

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
		{flood, string(bytes.Repeat(pack.Gzip(make([]byte, mib)), 2000)), "the limit of 64 MiB", 8 * mib},
		{flood, string(pack.Zip("xl/workbook.xml", "", "xl/styles.xml", strings.Repeat("<xf/>", mib))), "the limit of 4 MiB", mib},
		{flood, strings.Repeat("\x97", 22*mib), "the limit of 64 MiB", mib},
		// A few bytes of URL stand for 66 kB of board.
		{slither, strings.Repeat("slither/128/128/\n", puzzle.MaxCases), "the limit of 64 MiB", 256 * mib},
	} {
		data := []byte(test.data)
		heap.AtMost(t, test.limit, func() {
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
		heap.AtMost(t, test.limit, func() {
			if input, err := intake.Read(known, flood, test.data, intake.Options{}); len(input.Cases) != count {
				t.Errorf("%d cases were read: %v", len(input.Cases), err)
			}
		})
	}
	if _, err := intake.Read(known, flood, make([]byte, puzzle.MaxBytes+1), intake.Options{}); !errors.Is(err, unpack.ErrTooLarge) {
		t.Errorf("one byte too many gives %v", err)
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
