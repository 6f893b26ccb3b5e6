//go:build unix

package stress

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

func shell(script string, limit time.Duration, args ...string) Program {
	return Program{append([]string{"sh", "-c", script, "sh"}, args...), limit}
}

func TestOutcomes(t *testing.T) {
	input := bytes.Repeat([]byte("1\n"), 100_000) // more than a pipe holds
	for _, c := range []struct {
		name, script string
		limit        time.Duration
		want         Outcome
		detail       string
	}{
		{"reads everything", "cat", time.Minute, passed, ""},
		{"reads nothing", "echo 1", time.Minute, passed, ""},
		{"talks on standard error", "cat >&2", time.Minute, passed, ""},
		{"exit status", "exit 3", time.Minute, Crash, "exit status 3"},
		{"signal", "kill -KILL $$", time.Minute, Crash, "signal: killed"},
		{"hangs", "trap '' TERM; sleep 60", 50 * time.Millisecond, TimeOut, "still running after 50ms"},
		{"prints for ever", "yes", time.Minute, OutputLimit, "more than 1 MiB"},
	} {
		t.Run(c.name, func(t *testing.T) {
			r, err := shell(c.script, c.limit).run(t.Context(), input)
			if err != nil || r.Outcome != c.want || r.Detail != c.detail {
				t.Errorf("got %q (%s), %v", r.Outcome, r.Detail, err)
			}
			if len(r.Output) > maxOutput+1 || len(r.Errors) > maxErrors {
				t.Errorf("kept %d and %d bytes", len(r.Output), len(r.Errors))
			}
		})
	}
}

func TestMissingProgram(t *testing.T) {
	_, err := Program{[]string{filepath.Join(t.TempDir(), "absent")}, time.Minute}.run(t.Context(), nil)
	if _, ok := errors.AsType[*StartError](err); !ok {
		t.Errorf("got %v", err)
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
		{"time-out", "wait", time.Second, false},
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

			_, err := shell(`exec 3>"$1"; sleep 120 & echo >&3; `+c.then, c.limit, path).run(ctx, nil)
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
