package floodit

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// The benchmarks here time whole processes in turn, and report their ratio. For
// one core, run them under "taskset -c 0".
var (
	optimalPeer = flag.String("optimal-peer", "", "the `command` of an optimal solver; FILE stands for its boards, one a line")
	release     = flag.String("release", "", "the `command` of an earlier release's archive")
	centreSet   = flag.String("centre-boards", "", "the `file` of the code-golf boards, \"floodtest 1000.txt\"")
	thesisSet   = flag.String("thesis-boards", "", "the `folder` 99problems of manteuffel723/flood-it-boards")
	centreCount = flag.Int("centre-count", 1000, "the `number` of code-golf boards to race on")
)

// A contender is a command, with the time that it has taken in all.
type contender struct {
	args   []string
	stdin  []byte
	stdout []byte
	took   time.Duration
}

func (c *contender) run(b *testing.B) {
	cmd := exec.CommandContext(b.Context(), c.args[0], c.args[1:]...)
	cmd.Stdin = bytes.NewReader(c.stdin)
	start := time.Now()
	stdout, err := cmd.Output()
	if err != nil {
		b.Fatal(c.args, err)
	}
	c.stdout, c.took = stdout, c.took+time.Since(start)
}

// race runs both contenders, and reports how many times as fast the first is.
func race(b *testing.B, ours, theirs *contender) {
	for b.Loop() {
		ours.run(b)
		theirs.run(b)
	}
	b.ReportMetric(float64(ours.took)/float64(b.N), "ns/op")
	b.ReportMetric(float64(theirs.took)/float64(b.N), "other-ns/op")
	b.ReportMetric(float64(theirs.took)/float64(ours.took), "times-as-fast")
}

func buildArchive(b *testing.B) string {
	path := filepath.Join(b.TempDir(), "archive.exe")
	if out, err := exec.CommandContext(b.Context(), "go", "build", "-o", path, "../../cmd/archive").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return path
}

func (set publicSet) text() []byte { return append(bytes.Join(set.lines, []byte("\n")), '\n') }

func (set publicSet) solver(archive string, jobs int) *contender {
	return &contender{args: []string{archive, "solve", "floodit", "--jobs", fmt.Sprint(jobs)}, stdin: set.text()}
}

// peer returns the optimal peer, with the set's boards in a file.
func (set publicSet) peer(b *testing.B) *contender {
	file := filepath.Join(b.TempDir(), "boards.txt")
	if err := os.WriteFile(file, set.text(), 0o600); err != nil {
		b.Fatal(err)
	}
	peer := &contender{args: strings.Fields(*optimalPeer)}
	for i, arg := range peer.args {
		peer.args[i] = strings.ReplaceAll(arg, "FILE", file)
	}
	return peer
}

// surplus returns the percentage by which a solver's games, one a line, are
// longer than the best.
func (set publicSet) surplus(solver *contender) float64 {
	best := 0
	for _, moves := range set.best {
		best += moves
	}
	return 100 * float64(len(solver.stdout)-len(set.best)-best) / float64(best)
}

func BenchmarkOptimalAgainstPeer(b *testing.B) {
	if *optimalPeer == "" {
		b.Skip("needs -optimal-peer")
	}
	archive := buildArchive(b)
	for _, work := range []struct {
		set    string
		boards int
	}{{"pc19", 1000}, {"b18c6", 100}} {
		b.Run(work.set, func(b *testing.B) {
			set := loadSet(b, work.set, work.boards)
			ours := set.solver(archive, 1)
			if race(b, ours, set.peer(b)); set.surplus(ours) != 0 {
				b.Error("the games are not the shortest")
			}
		})
	}
}

func BenchmarkTwoJobsAgainstOne(b *testing.B) {
	set, archive := loadSet(b, "b18c6", 1000), buildArchive(b)
	two, one := set.solver(archive, 2), set.solver(archive, 1)
	if race(b, two, one); !bytes.Equal(two.stdout, one.stdout) {
		b.Error("the games differ")
	}
}
