//go:build unix

package packaged

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/problem/load"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
)

// BenchmarkHuntAgainstAShellLoop compares the inputs per second of a hunt, with one job,
// and of the loop that people write: generate, run both programs, compare. All three programs are
// in one language. The hunt uses the loop's generator, or else the rules that it learns.
func BenchmarkHuntAgainstAShellLoop(b *testing.B) {
	const inputs = 300
	const loop = `for i in $(seq $0); do $1 $i >in; $2 <in >a; $2 <in >b; cmp -s a b || exit 1; done`
	for _, c := range []struct{ ending, generator, solution, build, runGenerator, runSolution string }{
		{"py", "import sys\nprint(2)\nprint(sys.argv[1], 7)\n", "input()\nprint(max(map(int, input().split())))\n",
			"true", "$PYTHON gen.py", "$PYTHON reference.py"},
		{"cpp", "#include <iostream>\nint main(int, char **v) { std::cout << \"2\\n\" << v[1] << \" 7\\n\"; }\n",
			"#include <iostream>\nint main() { long n, a, b; std::cin >> n >> a >> b; std::cout << std::max(a, b) << '\\n'; }\n",
			"g++ -O2 -o g gen.cpp && g++ -O2 -o r reference.cpp", "./g", "./r"},
	} {
		measure := func(b *testing.B, withGenerator bool) {
			dir := b.TempDir()
			for name, text := range map[string]string{"gen." + c.ending: c.generator, "reference." + c.ending: c.solution, "1.in": "2\n1 2\n", "1.out": "2\n"} {
				must(0, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
			}
			problemDir := b.TempDir()
			if must(0, os.CopyFS(problemDir, os.DirFS(dir))); !withGenerator {
				must(0, os.Remove(filepath.Join(problemDir, "gen."+c.ending)))
			}
			pkg, files, closer, err := load.Load(b.Context(), problemDir, load.Options{})
			must(0, err)
			defer closer.Close()
			p := must(Open(b.Context(), pkg, files, must(program.New(b.Context(), program.Options{}))))
			t := tester.Tester{Problem: p, Program: must(p.Build(b.Context(), must(program.ReadSource(filepath.Join(dir, "reference."+c.ending)))))}
			// The interpreter itself, and not a version manager's script in front of it.
			python := string(must(exec.Command("python3", "-c", "import sys; print(sys.executable, end='')").Output()))
			shell := func(args ...string) {
				cmd := exec.Command("bash", append([]string{"-c"}, args...)...)
				cmd.Dir = dir
				must(0, cmd.Run())
			}
			hunt := func(n int) {
				report, _, err := t.Hunt(b.Context(), tester.Hunt{Inputs: n})
				if err != nil || len(report.Tests) != n {
					b.Fatalf("%v after %d inputs", err, len(report.Tests))
				}
			}
			shell(c.build)
			hunt(1) // builds
			expand := func(command string) string { return os.Expand(command, func(string) string { return python }) }
			var ours, theirs time.Duration
			for b.Loop() {
				start := time.Now()
				hunt(inputs)
				ours, start = ours+time.Since(start), time.Now()
				shell(loop, strconv.Itoa(inputs), expand(c.runGenerator), expand(c.runSolution))
				theirs += time.Since(start)
			}
			b.ReportMetric(float64(b.N*inputs)/ours.Seconds(), "inputs/s")
			b.ReportMetric(theirs.Seconds()/ours.Seconds(), "×loop")
		}
		b.Run(c.ending+"/rules", func(b *testing.B) { measure(b, false) })
		b.Run(c.ending+"/generator", func(b *testing.B) { measure(b, true) })
	}
}
