package program

import (
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"
)

// BenchmarkOverhead runs a program that does nothing in three ways by turns, so
// that other load falls on each alike.
func BenchmarkOverhead(b *testing.B) {
	const runs = 50
	empty := source("empty.c", "int main() {}")
	plain := mustBuild(b, newRunner(b, Options{}, ""), empty)
	boxed := mustBuild(b, newRunner(b, Options{Sandbox: true}, ""), empty)
	dir := plain.entry.Load().path("")
	answer := write(b, filepath.Join(b.TempDir(), "answer"), "", 0o644)

	var inShell, inPlain, inSandbox time.Duration
	repeat := func(p *Program) time.Duration {
		start := time.Now()
		for range runs {
			wantOutput(b, mustRun(b, p, Request{}), "")
		}
		return time.Since(start)
	}
	for b.Loop() {
		start := time.Now()
		check(b, exec.Command("sh", "-c", `for i in $(seq $2); do "$0" <"$1" >"$1.out"; cmp "$1" "$1.out"; done`,
			filepath.Join(dir, "program"), answer, strconv.Itoa(runs)).Run())
		inShell += time.Since(start)
		inPlain += repeat(plain)
		inSandbox += repeat(boxed)
	}
	perRun := func(total time.Duration) float64 { return total.Seconds() * 1000 / float64(runs*b.N) }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(perRun(inShell), "shell-loop-ms")
	b.ReportMetric(perRun(inPlain), "plain-ms")
	b.ReportMetric(perRun(inSandbox-inPlain), "sandbox-adds-ms")
	b.ReportMetric(inPlain.Seconds()/inShell.Seconds(), "plain/shell")
}
