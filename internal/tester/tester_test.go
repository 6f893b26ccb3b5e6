//go:build unix

package tester

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/program"
)

// shell returns a tester of a shell script, on tests whose answer is their input.
func shell(t *testing.T, script string, args ...string) Tester {
	t.Helper()
	runner, err := program.New(t.Context(), program.Options{CacheDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	built, err := runner.Command(append([]string{"sh", "-c", script, "sh"}, args...))
	if err != nil {
		t.Fatal(err)
	}
	return Tester{Problem: echo{}, Program: built}
}

type echo struct{}

func (echo) Tests() []Test { return nil }

func (echo) Run(ctx context.Context, p *program.Program, test Test, limits program.Limits) (Trial, error) {
	return RunAndCompare(ctx, p, test, limits)
}

func (echo) Limits() program.Limits {
	return program.Limits{CPU: time.Minute, Memory: 1 << 30, Output: 1 << 20}
}

func echoTest(name, text string, groups ...string) Test {
	return Test{Name: name, Groups: groups}.With(Data{[]byte(text), []byte(text)})
}

func TestVerdicts(t *testing.T) {
	test := echoTest("long", strings.Repeat("1\n", 100_000)) // more than a pipe holds
	for _, c := range []struct {
		name, script string
		limit        time.Duration
		want         Verdict
		message      string
	}{
		{"reads everything", "cat", 0, Accepted, ""},
		{"reads nothing", "echo 1", 0, WrongAnswer, "ends early"},
		{"talks on standard error", "cat >&2", 0, WrongAnswer, "empty"},
		{"exit status", "exit 3", 0, RunTimeError, "exit status 3"},
		{"signal", "kill -KILL $$", 0, RunTimeError, "SIGKILL (killed)"},
		{"hangs", "trap '' TERM; sleep 60", 50 * time.Millisecond, TimeLimit, "still running after 50ms.\nIt was stopped after"},
		{"spins", "while :; do :; done", 50 * time.Millisecond, TimeLimit, "50ms of processor time"},
		{"prints for ever", "yes", 0, OutputLimit, "more than 1 MiB"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			tester := shell(t, c.script)
			tester.TimeLimit = c.limit
			trial, err := tester.Try(t.Context(), test)
			if err != nil || trial.Verdict != c.want || !strings.Contains(trial.Message, c.message) {
				t.Errorf("got %+v, %v", trial.Check, err)
			}
			if len(trial.Run.Stdout) > 1<<20 || len(trial.Run.Stderr) > 16<<10 {
				t.Errorf("kept %d and %d bytes", len(trial.Run.Stdout), len(trial.Run.Stderr))
			}
		})
	}
}

// The program's child holds a named pipe open, so its end shows as the end of
// that file.
func TestNoChildOutlivesTheProgram(t *testing.T) {
	for _, c := range []struct {
		name, then string
		limit      time.Duration
		interrupt  bool
	}{
		{"exit", "exit", time.Minute, false},
		{"time-out", "wait", 100 * time.Millisecond, false},
		{"interrupt", "wait", time.Minute, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "held")
			if err := syscall.Mkfifo(path, 0o600); err != nil {
				t.Fatal(err)
			}
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			ended := make(chan error, 1)
			go func() {
				held, err := os.Open(path)
				if err == nil {
					defer held.Close()
					if _, err = held.Read(make([]byte, 1)); c.interrupt {
						interrupt()
					}
					_, _ = io.Copy(io.Discard, held)
				}
				ended <- err
			}()

			tester := shell(t, `exec 3>"$1"; sleep 120 & echo >&3; `+c.then, path)
			tester.TimeLimit = c.limit
			_, err := tester.Try(ctx, echoTest("empty", ""))
			if errors.Is(err, context.Canceled) != c.interrupt {
				t.Errorf("got %v", err)
			}
			select {
			case err := <-ended:
				if err != nil {
					t.Error(err)
				}
			case <-time.After(30 * time.Second):
				t.Error("the child is still running")
			}
		})
	}
}
