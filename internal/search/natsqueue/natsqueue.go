// Package natsqueue spreads searches over machines, with NATS JetStream. The
// server holds a [Queue], and each worker calls [Work].
//
// Jobs and results each go through a work-queue stream, so JetStream shares them
// out, delivers again what is not acknowledged, and gives up on a job after
// [maxDeliveries]. What matters only now goes as plain messages, which are
// repeated and may be lost: who is working, their progress, and cancelling.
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
)

// Config says how to reach the broker.
type Config struct {
	URL       string // or several, between commas; it may hold a password or a token
	Creds     string // a file of NATS credentials
	CA        string // a file of the authorities to trust, in place of the system's
	Cert, Key string // the files of a client certificate

	pulse time.Duration // for tests; 0 for a second
}

// Every wait is a number of pulses. A worker reports once a pulse.
const (
	pulsesToAsk       = 2  // for the next message, before asking again
	pulsesToAnswer    = 5  // for the broker, and for a worker before it counts as gone
	pulsesToRedeliver = 10 // for a sign of progress
)

// A link is a connection to the broker that mends itself.
type link struct {
	conn  *nats.Conn
	js    jetstream.JetStream
	pulse time.Duration
	log   *slog.Logger
}

var errUnreachable = errors.New("the NATS broker cannot be reached")

// dial fails if the broker or the configuration is wrong. A broker that is only
// down is waited for, in the background.
func dial(config Config, name string, log *slog.Logger) (*link, error) {
	l := &link{pulse: cmp.Or(config.pulse, time.Second), log: log}
	options := append(config.security(), nats.Name(name),
		nats.MaxReconnects(-1), nats.ReconnectWait(l.pulse), nats.IgnoreAuthErrorAbort(),
		nats.PingInterval(pulsesToRedeliver*l.pulse),
		nats.ReconnectBufSize(-1), // fail at once while it is down: all is sent again anyway
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { log.Warn("NATS reports an error", "error", err) }))
	var err error
	if l.conn, err = nats.Connect(config.URL, options...); isDown(err) {
		l.conn, err = nats.Connect(config.URL, append(options, nats.RetryOnFailedConnect(true))...)
	}
	if _, ok := errors.AsType[*url.Error](err); ok {
		// The error quotes the URL, password and all.
		return nil, errors.New("the NATS URL cannot be read: it should look like nats://host:4222")
	}
	if err != nil {
		return nil, fmt.Errorf("connecting to NATS: %w", err)
	}
	patience := pulsesToAnswer * l.pulse
	if l.js, err = jetstream.New(l.conn, jetstream.WithDefaultTimeout(patience), jetstream.WithPublishAsyncTimeout(patience)); err != nil {
		l.conn.Close()
	}
	return l, err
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

// keepTrying runs a session again whenever it ends, until ctx does. It logs each
// trouble once, however long that lasts. A session calls ready when it is set up.
func (l *link) keepTrying(ctx context.Context, session func(ready func()) error) {
	var trouble string
	ready := func() {
		trouble = ""
		l.log.InfoContext(ctx, "connected to NATS", "broker", l.conn.ConnectedAddr())
	}
	for {
		err := errUnreachable
		if l.conn.IsConnected() {
			err = session(ready)
		}
		if !l.conn.IsConnected() {
			err = errUnreachable
		}
		if ctx.Err() == nil && err != nil && err.Error() != trouble {
			trouble = err.Error()
			l.log.WarnContext(ctx, "waiting for NATS", "cause", errors.Join(err, l.conn.LastError()))
		}
		if !l.pause(ctx) {
			return
		}
	}
}

// pause waits for a pulse, and reports whether ctx is still alive.
func (l *link) pause(ctx context.Context) bool {
	select {
	case <-time.After(l.pulse):
		return true
	case <-ctx.Done():
		return false
	}
}

// fetch hands on up to limit messages as they come, for a short while.
func (l *link) fetch(ctx context.Context, from jetstream.Consumer, limit int, handle func(jetstream.Msg)) error {
	asking, cancel := context.WithTimeout(ctx, pulsesToAsk*l.pulse)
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
