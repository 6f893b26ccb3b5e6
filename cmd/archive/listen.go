package main

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/problem/plain"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/web/companion"
)

func listenCommand() *cobra.Command {
	var addr string
	cmd := &cobra.Command{
		Use:   "listen [DIR]",
		Short: "Take problems from the Competitive Companion extension",
		Long: `Take problems from Competitive Companion, a browser extension that reads the pages
of most judges. Click its button on a problem or a contest, and each problem becomes
a folder in DIR, with its samples and limits. Each folder's path is printed.

No file is ever replaced. Only this machine can send a problem, and a web page cannot.
The extension sends to the ports 1327, 4244, 6174, 10042, 10043, 10045 and 27121, and
to any that you add in its options.`,
		Example: "  archive listen\n  archive listen practice/ --addr localhost:10045",
		Args:    cobra.MaximumNArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return takeProblems(cmd, append(args, ".")[0], addr) },
	}
	cmd.Flags().StringVar(&addr, "addr", "127.0.0.1:10043", "the loopback `address` to listen on")
	return cmd
}

func takeProblems(cmd *cobra.Command, dir, addr string) error {
	host, port, err := net.SplitHostPort(addr)
	if host = cmp.Or(host, "127.0.0.1"); err != nil || !companion.IsLoopback(host) {
		return usageErrorf("--addr takes a loopback address and a port, such as 127.0.0.1:10043, not %q", addr)
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return fmt.Errorf("%w; if another program has that port, try --addr localhost:10045", err)
	}
	defer listener.Close()
	root, err := makeRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()

	server := &http.Server{ReadTimeout: time.Minute, Handler: companion.Handler(
		func(draft plain.Draft) error { return saveDraft(cmd, root, draft) },
		func(err error) { cmd.PrintErrln("refused a request:", err) },
	)}
	cmd.PrintErrf("Listening on %s. Click Competitive Companion's button on a problem's page; Ctrl-C stops.\n", listener.Addr())
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-cmd.Context().Done():
		return server.Shutdown(context.Background()) // it lets a folder be written whole
	}
}

func saveDraft(cmd *cobra.Command, root *os.Root, draft plain.Draft) error {
	name, written, err := draft.Save(root)
	if err != nil {
		return err
	}
	dir := filepath.Join(root.Name(), name)
	fmt.Fprintln(cmd.OutOrStdout(), dir)
	switch {
	case len(written) == 0:
		cmd.PrintErrln("  It was there already, and is left as it is.")
	case draft.Interactive:
		cmd.PrintErrln("  It is interactive: to test a program, write an interactor.cpp there.")
	case len(draft.Samples) == 0:
		cmd.PrintErrln("  The page had no samples: add a 1.in and a 1.out there.")
	default:
		cmd.PrintErrf("  %s. Next: archive test %s SOURCE\n", puzzle.Count(len(draft.Samples), "sample"), dir)
	}
	return nil
}

// makeRoot opens a folder, which it makes if need be, so that no write can leave it.
func makeRoot(dir string) (*os.Root, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	return os.OpenRoot(dir)
}
