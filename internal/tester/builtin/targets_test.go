package builtin

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/tester"
)

// BenchmarkWrongPrograms fails if a wrong program is accepted, or is told that it has a
// known mistake, which none has. The time is that of `archive test` with all builds
// cached; the first time adds those for the sanitizers and coverage. Give -benchtime 1x, and -v to
// read the explanations.
func BenchmarkWrongPrograms(b *testing.B) {
	runner := newRunner(b)
	for _, s := range samples(b) {
		if s.right {
			continue
		}
		b.Run(s.name, func(b *testing.B) {
			test, start := s.tester(b, runner), time.Now()
			if _, err := test.Program.WithSanitizers(b.Context()); err != nil {
				b.Fatal(err)
			}
			if _, err := test.Program.WithCoverage(b.Context()); err != nil {
				b.Fatal(err)
			}
			otherBuilds := time.Since(start)
			var report tester.Report
			var verdict time.Duration
			for b.Loop() {
				test, start := s.tester(b, runner), time.Now()
				test.OnResult = func(tester.Result) { verdict = time.Since(start) }
				report = judgeAndExplain(b, test)
			}
			b.ReportMetric(float64(verdict.Milliseconds()), "verdict-ms")
			if report.Smallest == nil || len(report.Mistakes) > 0 {
				b.Fatalf("got:\n%s", report.Text())
			}
			b.ReportMetric(float64(otherBuilds.Milliseconds()), "other-builds-ms")
			b.ReportMetric(float64(report.Smallest.InputBytes), "input-bytes")
			if testing.Verbose() {
				b.Logf("%s%s", report.Summary(), report.Explanation())
			}
		})
	}
}

// BenchmarkRightProgramsUnderLoad fails if a right program is accused while two
// goroutines for each core spin. There are eight programs, so -benchtime 13x makes
// 104 runs of a suite.
func BenchmarkRightProgramsUnderLoad(b *testing.B) {
	cores := runtime.GOMAXPROCS(0)
	runtime.GOMAXPROCS(4 * cores)
	defer runtime.GOMAXPROCS(cores)
	var load sync.WaitGroup
	var done atomic.Bool
	for range 2 * cores {
		load.Go(func() {
			for !done.Load() { //nolint:revive // spinning is the point
			}
		})
	}
	defer load.Wait()
	defer done.Store(true)

	runner := newRunner(b)
	for _, s := range samples(b) {
		if !s.right {
			continue
		}
		b.Run(s.name, func(b *testing.B) {
			test, slowest := s.tester(b, runner), int64(0)
			test.Jobs, test.OnResult = cores, func(r tester.Result) { slowest = max(slowest, r.CPUMS) }
			for b.Loop() {
				if report := judgeAndExplain(b, test); report.Verdict != tester.Accepted {
					b.Fatalf("got:\n%s", report.Text())
				}
			}
			b.ReportMetric(float64(slowest), "slowest-test-cpu-ms")
		})
	}
}

// BenchmarkAgainstShellLoop takes turns between `archive test --jobs 1` on a right C++
// program with a cached build, and a shell loop over the same tests with cmp.
func BenchmarkAgainstShellLoop(b *testing.B) {
	for _, tool := range []string{"g++", "sh", "cmp"} {
		if _, err := exec.LookPath(tool); err != nil {
			b.Skip(err)
		}
	}
	b.Setenv("ARCHIVE_CACHE", b.TempDir())
	archive := filepath.Join(b.TempDir(), "archive")
	timed(b, "../../../cmd/archive", "go", "build", "-o", archive, ".")

	for _, s := range samples(b) {
		if !s.right || !strings.HasSuffix(s.name, ".cpp") {
			continue
		}
		b.Run(s.name, func(b *testing.B) {
			folder := b.TempDir()
			files := map[string][]byte{"mine.cpp": s.source.Files[0].Data}
			for i, test := range New(s.problem).Tests() {
				data, _ := test.Load(b.Context())
				files[fmt.Sprint(i, ".in")], files[fmt.Sprint(i, ".ans")] = data.Input, data.Answer
			}
			for name, data := range files {
				if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
					b.Fatal(err)
				}
			}
			command := []string{archive, "test", s.problem.Describe().Slug, "mine.cpp", "--jobs", "1"}
			timed(b, folder, command...)
			timed(b, folder, "g++", "-O2", "-o", "mine", "mine.cpp")

			var ours, loop time.Duration
			for b.Loop() {
				ours += timed(b, folder, command...)
				loop += timed(b, folder, "sh", "-ec", `for f in *.in; do ./mine <$f >out; cmp out ${f%.in}.ans; done`)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ours.Seconds()*1000/float64(b.N), "test-ms")
			b.ReportMetric(loop.Seconds()*1000/float64(b.N), "loop-ms")
			b.ReportMetric(float64(ours)/float64(loop), "ratio")
		})
	}
}

func timed(b *testing.B, folder string, command ...string) time.Duration {
	b.Helper()
	cmd, start := exec.CommandContext(b.Context(), command[0], command[1:]...), time.Now()
	cmd.Dir = folder
	if printed, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%s: %v\n%s", command, err, printed)
	}
	return time.Since(start)
}
