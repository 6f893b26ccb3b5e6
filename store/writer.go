package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"runtime/debug"
	"time"
)

// maxBatch bounds how many writes share one commit.
const maxBatch = 128

var errClosed = errors.New("the archive is closed")

// A writer owns the one connection that writes.
type writer struct {
	pool       *sql.DB
	conn       *sql.Conn
	statements map[string]*sql.Stmt
	now        func() time.Time
	lastStamp  int64

	waiting chan write
	stop    chan struct{}
	stopped chan struct{}
}

type write struct {
	apply func(*tx) error
	done  chan error
}

func startWriter(ctx context.Context, path string, now func() time.Time) (*writer, error) {
	pool, err := connect(path, writerPragmas...)
	if err != nil {
		return nil, err
	}
	w := &writer{
		pool: pool, statements: map[string]*sql.Stmt{}, now: now,
		waiting: make(chan write), stop: make(chan struct{}), stopped: make(chan struct{}),
	}
	if w.conn, err = pool.Conn(ctx); err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	go w.run()
	return w, nil
}

// write runs apply in a transaction, and returns once that is on the disk. The
// transaction may hold other writes. If one of them fails, apply runs again
// alone, so it must set its results afresh each time.
func (db *DB) write(ctx context.Context, apply func(*tx) error) error {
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

func (w *writer) run() {
	defer close(w.stopped)
	for {
		select {
		case first := <-w.waiting:
			w.settle(w.gather(first))
		case <-w.stop:
			return
		}
	}
}

// gather adds the writes that arrived during the last commit. It never waits.
func (w *writer) gather(first write) []write {
	batch := []write{first}
	for len(batch) < maxBatch {
		select {
		case next := <-w.waiting:
			batch = append(batch, next)
		default:
			return batch
		}
	}
	return batch
}

// settle commits a batch. Failure is rare, so it starts over with each write
// alone, which spares every other batch a savepoint for each write.
func (w *writer) settle(batch []write) {
	err := w.commit(batch)
	for _, job := range batch {
		if err != nil && len(batch) > 1 {
			job.done <- w.commit([]write{job})
		} else {
			job.done <- err
		}
	}
}

func (w *writer) commit(batch []write) (err error) {
	t := &tx{writer: w}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic while writing: %v\n%s", cause, debug.Stack())
		}
		if err != nil {
			_ = t.exec(`ROLLBACK`) // fails when SQLite has already rolled back
			err = explainWrite(err)
		}
	}()
	if err := t.exec(`BEGIN IMMEDIATE`); err != nil {
		return err
	}
	for _, job := range batch {
		if err := job.apply(t); err != nil {
			return err
		}
	}
	if err := errors.Join(t.flushTotals(), t.flushSearch()); err != nil {
		return err
	}
	return t.exec(`COMMIT`)
}

func (w *writer) close() error {
	close(w.stop)
	<-w.stopped
	for _, statement := range w.statements {
		statement.Close()
	}
	return errors.Join(w.conn.Close(), w.pool.Close())
}
