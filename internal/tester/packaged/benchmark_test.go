//go:build unix

package packaged

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/problem/load"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
)

var (
	packagesFlag = flag.String("packages", "", "a `list` of folders of problem packages, separated as in PATH")
	sandboxFlag  = flag.Bool("sandbox", false, "run the programs of the packages in the sandbox")
	wrongFlag    = flag.String("wrong", "", "a `folder` of more wrong programs, as SLUG/NAME.cpp")
	timeFlag     = flag.Duration("shrink-time", 30*time.Second, "the most `time` for shrinking one failure")
	limitsFlag   = flag.Bool("limits", true, "shrink failures by the limit on time or memory too")
	showFlag     = flag.Bool("show", false, "print each shrunk input")
)

// eachPackage runs a sub-benchmark, named by its slug, for each package.
func eachPackage(b *testing.B, run func(*testing.B, *Problem)) {
	if *packagesFlag == "" {
		b.Skip("name a folder of problem packages with -packages")
	}
	runner := must(program.New(b.Context(), program.Options{Sandbox: *sandboxFlag}))
	for _, root := range filepath.SplitList(*packagesFlag) {
		source := must(load.Open(root))
		for _, folder := range source.Folders {
			b.Run(folder.Slug, func(b *testing.B) {
				pkg, files, err := source.Read(b.Context(), folder, load.Options{})
				if err != nil {
					fmt.Printf("\n  %s is refused: %v\n", folder.Slug, err)
					b.SkipNow()
				}
				p := must(Open(b.Context(), pkg, files, runner))
				if err := p.SettleTimeLimit(b.Context(), runtime.GOMAXPROCS(0), func() {}); err != nil {
					b.Fatal(err)
				}
				run(b, p)
			})
		}
		source.Close()
	}
}

// BenchmarkVerdicts counts the jury's programs that get their folder's verdict,
// and prints the exceptions. Run it with -benchtime 1x.
func BenchmarkVerdicts(b *testing.B) {
	ran, agree := 0, 0
	eachPackage(b, func(b *testing.B, p *Problem) {
		audit := must(p.Audit(b.Context(), tester.Tester{Jobs: runtime.GOMAXPROCS(0)}, nil))
		for _, row := range audit.Programs {
			if row.NotRun == "" {
				ran++
			}
			if row.NotRun == "" && row.Disagreement == "" {
				agree++
			} else {
				fmt.Printf("\n  %s/%s: %s\n", p.pkg.Slug, row.Name, cmp.Or(row.Disagreement, row.NotRun))
			}
		}
	})
	fmt.Printf("%d of the %d jury programs that run here agree with their folder\n", agree, ran)
}

// The shrinking target: from a test of over startBytes, to goalBytes.
const (
	startBytes = 2 << 10
	goalBytes  = 200
)

// An outcome is the shrinking of one wrong program's failure.
type outcome struct {
	verdict   tester.Verdict
	bytes     int
	took, cpu time.Duration
	unchecked bool
	peerBytes int // 0 if the peer did not run
}

// BenchmarkShrink shrinks each wrong program's smallest failing test of over
// 2 KiB, and with -peer has another reducer do the same. The time includes
// learning the shape and trying the jury's programs, but not compiling them.
// Run it with -benchtime 1x.
func BenchmarkShrink(b *testing.B) {
	var all []outcome
	eachPackage(b, func(b *testing.B, p *Problem) {
		for name, wrong := range wrongPrograms(b, p) {
			// A new Problem knows nothing yet, like that of a new `archive test`.
			t := tester.Tester{Problem: must(Open(b.Context(), p.pkg, p.files, p.runner)), Program: wrong}
			failure, ok := largeFailure(b.Context(), p, t)
			if !ok || usedTooMuch(failure) && !*limitsFlag {
				continue
			}
			o := shrinkAndVerify(b, p, t, failure)
			line := fmt.Sprintf("  %-52s %-14s %8d -> %7d bytes %5.1f s (%.1f s CPU)",
				p.pkg.Slug+"/"+name, o.verdict, len(failure.Input), o.bytes, o.took.Seconds(), o.cpu.Seconds())
			if *peerFlag != "" && len(all)%*peerEveryFlag == 0 {
				o.peerBytes = runPeer(b, p, t, failure, 10*o.took)
				line += fmt.Sprintf("  peer: %d", o.peerBytes)
			}
			if o.unchecked {
				line += "  unchecked"
			}
			fmt.Println(line)
			all = append(all, o)
		}
	})
	summarise("all failures", all)
	summarise("wrong answers and crashes", slices.DeleteFunc(slices.Clone(all), func(o outcome) bool {
		return o.verdict == tester.TimeLimit || o.verdict == tester.MemoryLimit
	}))
	summarise("compared with the peer", slices.DeleteFunc(all, func(o outcome) bool { return o.peerBytes == 0 }))
}

