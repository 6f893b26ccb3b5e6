package program

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// compare times a baseline and our way by turns, plainly and in the sandbox, so that
// other load falls on each alike. Each is done once before it is timed.
func compare(b *testing.B, prepare func(b *testing.B, r *Runner) (baseline, ours func())) {
	for _, way := range []string{"plain", "sandbox"} {
		b.Run(way, func(b *testing.B) {
			baseline, ours := prepare(b, newRunner(b, Options{Sandbox: way == "sandbox"}, ""))
			baseline()
			ours()
			var inBaseline, inOurs time.Duration
			for b.Loop() {
				start := time.Now()
				baseline()
				between := time.Now()
				ours()
				inBaseline, inOurs = inBaseline+between.Sub(start), inOurs+time.Since(between)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(inBaseline.Seconds()*1000/float64(b.N), "baseline-ms")
			b.ReportMetric(inOurs.Seconds()*1000/float64(b.N), "ours-ms")
			b.ReportMetric(inBaseline.Seconds()/inOurs.Seconds(), "times-as-fast")
		})
	}
}

// shellLoop runs a command on a small test, and compares its output, as a person would.
func shellLoop(b *testing.B, runs int, command ...string) func() {
	dir := b.TempDir()
	write(b, filepath.Join(dir, "in"), sortInput, 0o644)
	write(b, filepath.Join(dir, "answer"), sortAnswer, 0o644)
	return func() {
		loop := exec.Command("sh", append([]string{"-ec", `for i in $(seq $0); do "$@" <in >out; cmp out answer; done`, strconv.Itoa(runs)}, command...)...)
		loop.Dir = dir
		check(b, loop.Run())
	}
}

const (
	sortInput, sortAnswer = "3\n2 3 1\n", "1 2 3 "

	sortPython = "input()\nfor x in sorted(map(int, input().split())): print(x, end=' ')\n"
	sortCPP    = allHeaders + `using namespace std;
int main() { int n; cin >> n; vector<int> a(n); for (int &x : a) cin >> x; sort(a.begin(), a.end()); for (int x : a) cout << x << ' '; }`
	sortGo = `package main
import ("bufio"; "fmt"; "os"; "sort")
func main() {
	in, n := bufio.NewReader(os.Stdin), 0
	fmt.Fscan(in, &n)
	a := make([]int, n)
	for i := range a { fmt.Fscan(in, &a[i]) }
	sort.Ints(a)
	for _, x := range a { fmt.Print(x, " ") }
}`
)

func runSort(b *testing.B, p *Program, runs int, quick bool) {
	for range runs {
		wantOutput(b, mustRun(b, p, Request{Stdin: strings.NewReader(sortInput), Quick: quick}), sortAnswer)
	}
}

// edited returns a text that no cache has seen.
func edited(text string) string { return fmt.Sprintf("%s\nconst e%d = 1", text, time.Now().UnixNano()) }

// BenchmarkQuickRuns has a shell loop as its baseline, over the same interpreter or executable.
func BenchmarkQuickRuns(b *testing.B) {
	const runs = 200
	for _, s := range []Source{source("a.py", sortPython), source("a.cpp", sortCPP)} {
		b.Run(s.Name, func(b *testing.B) {
			compare(b, func(b *testing.B, r *Runner) (func(), func()) {
				p := mustBuild(b, r, s).Plain()
				command := expand(p.build.run, p.build.placeholders(p.entry.Load().path(""), 0), nil)
				return shellLoop(b, runs, command...), func() { runSort(b, p, runs, true) }
			})
		})
	}
}

// BenchmarkBuildGo builds a changed source. The baseline is go build, with its cache filled.
func BenchmarkBuildGo(b *testing.B) {
	b.Setenv("GOFLAGS", "")
	compare(b, func(b *testing.B, r *Runner) (func(), func()) {
		path := filepath.Join(b.TempDir(), "a.go")
		baseline := func() {
			check(b, exec.Command("go", "build", "-o", path+".out", write(b, path, edited(sortGo), 0o644)).Run())
		}
		return baseline, func() { mustBuild(b, r, source("a.go", edited(sortGo))) }
	})
}

// BenchmarkExchanges has the same two programs over bare pipes as its baseline.
func BenchmarkExchanges(b *testing.B) {
	const asks = `#include <stdio.h>
int main() { for (int i = 0, n; i < 100000; i++) { printf("%d\n", i); fflush(stdout); if (scanf("%d", &n) != 1 || n != i) return 43; } return 42; }`
	const answers = `#include <stdio.h>
int main() { for (int n; scanf("%d", &n) == 1; fflush(stdout)) printf("%d\n", n); }`
	compare(b, func(b *testing.B, r *Runner) (func(), func()) {
		validator, program := mustBuild(b, r, source("a.c", asks)), mustBuild(b, r, source("a.c", answers))
		baseline := func() {
			one, other := exec.Command(validator.entry.Load().path("program")), exec.Command(program.entry.Load().path("program"))
			questions, ask, err := os.Pipe()
			check(b, err)
			replies, reply, err := os.Pipe()
			check(b, err)
			one.Stdin, one.Stdout, other.Stdin, other.Stdout = replies, ask, questions, reply
			check(b, one.Start())
			check(b, other.Start())
			closeAll([]*os.File{questions, ask, replies, reply})
			if check(b, other.Wait()); one.Wait() == nil || one.ProcessState.ExitCode() != 42 {
				b.Fatal(one.ProcessState)
			}
		}
		return baseline, func() {
			if got := outcome(interact(b, program, validator, 0)); got != "then exit status 0" {
				b.Fatal(got)
			}
		}
	})
}
