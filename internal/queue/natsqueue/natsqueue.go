// Package natsqueue spreads jobs over machines, with NATS JetStream. For each
// kind of job, the server holds a [Queue] and each worker calls [Work].
//
// Jobs and results each go through a work-queue stream, so JetStream shares them
// out, delivers again what is not acknowledged, and gives up on a job after
// [maxDeliveries]. Heartbeats, progress and cancellations are plain messages:
// they are sent again and again, so one may be lost.
package natsqueue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/url"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/mod/semver"
)

// Config says how to reach the broker.
type Config struct {
	URL       string // or several, between commas; it may hold a password or a token
	Creds     string // a file of NATS credentials
	CA        string // a file of the authorities to trust, in place of the system's
	Cert, Key string // the files of a client certificate
	Replicas  int    // how many nodes of a cluster keep each stream; 0 changes nothing, and a new stream has one

	heartbeat time.Duration // for tests; 0 for a second
}

// MaxReplicas is the most that JetStream allows.
const MaxReplicas = 5

// leastBroker is the first version of nats-server that keeps a consumer's
// metadata, from which workers learn the server's version.
const leastBroker = "2.10"

// Every wait is a number of heartbeats. A worker reports once a heartbeat.
const (
	beatsToAsk       = 2  // how long one request for messages stays open
	beatsToAnswer    = 5  // how long the broker or a worker may be silent
	beatsToRedeliver = 10 // how long a job may go without progress before it is redelivered
)

// A client is a connection to the broker, for one kind of job. It reconnects by itself.
type client struct {
	names
	conn      *nats.Conn
	js        jetstream.JetStream
	replicas  int
	heartbeat time.Duration
	log       *slog.Logger
}

var errUnreachable = errors.New("the NATS broker cannot be reached")

// dial fails if the configuration is wrong, or the broker refuses it or is too old.
// A broker that is only down is waited for, in the background.
func dial(config Config, prefix, name string, log *slog.Logger) (*client, error) {
	c := &client{names: namesOf(prefix), replicas: config.Replicas, heartbeat: cmp.Or(config.heartbeat, time.Second), log: log}
	options := append(config.security(), nats.Name(name),
		nats.MaxReconnects(-1), nats.ReconnectWait(c.heartbeat), nats.IgnoreAuthErrorAbort(),
		nats.PingInterval(beatsToRedeliver*c.heartbeat),
		nats.ReconnectBufSize(-1), // fail at once while it is down: all is sent again anyway
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { log.Warn("NATS reports an error", "error", err) }))
	var err error
	if c.conn, err = nats.Connect(config.URL, options...); isDown(err) {
		c.conn, err = nats.Connect(config.URL, append(options, nats.RetryOnFailedConnect(true))...)
	}
	if _, ok := errors.AsType[*url.Error](err); ok {
		// The error quotes the URL, password and all.
		return nil, errors.New("the NATS URL cannot be read: it should look like nats://host:4222")
	}
	if err != nil {
		return nil, fmt.Errorf("connecting to NATS: %w", err)
	}
	timeout := beatsToAnswer * c.heartbeat
	c.js, err = jetstream.New(c.conn, jetstream.WithDefaultTimeout(timeout), jetstream.WithPublishAsyncTimeout(timeout))
	if err = cmp.Or(err, c.checkBroker()); err != nil {
		c.conn.Close()
	}
	return c, err
}

// checkBroker refuses a connected broker that is older than [leastBroker].
func (c *client) checkBroker() error {
	if v := c.conn.ConnectedServerVersion(); semver.IsValid("v"+v) && semver.Compare("v"+v, "v"+leastBroker) < 0 {
		return fmt.Errorf("the NATS broker is version %s, which is too old: install nats-server %s or later, from https://nats.io/download", v, leastBroker)
	}
	return nil
}

func (c Config) security() (options []nats.Option) {
	if c.Creds != "" {
		options = append(options, nats.UserCredentials(c.Creds))
	}
	if c.CA != "" {
		options = append(options, nats.RootCAs(c.CA))
	}
	if c.Cert != "" {
		options = append(options, nats.ClientCert(c.Cert, c.Key))
	}
	return options
}

func isDown(err error) bool {
	if e, ok := errors.AsType[*net.OpError](err); ok {
		return e.Op == "dial" || e.Timeout()
	}
	return errors.Is(err, nats.ErrNoServers) || errors.Is(err, io.EOF)
}

// retry runs a session again whenever it ends, until ctx does. It logs each
// trouble once, however long that lasts. A session calls ready when it is set up.
func (c *client) retry(ctx context.Context, session func(ready func()) error) {
	var trouble string
	ready := func() {
		trouble = ""
		c.log.InfoContext(ctx, "connected to NATS", "broker", c.conn.ConnectedAddr())
	}
	for {
		err := errUnreachable
		if c.conn.IsConnected() {
			err = session(ready)
		}
		if !c.conn.IsConnected() {
			err = errUnreachable
		}
		if ctx.Err() == nil && err != nil && err.Error() != trouble {
			trouble = err.Error()
			c.log.WarnContext(ctx, "waiting for NATS", "cause", errors.Join(err, c.conn.LastError()))
		}
		if !c.pause(ctx) {
			return
		}
	}
}

// pause waits for a heartbeat, and reports whether ctx is still alive.
func (c *client) pause(ctx context.Context) bool {
	select {
	case <-time.After(c.heartbeat):
		return true
	case <-ctx.Done():
		return false
	}
}

// fetch hands on up to limit messages as they come, for a short while.
func (c *client) fetch(ctx context.Context, from jetstream.Consumer, limit int, handle func(jetstream.Msg)) error {
	asking, cancel := context.WithTimeout(ctx, beatsToAsk*c.heartbeat)
	defer cancel()
	batch, err := from.Fetch(limit, jetstream.FetchContext(asking))
	if err != nil {
		return err
	}
	for msg := range batch.Messages() {
		handle(msg)
	}
	if err := batch.Error(); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return ctx.Err()
}
