package bugs

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"

	"github.com/contestarchive/contest-archive/internal/tester"
)

var (
	archive = flag.String("archive", "archive", "the `binary` to measure")
	jobs    = flag.Int("jobs", 1, "the `number` of runs at a time in each command")
)

// Main reads the flags, and calls a benchmark with its n arguments.
func Main(n int, usage string, run func(ctx context.Context, args []string) error) {
	log.SetFlags(0)
	if flag.Parse(); flag.NArg() != n {
		log.Fatal(usage)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, flag.Args())
	if stop(); err != nil {
		log.Fatal(err)
	}
}

// Run runs a command of the archive on the samples, in the sandbox. The report is empty if it printed none.
func (f Files) Run(ctx context.Context, args ...string) (report tester.Report) {
	args = append(args, "--tests", f.Samples, "--sandbox", "--json", "--jobs", fmt.Sprint(*jobs), "--tolerance", fmt.Sprint(f.Tolerance))
	printed, _ := exec.CommandContext(ctx, *archive, args...).Output() // the report says how it went
	_ = json.NewDecoder(bytes.NewReader(printed)).Decode(&report)
	return report
}

// Passes reports whether a program passes the samples.
func (f Files) Passes(ctx context.Context, source string) bool {
	return f.Run(ctx, "test", source, "--no-shrink").Verdict == tester.Accepted
}

// Cached returns what a file holds, or else works it out and keeps it there.
func Cached[T any](ctx context.Context, file string, work func() (T, error)) (value T, err error) {
	if text, err := os.ReadFile(file); err == nil && json.Unmarshal(text, &value) == nil {
		return value, nil
	}
	if value, err = work(); err != nil || ctx.Err() != nil {
		return value, cmp.Or(ctx.Err(), err)
	}
	text, _ := json.Marshal(value) // it is plain data
	return value, os.WriteFile(file, text, 0o666)
}
