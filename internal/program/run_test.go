package program

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"time"

	"github.com/contestarchive/contest-archive/internal/program/internal/process"
)

func TestHowARunEnds(t *testing.T) {
	bothWays(t, func(t *testing.T, r *Runner) {
		p := buildTestdata(t, r, "behave.c")
		const ms, mb = time.Millisecond, 1 << 20
		for _, c := range []struct {
			args      string
			limits    Limits
			want      Status
			detail    string
			onlyLinux bool
		}{
			{"exit 0", Limits{}, Exited, "exit status 0", false},
			{"exit 139", Limits{}, Exited, "exit status 139", false}, // a shell's way to say SIGSEGV
			{"exit 127", Limits{}, Exited, "exit status 127", false}, // and "not found"
			{"raise 11", Limits{}, Signalled, "SIGSEGV (invalid memory access)", false},
			{"abort", Limits{}, Signalled, "SIGABRT", false},
			{"raise 19", Limits{}, Exited, "exit status 0", true}, // SIGSTOP
			{"spin 2000", Limits{CPU: 50 * ms, Wall: time.Minute}, TimeLimit, "more than 50ms of processor time", false},
			{"spin-in-unreaped 100", Limits{CPU: 50 * ms, Wall: time.Minute}, TimeLimit, "", true},
			{"sleep 1", Limits{CPU: 500 * ms, Wall: time.Minute}, Exited, "", false},
			{"sleep 30", Limits{Wall: 200 * ms}, WallLimit, "still running after 200ms", false},
			{"print 1000", Limits{Output: 1000}, Exited, "", false},
			{"print 1001", Limits{Output: 1000}, OutputLimit, "more than 1000 B of output", false},
			{"print 90000000", Limits{Output: 1000}, OutputLimit, "", false},
			{"touch 24", Limits{Memory: 32 * mb}, Exited, "", false},
			{"touch 33", Limits{Memory: 32 * mb}, MemoryLimit, "more than 32 MiB of memory", false},
			{"touch-then-exec 9", Limits{Memory: 8 * mb}, MemoryLimit, "", true},
			{"touch-after-main 40", Limits{Memory: 32 * mb}, MemoryLimit, "", true},
			{"touch-in-four 12", Limits{Memory: 32 * mb}, MemoryLimit, "", true},
			{"share-with-four 12", Limits{Memory: 32 * mb}, Exited, "", true},
			{"recurse 40", Limits{Memory: 64 * mb}, Exited, "exit status 0", true},
			{"recurse 80", Limits{Memory: 64 * mb}, MemoryLimit, "", true},
		} {
			if c.onlyLinux && runtime.GOOS != "linux" {
				continue
			}
			t.Run(c.args, func(t *testing.T) {
				result := mustRun(t, p, Request{Args: strings.Fields(c.args), Limits: c.limits})
				wantStatus(t, result, c.want)
				if !strings.HasPrefix(result.Detail, c.detail) || result.Stderr != "" {
					t.Errorf("detail %q, want %q; standard error %q", result.Detail, c.detail, result.Stderr)
				}
			})
		}
	})
}

func TestWaitingForAProcessorIsNotSleeping(t *testing.T) {
	limits := Limits{CPU: time.Second}.withDefaults()
	for usage, want := range map[process.Usage]Status{
		{Wall: 10 * time.Second, Queued: 9 * time.Second}: "",
		{Wall: 10 * time.Second, Queued: time.Second}:     WallLimit,
		{Wall: time.Hour, Queued: time.Hour}:              WallLimit,
	} {
		if got := limits.passed(usage, false); got != want {
			t.Errorf("%+v: got %q, want %q", usage, got, want)
		}
	}
}

func TestStandardErrorKeepsBothEnds(t *testing.T) {
	var text strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&text, "line %d\n", i)
	}
	bothWays(t, func(t *testing.T, r *Runner) {
		got := mustRun(t, shell(t, r, "cat /dev/stdin >/dev/stderr"), Request{Stdin: strings.NewReader(text.String())}).Stderr
		head, rest, _ := strings.Cut(got, "[... ")
		_, tail, marked := strings.Cut(rest, " bytes left out ...]\n")
		if !marked || len(head) < 900 || !strings.HasPrefix(text.String(), head) || len(tail) < 900 || !strings.HasSuffix(text.String(), "\n"+tail) {
			t.Errorf("got %s", got)
		}
	})
}

