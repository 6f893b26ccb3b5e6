package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/attempt"
	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/internal/queue/natsqueue"
	"github.com/contestarchive/contest-archive/web"
)

// programsFlags say whether the server takes attempts, and how many.
type programsFlags struct {
	run           bool
	jobs, perHour int
}

func addProgramsFlags(cmd *cobra.Command, flags *programsFlags) {
	f := cmd.Flags()
	f.BoolVar(&flags.run, "run-programs", false, "take attempts, and judge them in a sandbox (Linux, with bubblewrap) or with --nats on workers")
	f.IntVar(&flags.jobs, "attempt-jobs", queue.SpareCores(), "the `number` of attempts that the server judges at once, without --nats")
	f.IntVar(&flags.perHour, "attempt-limit", 360, "the `number` of attempts that a user may send an hour; 0 for no limit")
}

// explanationJobs is how many failures are explained beside so many verdicts.
func explanationJobs(jobs int) int { return (jobs + 1) / 2 }

// prepare checks the flags and tries the sandbox, before anything listens or is
// created. With a broker the server runs nothing, and its runner only lists languages.
func (f programsFlags) prepare(ctx context.Context, o web.Options, db string, broker natsqueue.Config) (*program.Runner, error) {
	_, err := os.Stat(db)
	switch {
	case f.jobs < 1:
		return nil, usageErrorf("--attempt-jobs must be at least 1")
	case f.perHour < 0:
		return nil, usageErrorf("a limit cannot be negative; 0 means none")
	case !f.run:
		return nil, nil
	case o.Reachable() && os.IsNotExist(err):
		return nil, programsNeedAccounts(db)
	case broker.URL != "":
		return program.New(ctx, program.Options{})
	}
	return sandboxedRunner(ctx, broker, db)
}

// sandboxedRunner returns a runner that keeps a path and the broker's credentials out of view.
func sandboxedRunner(ctx context.Context, broker natsqueue.Config, hide string) (*program.Runner, error) {
	hidden := slices.DeleteFunc([]string{hide, broker.Creds, broker.Key}, func(path string) bool { return path == "" })
	runner, err := program.New(ctx, program.Options{Sandbox: true, Hide: hidden})
	if err != nil {
		return nil, fmt.Errorf("--run-programs cannot be used here: %w", err)
	}
	return runner, nil
}

func (f programsFlags) checkAccounts(ctx context.Context, a *archive.Archive, o web.Options, db string) error {
	exist, err := a.Accounts.Exist(ctx)
	if err == nil && f.run && o.Reachable() && !exist {
		return programsNeedAccounts(db)
	}
	return err
}

func programsNeedAccounts(db string) error {
	return fmt.Errorf(`--run-programs needs accounts when other machines can reach the server, even with --open. Add an admin first:

  archive user add NAME --admin --db %q`, db)
}

// start judges an archive's attempts until stop is called, which waits for them.
func (f programsFlags) start(ctx context.Context, a *archive.Archive, runner *program.Runner, broker natsqueue.Config, log *slog.Logger) (stop func(), err error) {
	if !f.run {
		log.Info("this server runs no programs: to judge attempts, start it with --run-programs")
		return func() {}, nil
	}
	verdicts, explanations := judge.Kinds(judge.New(runner, problems, a.Catalog.Files()).Work)
	judging := attempt.Judging{Languages: runner.Languages(), RetryAfter: 3 * time.Second, Log: log}
	if broker.URL == "" {
		judging.Verdicts, judging.Explanations = queue.NewPool(verdicts, f.jobs), queue.NewPool(explanations, explanationJobs(f.jobs))
		return a.Attempts.Start(ctx, judging), nil
	}

	for i := range judging.Languages {
		judging.Languages[i].Installed = true // only the workers' compilers matter
	}
	if judging.Verdicts, err = natsqueue.Dial(broker, verdicts, log.With("queue", verdicts.Name)); err != nil {
		return nil, err
	}
	if judging.Explanations, err = natsqueue.Dial(broker, explanations, log.With("queue", explanations.Name)); err != nil {
		return nil, err
	}
	stopFiles, err := serveFiles(ctx, a.Catalog.Files(), broker, log)
	if err != nil {
		return nil, err
	}
	stopAttempts := a.Attempts.Start(ctx, judging)
	return func() {
		stopAttempts()
		stopFiles()
	}, nil
}

// serveFiles gives workers the packages' files that they ask for, until stop is called.
func serveFiles(ctx context.Context, stored problem.Opener, broker natsqueue.Config, log *slog.Logger) (stop func(), err error) {
	files, err := natsqueue.DialFiles(broker, log)
	if err != nil {
		return nil, err
	}
	return inBackground(ctx, func(ctx context.Context) {
		defer files.Close()
		files.Serve(ctx, func(ctx context.Context, hash string) (io.ReadCloser, error) {
			return stored.Open(ctx, problem.File{Path: "for a worker", Hash: hash})
		})
	}), nil
}
