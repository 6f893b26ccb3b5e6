package main

import (
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/web"
)

// accessFlags say who gets in to a server, and what it logs of them.
type accessFlags struct {
	private, open       bool
	proxies             []string
	uploads, searches   int
	logLevel, logFormat string
}

func addAccessFlags(cmd *cobra.Command, flags *accessFlags) {
	set := cmd.Flags()
	set.BoolVar(&flags.private, "private", false, "make reading need an account too")
	set.BoolVar(&flags.open, "open", false, "while there are no accounts, let anyone on the network upload")
	set.StringSliceVar(&flags.proxies, "trusted-proxy", nil, "the IP `address` or network of a proxy whose X-Forwarded headers count; may be repeated")
	set.IntVar(&flags.uploads, "upload-limit", 10_000, "the `number` of files that a user may upload an hour; 0 for no limit")
	set.IntVar(&flags.searches, "search-limit", 1200, "the `number` of searches, hints and puzzles that a user may ask for an hour; 0 for no limit")
	set.StringVar(&flags.logLevel, "log-level", "info", "the least `level` to log: debug, info (each request), warn or error")
	set.StringVar(&flags.logFormat, "log-format", "text", "the log's `format`: text or json")
}

// options checks the flags, before anything listens or is created.
func (f accessFlags) options(cmd *cobra.Command, addr, db string) (o web.Options, err error) {
	o = web.Options{Private: f.private, Open: f.open, UploadsPerHour: f.uploads, SearchesPerHour: f.searches}
	switch {
	case f.private && f.open:
		return o, usageErrorf("--private and --open contradict each other: choose one")
	case f.uploads < 0 || f.searches < 0:
		return o, usageErrorf("a limit cannot be negative; 0 means none")
	}
	if o.Logger, err = f.logger(cmd); err != nil {
		return o, err
	}
	for _, text := range f.proxies {
		proxy, err := parseProxy(strings.TrimSpace(text))
		if err != nil {
			return o, usageErrorf("--trusted-proxy takes an IP address or a network, such as 127.0.0.1 or 10.0.0.0/8, not %q", text)
		}
		o.TrustedProxies = append(o.TrustedProxies, proxy)
	}
	at, unresolved := net.ResolveTCPAddr("tcp", addr)
	if o.Exposed = unresolved != nil || !at.IP.IsLoopback(); unresolved != nil || addr == "" {
		return o, nil //nolint:nilerr // listen says what is wrong with the address
	}
	if _, err := os.Stat(db); os.IsNotExist(err) && o.Reachable() && !o.Open {
		return o, needsAccount(o, db)
	}
	return o, nil
}

func parseProxy(text string) (netip.Prefix, error) {
	if addr, err := netip.ParseAddr(text); err == nil {
		return addr.Unmap().Prefix(addr.Unmap().BitLen())
	}
	return netip.ParsePrefix(text)
}

func (f accessFlags) logger(cmd *cobra.Command) (*slog.Logger, error) {
	var level slog.Level
	if level.UnmarshalText([]byte(f.logLevel)) != nil {
		return nil, usageErrorf("--log-level is debug, info, warn or error, not %q", f.logLevel)
	}
	options := &slog.HandlerOptions{Level: level}
	switch strings.ToLower(f.logFormat) {
	case "text":
		return slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), options)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(cmd.ErrOrStderr(), options)), nil
	}
	return nil, usageErrorf("--log-format is text or json, not %q", f.logFormat)
}

// checkAccounts refuses to serve the network from an archive with no account,
// and says when a flag has no effect.
func checkAccounts(cmd *cobra.Command, a *archive.Archive, o web.Options, db string) error {
	switch exist, err := a.Accounts.Exist(cmd.Context()); {
	case err != nil:
		return err
	case exist && o.Open:
		o.Logger.Warn("--open has no effect: the archive has accounts, so uploading needs one")
	case exist:
	case o.Open:
		o.Logger.Warn("anyone who can reach the archive may upload, hide and tag, until it has an account")
	case o.Reachable():
		return needsAccount(o, db)
	case o.Private:
		o.Logger.Warn("--private has no effect until the archive has an account: see 'archive user add'")
	}
	return nil
}

func needsAccount(o web.Options, db string) error {
	way := "through the proxy"
	if o.Exposed {
		way = "at this address"
	}
	return fmt.Errorf(`%s has no accounts, and other machines could reach it %s. Add an admin first:

  archive user add NAME --admin --db %q

or give --open to let anyone upload without signing in`, db, way, db)
}
