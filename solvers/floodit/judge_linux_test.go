package floodit

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// BenchmarkJudgeAgainstRelease judges 100,000 boards of 20 × 20, or with -short 1,000.
// It needs two cores, taskset and GNU time: a child of this process would count its
// parent's memory as its own.
func BenchmarkJudgeAgainstRelease(b *testing.B) {
	if *release == "" {
		b.Skip("needs -release")
	}
	boards, folder := puzzle.MaxCases, b.TempDir()
	if testing.Short() {
		boards = 1000
	}
	archive, input, peak := buildArchive(b), filepath.Join(folder, "boards.in"), filepath.Join(folder, "peak")
	if err := os.WriteFile(input, contestInput(boards), 0o600); err != nil {
		b.Fatal(err)
	}
	judge := func(program, cores string) *contender {
		return &contender{args: []string{"taskset", "-c", cores, program, "judge", "floodit", input}}
	}
	against := func(b *testing.B, ours, theirs *contender) {
		if race(b, ours, theirs); !bytes.Equal(ours.stdout, theirs.stdout) {
			b.Error("the outputs differ")
		}
		measured := contender{args: append([]string{"time", "-f", "%M", "-o", peak}, ours.args...)}
		measured.run(b)
		text, _ := os.ReadFile(peak) // without it there is no number
		kibibytes, err := strconv.ParseFloat(strings.TrimSpace(string(text)), 64)
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(kibibytes*1024/1e6, "peak-MB")
	}
	b.Run("one core", func(b *testing.B) { against(b, judge(archive, "0"), judge(*release, "0")) })
	b.Run("two cores against one", func(b *testing.B) { against(b, judge(archive, "0,1"), judge(archive, "0")) })
}