func TestFilesAreGivenAndCollected(t *testing.T) {
	bothWays(t, func(t *testing.T, r *Runner) {
		secret := write(t, t.TempDir()+"/secret", "secret", 0o644)
		p := shell(t, r, `cat "$1" - >feedback/message; ln -s "$2" feedback/link; mkfifo feedback/pipe; exit 43`)
		result := mustRun(t, p, Request{
			Args: []string{"data/input", secret}, Stdin: strings.NewReader("out"),
			Files:   []File{{Name: "data/input", From: strings.NewReader("in ")}, {Name: "feedback/"}},
			Collect: []string{"feedback/message", "feedback/link", "feedback/pipe", "feedback/absent"},
		})
		if result.ExitCode != 43 || len(result.Files) != 1 || string(result.Files["feedback/message"]) != "in out" {
			t.Errorf("%s, %q, %s", result.Detail, result.Files, result.Stderr)
		}
		if _, err := p.Run(t.Context(), Request{Files: []File{{Name: "../outside"}}}); err == nil {
			t.Error("a file outside the working folder was accepted")
		}
	})
}

func TestRunsAtOnceStayApart(t *testing.T) {
	bothWays(t, func(t *testing.T, r *Runner) {
		p := shell(t, r, `read n; echo $n | cat; exit $n`)
		var runs sync.WaitGroup
		for i := range 32 {
			runs.Go(func() {
				result, err := p.Run(t.Context(), Request{Stdin: strings.NewReader(fmt.Sprintln(i))})
				if err != nil || result.ExitCode != i || string(result.Stdout) != fmt.Sprintln(i) {
					t.Errorf("run %d: %+v, %v", i, result, err)
				}
			})
		}
		runs.Wait()
	})
}

// The delays fall before, during and after the start of the program.
func TestACancelledRunHasNoResult(t *testing.T) {
	bothWays(t, func(t *testing.T, r *Runner) {
		p := shell(t, r, "sleep 30")
		for delay := 50 * time.Microsecond; delay < 100*time.Millisecond; delay += delay / 3 {
			ctx, cancel := context.WithTimeout(t.Context(), delay)
			if result, err := p.Run(ctx, Request{}); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("after %v: %+v, %v", delay, result, err)
			}
			cancel()
		}
	})
}

func TestAKillInTheSandboxIsOurError(t *testing.T) {
	bothWays(t, func(t *testing.T, r *Runner) {
		sandboxed := r.sandbox != nil
		result, err := shell(t, r, "kill -KILL $$").Run(t.Context(), Request{})
		if errors.Is(err, ErrKilled) != sandboxed || !sandboxed && (result.Status != Signalled || result.Signal != "SIGKILL") {
			t.Errorf("a run: %+v, %v", result, err)
		}
		for _, script := range []string{"kill -KILL $$", "echo 'g++: fatal error: Killed signal terminated program cc1plus' >&2; exit 1"} {
			_, err := r.Build(t.Context(), packaged("build", "#!/bin/sh\n"+script))
			if !errors.Is(err, ErrKilled) {
				t.Errorf("%s: %v", script, err)
			}
		}
	})
}

func TestInputAndOutputAreStreams(t *testing.T) {
	bothWays(t, func(t *testing.T, r *Runner) {
		path := write(t, t.TempDir()+"/input", "from a file", 0o666)
		input, err := os.Open(path)
		check(t, err)
		defer input.Close()
		var output strings.Builder
		result := mustRun(t, shell(t, r, "cat"), Request{Stdin: input, Stdout: &output, Limits: Limits{Output: 6}})
		if wantStatus(t, result, OutputLimit); output.String() != "from a" || result.Stdout != nil {
			t.Errorf("the stream got %q, and the result %q", &output, result.Stdout)
		}
		if r.sandbox != nil {
			mustRun(t, shell(t, r, "echo changed >/dev/stdin"), Request{Stdin: input})
			if text, _ := os.ReadFile(path); string(text) != "from a file" {
				t.Errorf("the input file now holds %q", text)
			}
		}
		for _, broken := range []Request{{Stdin: iotest.ErrReader(io.ErrUnexpectedEOF)}, {Stdout: input}} {
			if result, err := shell(t, r, "echo 1").Run(t.Context(), broken); err == nil {
				t.Errorf("a broken stream gave the result %+v", result)
			}
		}
	})
}
