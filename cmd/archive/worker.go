package main

import (
	"cmp"
	"fmt"
	"log/slog"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/queue/natsqueue"
	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func workerCommand() *cobra.Command {
	var (
		broker natsqueue.Config
		jobs   int
	)
	cmd := &cobra.Command{
		Use:   "worker --nats URL",
		Short: "Run a server's searches on this machine",
		Long: `Run the searches of a server that was started with --nats.

A worker needs no database, and takes each search's limits from the server. It
waits for a broker that is down. On Ctrl-C it hands its searches back.`,
		Example: "  archive worker --nats nats://127.0.0.1:4222\n  archive worker --nats tls://broker.example:4222 --nats-creds worker.creds --jobs 4",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if broker.URL == "" {
				return usageErrorf("name the broker with --nats, such as --nats nats://127.0.0.1:4222")
			}
			if err := cmp.Or(checkNATS(broker), checkJobs(jobs)); err != nil {
				return err
			}
			host, _ := os.Hostname() // the process id will do alone
			worker := natsqueue.Worker[search.Job, puzzle.Finding]{Name: fmt.Sprint(host, ":", os.Getpid()), Jobs: jobs, Kind: search.Kind(problems)}
			cmd.PrintErrf("Worker %s runs %s at a time\n", worker.Name, puzzle.Count(jobs, "job"))
			return natsqueue.Work(cmd.Context(), broker, worker, slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil)))
		},
	}
	addNATSFlags(cmd, &broker, "the `URL` of the NATS broker")
	addJobsFlag(cmd, &jobs)
	readFlagsFromEnv(cmd)
	return cmd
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
