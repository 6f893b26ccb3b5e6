package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// BenchmarkEditCPP changes a source and runs `archive test` on 50 small tests, by turns
// with g++ -O2 and a shell loop. The first turn, which precompiles the header, is not timed.
func BenchmarkEditCPP(b *testing.B) {
	const source = `#include <bits/stdc++.h>
using namespace std;
int main() { int n; cin >> n; vector<int> a(n); for (int &x : a) cin >> x; sort(a.begin(), a.end()); for (int x : a) cout << x << '\n'; }
// `
	const byHand = `g++ -O2 a.cpp && for i in *.in; do ./a.out <$i >given && cmp given ${i%in}ans || exit 1; done`
	for name, ours := range map[string]string{"plain": "archive test a.cpp --tests .", "sandbox": "archive test a.cpp --tests . --sandbox"} {
		b.Run(name, func(b *testing.B) {
			folder, cache := newRig(b, "g++").dir, b.TempDir()
			write := func(name, text string) { must(0, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600)) }
			for i := range 50 {
				write(fmt.Sprint(i, ".in"), "3\n2 3 1\n")
				write(fmt.Sprint(i, ".ans"), "1\n2\n3\n")
			}
			editAndRun := func(command string) time.Duration {
				start := time.Now()
				write("a.cpp", source+start.String())
				cmd := exec.Command("sh", "-c", command)
				cmd.Dir, cmd.Env = folder, append(os.Environ(), "ARCHIVE_CACHE="+cache)
				if said, err := cmd.CombinedOutput(); err != nil {
					b.Fatalf("%v: %s", err, said)
				}
				_ = os.Remove(filepath.Join(folder, "a.out")) // if there is one
				return time.Since(start)
			}
			editAndRun(ours)
			var inOurs, inBaseline time.Duration
			for b.Loop() {
				inOurs, inBaseline = inOurs+editAndRun(ours), inBaseline+editAndRun(byHand)
			}
			b.ReportMetric(float64(inOurs.Milliseconds())/float64(b.N), "ours-ms")
			b.ReportMetric(inBaseline.Seconds()/inOurs.Seconds(), "times-as-fast")
		})
	}
}
