package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"runtime/debug"
	"sync"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/budget"
	"github.com/contestarchive/contest-archive/web"
)

// How long the server waits. The largest upload must fit through a slow line;
// a download extends its own time for as long as it moves.
const (
	headerTimeout   = 10 * time.Second
	transferTimeout = 10 * time.Minute
	idleTimeout     = 2 * time.Minute
	shutdownTimeout = 10 * time.Second
)

type serveFlags struct {
	addr, db string
	search   searchFlags
	access   accessFlags
	programs programsFlags
}

func serveCommand() *cobra.Command {
	var flags serveFlags
	cmd := &cobra.Command{
		Use:     "serve",
		Short:   "Serve the dashboard and the API",
		Example: "  archive serve\n  archive serve --addr 127.0.0.1:9000 --db club.db\n  archive serve --run-programs",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return serve(cmd, flags) },
	}
	cmd.Flags().StringVar(&flags.addr, "addr", "127.0.0.1:8080", "the `address` to listen on")
	addDBFlag(cmd, &flags.db)
	addAccessFlags(cmd, &flags.access)
	addSearchFlags(cmd, &flags.search)
	addProgramsFlags(cmd, &flags.programs)
	readFlagsFromEnv(cmd)
	return cmd
}

func serve(cmd *cobra.Command, flags serveFlags) (err error) {
	if err := flags.search.check(); err != nil {
		return err
	}
	options, err := flags.access.options(cmd, flags.addr, flags.db)
	if err != nil {
		return err
	}
	options.AttemptsPerHour = flags.programs.perHour
	runner, err := flags.programs.prepare(cmd.Context(), options, flags.db, flags.search.broker)
	if err != nil {
		return err
	}
	// The port comes first: a server that cannot start must not create a file.
	listener, err := listen(flags.addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	a, err := openArchive(cmd, flags.db)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, a.Close()) }()
	if err := flags.programs.checkAccounts(cmd.Context(), a, options, flags.db); err != nil {
		return err
	}
	if err := checkAccounts(cmd, a, options, flags.db); err != nil {
		return err
	}

	log := options.Logger
	stopAttempts, err := flags.programs.start(cmd.Context(), a, runner, flags.search.broker, log)
	if err != nil {
		return err
	}
	defer stopAttempts()
	stopSearches, err := flags.search.start(cmd.Context(), a, log)
	if err != nil {
		return err
	}
	defer stopSearches()
	stopUpkeep := inBackground(cmd.Context(), func(ctx context.Context) { a.RunUpkeep(ctx, log) })
	defer stopUpkeep()
	go budget.LimitHeap(cmd.Context())
	handler := web.New(a, options)
	debug.FreeOSMemory() // what starting up has left behind
	fmt.Fprintf(cmd.OutOrStdout(), "Serving %s at http://%s\n", flags.db, listener.Addr())
	return serveUntilDone(cmd.Context(), listener, handler, log)
}

// inBackground runs work until stop is called, which waits for it.
func inBackground(ctx context.Context, work func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() { work(ctx) })
	return func() {
		cancel()
		running.Wait()
	}
}

func listen(addr string) (net.Listener, error) {
	if _, _, err := net.SplitHostPort(addr); err != nil {
		return nil, usageErrorf("%q is not an address to listen on, such as 127.0.0.1:8080", addr)
	}
	listener, err := net.Listen("tcp", addr)
	const inUseOnWindows = syscall.Errno(10048)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, inUseOnWindows) {
		return nil, fmt.Errorf("%s is already in use: stop the program that has it, or choose another port with --addr", addr)
	}
	return listener, err
}

// serveUntilDone serves until ctx ends, then lets the requests under way finish.
func serveUntilDone(ctx context.Context, listener net.Listener, handler http.Handler, log *slog.Logger) error {
	server := &http.Server{
		Handler: handler, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: headerTimeout, ReadTimeout: transferTimeout, WriteTimeout: transferTimeout,
		IdleTimeout: idleTimeout, MaxHeaderBytes: 256 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	deadline, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
	defer cancel()
	if server.Shutdown(deadline) != nil {
		log.Warn("closing the connections that are still busy")
		return server.Close()
	}
	return nil
}
