package sqlite

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	sqlite3 "modernc.org/sqlite/lib"
)

const (
	// maxBatch bounds how many writes share one commit.
	maxBatch = 128
	// lockTimeout is how long another process may keep the writer waiting: as
	// long as the largest upload can take.
	lockTimeout = 2 * time.Minute
)

var errClosed = errors.New("the archive is closed")

// A writer owns the one connection that writes.
type writer struct {
	*connection
	log         writeAheadLog
	checkpoints checkpointer
	now         func() time.Time
	lastStamp   int64

	waiting chan write
	stop    chan struct{}
	stopped chan struct{}
	close   func() error
}

type write struct {
	apply func(*Tx) error
	done  chan error
}

func startWriter(ctx context.Context, f file, now func() time.Time) (*writer, error) {
	l, err := openConnection(ctx, f, writerPragmas...)
	if err != nil {
		return nil, err
	}
	w := &writer{
		connection: l, log: writeAheadLog{connection: l, path: f.path + "-wal"}, now: now,
		checkpoints: checkpointer{pool: f.connect("synchronous(FULL)")},
		waiting:     make(chan write), stop: make(chan struct{}), stopped: make(chan struct{}),
	}
	// SQLite soon waits 100 ms between tries for a lock, and a busy process
	// leaves it free for far less. So the writer does its own waiting.
	if _, err := l.execute(`PRAGMA busy_timeout = 1`); err != nil {
		return nil, errors.Join(err, w.checkpoints.pool.Close(), l.Close())
	}
	w.close = sync.OnceValue(func() error {
		close(w.stop)
		<-w.stopped
		return errors.Join(w.checkpoints.pool.Close(), l.Close())
	})
	go w.serve()
	return w, nil
}

// Write runs apply in a transaction, and returns once that is on the disk. The
// transaction may hold other writes. If one of them fails, apply runs again,
// so it must set its results afresh each time.
func (db *DB) Write(ctx context.Context, apply func(*Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	job := write{apply, make(chan error, 1)}
	select {
	case db.writer.waiting <- job:
		return <-job.done // from here the outcome is the writer's to tell
	case <-ctx.Done():
		return ctx.Err()
	case <-db.writer.stop:
		return errClosed
	}
}

// Exec is [DB.Write] for one statement.
func (db *DB) Exec(ctx context.Context, query string, args ...any) error {
	return db.Write(ctx, func(t *Tx) error { return t.Exec(query, args...) })
}

func (w *writer) serve() {
	defer close(w.stopped)
	for {
		select {
		case first := <-w.waiting:
			w.commitOrSplit([]write{first}, w.waiting)
			w.log.trim()
			w.checkpoints.startIfDue(w)
		case <-w.checkpoints.done:
			w.checkpoints.finish(w.connection)
		case <-w.log.retry:
			w.log.empty(0)
		case <-w.stop:
			w.checkpoints.finish(w.connection)
			if w.log.retry != nil {
				w.log.empty(readerTimeout)
			}
			return
		}
	}
}

// commitOrSplit commits a batch, with any writes that arrive meanwhile, and gives
// each write its result. If one fails, it tries each half of the batch again until
// that write is alone. Failure is rare, so this costs less than savepoints.
func (w *writer) commitOrSplit(batch []write, more <-chan write) {
	err := w.begin()
	if err == nil {
		if err = w.commit(&batch, more); err != nil && len(batch) > 1 {
			w.commitOrSplit(batch[:len(batch)/2], nil)
			w.commitOrSplit(batch[len(batch)/2:], nil)
			return
		}
	}
	for _, job := range batch {
		job.done <- explainWrite(err)
	}
}

func (w *writer) begin() error {
	for start := time.Now(); ; {
		_, err := w.execute(`BEGIN IMMEDIATE`)
		if code(err) != sqlite3.SQLITE_BUSY {
			return err
		}
		if time.Since(start) > lockTimeout {
			return fmt.Errorf("another program has been writing to the archive for %s: %w", lockTimeout, err)
		}
	}
}

// commit never waits for more writes, but takes in those that arrive while it
// applies the others: reaching the disk costs as much as applying dozens.
func (w *writer) commit(batch *[]write, more <-chan write) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic while writing: %v\n%s", cause, debug.Stack())
		}
		if err != nil {
			_, _ = w.execute(`ROLLBACK`) // fails when SQLite has already rolled back
		}
	}()
	t := &Tx{writer: w}
	for i := 0; i < len(*batch); i++ { //nolint:intrange // the batch grows meanwhile
		if err := (*batch)[i].apply(t); err != nil {
			return err
		}
		if len(*batch) < maxBatch {
			select {
			case job := <-more:
				*batch = append(*batch, job)
			default:
			}
		}
	}
	for _, buffer := range t.buffers {
		if err := buffer.Flush(); err != nil {
			return err
		}
	}
	return t.Exec(`COMMIT`)
}
