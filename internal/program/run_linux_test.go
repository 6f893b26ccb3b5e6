package program

import (
	"bytes"
	"os/exec"
	"runtime"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/text/wording"
)

func TestPeakMemoryIsTheProgramsOwn(t *testing.T) {
	ours := bytes.Repeat([]byte{1}, 64<<20)
	bothWays(t, func(t *testing.T, r *Runner) {
		p := buildTestdata(t, r, "behave.c")
		for _, mb := range []int64{0, 20} {
			peak := mustRun(t, p, Request{Args: []string{"touch", strconv.FormatInt(mb, 10)}}).PeakMemory
			if peak <= mb<<20 || peak > (mb+6)<<20 {
				t.Errorf("a program that used %d MiB had a peak of %s", mb, wording.Size(peak))
			}
		}
	})
	runtime.KeepAlive(ours)
}

func TestAnArrayLargerThanTheMachineIsAMemoryLimit(t *testing.T) {
	bothWays(t, func(t *testing.T, r *Runner) {
		p := mustBuild(t, r, source("a.c", "volatile char a[1L << 43]; int main() { for (long i = 0; i < 1 << 26; i += 4096) a[i] = 1; }"))
		wantStatus(t, mustRun(t, p, Request{Limits: Limits{Memory: 32 << 20}}), MemoryLimit)
	})
}

func TestTheKernelBoundsARunThatWeCannotWatch(t *testing.T) {
	bothWays(t, func(t *testing.T, r *Runner) {
		p := shell(t, r, "ulimit -H -t; cat /proc/self/oom_score_adj")
		wantOutput(t, mustRun(t, p, Request{Limits: Limits{CPU: 2 * time.Second}}), "5\n1000\n")
	})
}

func TestARunLeavesOurOtherChildrenAlone(t *testing.T) {
	p := shell(t, newRunner(t, Options{}, ""), ":")
	runtime.LockOSThread() // so that one thread starts both
	defer runtime.UnlockOSThread()
	other := exec.Command("true")
	check(t, other.Start())
	wantOutput(t, mustRun(t, p, Request{}), "")
	check(t, other.Wait())
}

func TestAChildInItsOwnSessionIsEnded(t *testing.T) {
	result := mustRun(t, buildTestdata(t, newRunner(t, Options{}, ""), "behave.c"), Request{Args: []string{"daemon"}})
	pid, err := strconv.Atoi(string(result.Stdout))
	check(t, err)
	if syscall.Kill(pid, 0) == nil && len(commandLine(pid)) > 0 {
		t.Errorf("process %d is still running", pid)
	}
}
