package sqlite

import (
	"context"
	"database/sql"
	"time"

	sqlite3 "modernc.org/sqlite/lib"
)

// A Tx is the writer's open transaction. It takes no context: once a write has
// begun, it runs to its end.
type Tx struct {
	writer  *writer
	buffers []Buffer

	// failed stops every later statement. After an error such as a full disk,
	// SQLite may have rolled back, and the next statement would commit alone.
	failed error
}

func (t *Tx) note(err error) error {
	if c := code(err); c != 0 && c != sqlite3.SQLITE_CONSTRAINT {
		t.failed = err
	}
	return err
}

// Each implements [Querier].
func (t *Tx) Each(ctx context.Context, query string, args []any, scan func(*sql.Rows) error) error {
	if t.failed != nil {
		return t.failed
	}
	return t.note(t.writer.Each(ctx, query, args, scan))
}

func (t *Tx) run(query string, args []any) (sql.Result, error) {
	if t.failed != nil {
		return nil, t.failed
	}
	result, err := t.writer.execute(query, args...)
	return result, t.note(err)
}

// Get is [Get] in the transaction.
func (t *Tx) Get(query string, args []any, into ...any) error {
	return Get(context.Background(), t, query, args, into...)
}

// Exec runs a statement.
func (t *Tx) Exec(query string, args ...any) error {
	_, err := t.run(query, args)
	return err
}

// Update runs a statement, and returns how many rows it changed.
func (t *Tx) Update(query string, args ...any) (int64, error) {
	result, err := t.run(query, args)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// Now reads the clock of [Options].
func (t *Tx) Now() time.Time { return t.writer.now() }

// MarkErased says that what the transaction deletes must leave the log too.
func (t *Tx) MarkErased() { t.writer.log.holdsErased = true }

// Insert returns the id of the new row, or 0 if a conflict clause skipped it.
func (t *Tx) Insert(query string, args ...any) (int64, error) {
	result, err := t.run(query, args)
	if err != nil {
		return 0, err
	}
	if changed, err := result.RowsAffected(); changed == 0 {
		return 0, err
	}
	return result.LastInsertId()
}

// Stamp returns the time, always later than the last stamp, unless the clock
// was set back: one wrong reading must not shift every time after it.
func (t *Tx) Stamp() int64 {
	now := t.Now().UnixMicro()
	if now <= t.writer.lastStamp && t.writer.lastStamp-now < time.Second.Microseconds() {
		now = t.writer.lastStamp + 1
	}
	t.writer.lastStamp = now
	return now
}

// A Buffer gathers changes from all the writes that share a transaction, such as
// additions to a total, and writes them once before the commit.
type Buffer interface{ Flush() error }

// BufferOf returns the transaction's buffer of a type, and makes it at first use.
func BufferOf[B Buffer](t *Tx, start func(*Tx) B) B {
	for _, buffer := range t.buffers {
		if b, ok := buffer.(B); ok {
			return b
		}
	}
	b := start(t)
	t.buffers = append(t.buffers, b)
	return b
}
