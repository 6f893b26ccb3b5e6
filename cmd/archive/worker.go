package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/queue/natsqueue"
	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

type workerFlags struct {
	broker      natsqueue.Config
	jobs        int
	runPrograms bool
	testCache   string
	cacheSize   string
}

func workerCommand() *cobra.Command {
	var flags workerFlags
	cmd := &cobra.Command{
		Use:   "worker --nats URL",
		Short: "Run a server's searches and attempts on this machine",
		Long: `Run the searches of a server that was started with --nats. With --run-programs,
judge its attempts too, in a sandbox.

A worker needs no database, and takes limits and tests from the server. It waits
for a broker that is down. On Ctrl-C it hands its work back.`,
		Example: "  archive worker --nats nats://127.0.0.1:4222\n  archive worker --nats tls://broker.example:4222 --nats-creds worker.creds --jobs 4 --run-programs",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return work(cmd, flags) },
	}
	addNATSFlags(cmd, &flags.broker, "the `URL` of the NATS broker")
	addJobsFlag(cmd, &flags.jobs)
	cmd.Flags().Lookup("jobs").Usage = "the `number` of searches, and of attempts, to work on at once"
	cmd.Flags().BoolVar(&flags.runPrograms, "run-programs", false, "judge attempts, in a sandbox (Linux, with bubblewrap)")
	cmd.Flags().StringVar(&flags.testCache, "test-cache", "", "the `folder` to keep packages' tests in (default: tests, in the cache of builds)")
	cmd.Flags().StringVar(&flags.cacheSize, "test-cache-size", "4GiB", "the `size` past which the tests that were used least recently are removed")
	readFlagsFromEnv(cmd)
	return cmd
}

func work(cmd *cobra.Command, flags workerFlags) error {
	if flags.broker.URL == "" {
		return usageErrorf("name the broker with --nats, such as --nats nats://127.0.0.1:4222")
	}
	if err := cmp.Or(checkNATS(flags.broker), checkJobs(flags.jobs)); err != nil {
		return err
	}
	host, _ := os.Hostname() // the process id will do alone
	name, log := fmt.Sprint(host, ":", os.Getpid()), slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
	working, ctx := errgroup.WithContext(cmd.Context())

	if flags.runPrograms {
		j, closeFiles, err := flags.newJudge(ctx, log)
		if err != nil {
			return err
		}
		defer closeFiles()
		verdicts, explanations := judge.Kinds(j.Work)
		for _, worker := range []natsqueue.Worker[judge.Job, judge.Outcome]{
			{Name: name, Jobs: flags.jobs, Kind: verdicts},
			{Name: name, Jobs: explanationJobs(flags.jobs), Kind: explanations},
		} {
			working.Go(func() error { return natsqueue.Work(ctx, flags.broker, worker, log.With("queue", worker.Kind.Name)) })
		}
	}
	cmd.PrintErrf("Worker %s runs %s at a time\n", name, puzzle.Count(flags.jobs, "job"))
	working.Go(func() error {
		return natsqueue.Work(ctx, flags.broker, natsqueue.Worker[search.Job, puzzle.Finding]{Name: name, Jobs: flags.jobs, Kind: search.Kind(problems)}, log)
	})
	return working.Wait()
}

// newJudge tries the sandbox, and returns a judge that gets its tests through the broker.
func (f workerFlags) newJudge(ctx context.Context, log *slog.Logger) (_ *judge.Judge, closeFiles func(), err error) {
	size, err := parseMemory("--test-cache-size", f.cacheSize)
	if err != nil {
		return nil, nil, err
	}
	runner, err := sandboxedRunner(ctx, f.broker, f.testCache)
	if err != nil {
		return nil, nil, err
	}
	if f.testCache == "" && runner.CacheDir() != "" {
		f.testCache = filepath.Join(runner.CacheDir(), "tests")
	}
	files, err := natsqueue.DialFiles(f.broker, log)
	if err != nil {
		return nil, nil, err
	}
	cache, err := judge.NewCache(f.testCache, size, files.Fetch)
	if err != nil {
		files.Close()
		return nil, nil, err
	}
	return judge.New(runner, problems, cache), files.Close, nil
}

func addNATSFlags(cmd *cobra.Command, broker *natsqueue.Config, usage string) {
	f := cmd.Flags()
	f.StringVar(&broker.URL, "nats", "", usage)
	f.StringVar(&broker.Creds, "nats-creds", "", "a `file` of NATS credentials")
	f.StringVar(&broker.CA, "nats-ca", "", "a `file` with the authority of the broker's TLS certificate")
	f.StringVar(&broker.Cert, "nats-cert", "", "a `file` with a TLS certificate to show the broker")
	f.StringVar(&broker.Key, "nats-key", "", "a `file` with that certificate's key")
}

func checkNATS(broker natsqueue.Config) error {
	switch {
	case broker.URL == "" && broker != natsqueue.Config{}:
		return usageErrorf("the other --nats flags need --nats itself, which names the broker")
	case broker.URL != "" && strings.Trim(broker.URL, ", \t") == "":
		return usageErrorf("--nats takes a URL, such as nats://127.0.0.1:4222")
	case (broker.Cert == "") != (broker.Key == ""):
		return usageErrorf("--nats-cert and --nats-key go together")
	}
	return nil
}
