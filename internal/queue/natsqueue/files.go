package natsqueue

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/singleflight"
)

// Files that are too large for a job travel by JetStream's object store. A worker
// that does not find a file there asks the server to put it in. So only files
// that are needed travel, and the store may lose or forget anything.
const (
	fileBucket  = "ARCHIVE_FILES"
	fileSubject = "archive.files.wanted"

	fileLife     = time.Hour        // in the store; workers keep their own copies
	transferTime = 10 * time.Minute // to put one in
	leastRate    = 256 << 10        // bytes a second, to take one out
	mostRequests = 3                // for one file, that the server answers
)

// Files is a connection that carries files. Its names stand for contents that
// never change, as hashes do.
type Files struct{ *client }

// DialFiles connects, even if the broker is down.
func DialFiles(config Config, log *slog.Logger) (*Files, error) {
	c, err := dial(config, "archive.files", "archive files", log)
	if err != nil {
		return nil, err
	}
	return &Files{c}, nil
}

// Close ends the connection.
func (f *Files) Close() { f.conn.Close() }

// Serve puts the files that workers ask for into the store, until ctx ends.
func (f *Files) Serve(ctx context.Context, open func(ctx context.Context, name string) (io.ReadCloser, error)) {
	requests := make(chan *nats.Msg, 256)
	if _, err := f.conn.ChanSubscribe(fileSubject, requests); err != nil {
		f.log.ErrorContext(ctx, "workers cannot ask for files", "error", err)
	}
	var putting sync.WaitGroup
	defer putting.Wait()
	if f.replicas > 0 {
		putting.Go(func() { f.replicate(ctx) })
	}
	var once singleflight.Group
	for {
		select {
		case msg := <-requests:
			putting.Go(func() {
				name := string(msg.Data)
				_, err, _ := once.Do(name, func() (any, error) { return nil, f.put(ctx, name, open) })
				// With no answer, the worker asks again.
				if err == nil {
					_ = msg.Respond(nil)
				} else if ctx.Err() == nil && f.conn.IsConnected() {
					_ = msg.Respond([]byte(err.Error()))
				}
			})
		case <-ctx.Done():
			return
		}
	}
}

func (f *Files) put(ctx context.Context, name string, open func(context.Context, string) (io.ReadCloser, error)) error {
	ctx, cancel := context.WithTimeout(ctx, transferTime)
	defer cancel()
	contents, err := open(ctx, name)
	if err != nil {
		return err
	}
	defer contents.Close()
	store, err := f.declareBucket(ctx)
	if err == nil {
		_, err = store.Put(ctx, jetstream.ObjectMeta{Name: name}, contents)
	}
	return explain(err)
}

// declareBucket creates the store. In one that exists, it changes only the number
// of replicas, and only if one was asked for.
func (f *Files) declareBucket(ctx context.Context) (jetstream.ObjectStore, error) {
	ctx, cancel := context.WithTimeout(ctx, beatsToAnswer*f.heartbeat)
	defer cancel()
	config := jetstream.ObjectStoreConfig{Bucket: fileBucket, TTL: fileLife, Replicas: f.replicas}
	store, err := f.js.ObjectStore(ctx, fileBucket)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		return f.js.CreateObjectStore(ctx, config)
	}
	if err != nil || f.replicas == 0 {
		return store, err
	}
	if status, err := store.Status(ctx); err != nil || status.Replicas() == f.replicas {
		return store, err
	}
	return f.js.UpdateObjectStore(ctx, config)
}

// replicate gives the store its replicas now, for no file may be asked for until a
// node is already lost. The queue reports a cluster that cannot keep them.
func (f *Files) replicate(ctx context.Context) {
	for {
		if _, err := f.declareBucket(ctx); err == nil || !f.pause(ctx) {
			return
		}
	}
}

// Fetch opens a file. It waits for a broker or a server that is down, and fails
// if the server cannot give the file.
func (f *Files) Fetch(ctx context.Context, name string) (io.ReadCloser, error) {
	for answers := 0; ; {
		file, err := f.get(ctx, name)
		if err == nil || answers == mostRequests {
			return file, err
		}
		refusal, err := f.ask(ctx, name)
		if err == nil {
			answers++
		}
		if refusal != "" && answers == mostRequests {
			return nil, errors.New("the server cannot send it: " + refusal)
		}
		if (err != nil || refusal != "") && !f.pause(ctx) {
			return nil, ctx.Err()
		}
	}
}

func (f *Files) get(ctx context.Context, name string) (io.ReadCloser, error) {
	store, err := f.js.ObjectStore(ctx, fileBucket)
	if err != nil {
		return nil, err
	}
	info, err := store.GetInfo(ctx, name)
	if err != nil {
		return nil, err
	}
	// Only a deadline ends a read whose broker has lost the file meanwhile.
	ctx, cancel := context.WithTimeout(ctx, beatsToRedeliver*f.heartbeat+time.Duration(info.Size/leastRate)*time.Second)
	object, err := store.Get(ctx, name)
	if err != nil {
		cancel()
		return nil, err
	}
	return download{object, cancel}, nil
}

type download struct {
	io.ReadCloser
	cancel context.CancelFunc
}

func (d download) Close() error {
	defer d.cancel()
	return d.ReadCloser.Close()
}

// ask has the server put a file in the store, and returns why it did not, if so.
// An error means that no answer came.
func (f *Files) ask(ctx context.Context, name string) (refusal string, err error) {
	ctx, cancel := context.WithTimeout(ctx, beatsToRedeliver*f.heartbeat)
	defer cancel()
	reply, err := f.conn.RequestWithContext(ctx, fileSubject, []byte(name))
	if err != nil {
		return "", err
	}
	return string(reply.Data), nil
}