// wrongPrograms yields the jury's programs that are not accepted, and those of -wrong.
func wrongPrograms(b *testing.B, p *Problem) func(func(string, *program.Program) bool) {
	return func(yield func(string, *program.Program) bool) {
		if len(p.bySize) == 0 || p.bySize[len(p.bySize)-1].Input.Size <= startBytes {
			return
		}
		for _, member := range p.jury {
			if member.Accepted() {
				continue
			}
			if built := must(member.build(b.Context())); built.Program != nil && !yield(member.name, built.Program) {
				return
			}
		}
		if *wrongFlag == "" {
			return
		}
		for _, file := range must(filepath.Glob(filepath.Join(*wrongFlag, p.pkg.Slug, "*"))) {
			if !yield("added/"+filepath.Base(file), must(p.Build(b.Context(), must(program.ReadSource(file))))) {
				return
			}
		}
	}
}

func largeFailure(ctx context.Context, p *Problem, t tester.Tester) (tester.Trial, bool) {
	for _, test := range p.bySize {
		if test.Input.Size > startBytes {
			if trial := must(t.Try(ctx, p.testOf(test))); trial.Verdict != tester.Accepted && trial.Verdict != tester.JudgeError {
				return trial, true
			}
		}
	}
	return tester.Trial{}, false
}

// shrinkAndVerify fails the benchmark if the result is illegal or does not fail.
func shrinkAndVerify(b *testing.B, p *Problem, t tester.Tester, failure tester.Trial) outcome {
	prepared, err := p.Prepare(b.Context(), tester.Scope{Failure: &failure.Test, Jobs: runtime.GOMAXPROCS(0)})
	if err != nil {
		fmt.Printf("    %v\n", err)
		return outcome{verdict: failure.Verdict, bytes: len(failure.Input)}
	}
	ctx, cancel := context.WithTimeout(b.Context(), *timeFlag)
	defer cancel()
	start, cpu := time.Now(), processorTime()
	small, err := prepared.(*maker).Shrink(ctx, failure, t.Try, runtime.GOMAXPROCS(0))
	o := outcome{verdict: failure.Verdict, bytes: len(small.Input), took: time.Since(start), cpu: processorTime() - cpu, unchecked: small.Test.Unchecked}
	if *showFlag {
		fmt.Printf("    %.300q %v\n", small.Input, err)
	}
	if o.bytes == len(failure.Input) {
		return o
	}
	if complaint := must(must(p.allLegality.get(b.Context(), p.findLegality)).complaint(b.Context(), small.Input)); complaint != "" {
		b.Errorf("%.300q is illegal: %s", small.Input, complaint)
	}
	if again := must(t.Try(b.Context(), small.Test)); again.Verdict != failure.Verdict {
		b.Errorf("%.300q now gets %s, not %s", small.Input, again.Verdict, failure.Verdict)
	}
	return o
}

// processorTime returns the time used so far, by us and by the programs that we ran.
func processorTime() (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		must(0, syscall.Getrusage(who, &usage))
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}

func summarise(title string, all []outcome) {
	if len(all) == 0 {
		return
	}
	median := func(of func(outcome) int) int {
		values := make([]int, len(all))
		for i, o := range all {
			values[i] = of(o)
		}
		slices.Sort(values)
		return values[len(values)/2]
	}
	small, unchecked := 0, 0
	for _, o := range all {
		if o.bytes <= goalBytes {
			small++
		}
		if o.unchecked {
			unchecked++
		}
	}
	fmt.Printf("%s: %d of %d reach %d bytes; %d unchecked; median %d bytes in %d ms", title, small, len(all), goalBytes, unchecked,
		median(func(o outcome) int { return o.bytes }), median(func(o outcome) int { return int(o.took.Milliseconds()) }))
	if !slices.ContainsFunc(all, func(o outcome) bool { return o.peerBytes == 0 }) {
		fmt.Printf("; the peer's median %d bytes", median(func(o outcome) int { return o.peerBytes }))
	}
	fmt.Println()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
