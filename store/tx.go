package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	sqlite3 "modernc.org/sqlite/lib"
)

// A link is one connection, with the statements that were prepared on it. It
// serves one goroutine.
type link struct {
	pool       *sql.DB
	conn       *sql.Conn
	statements map[string]*sql.Stmt
}

func openLink(ctx context.Context, path string, pragmas ...string) (*link, error) {
	pool, err := connect(path, pragmas...)
	if err != nil {
		return nil, err
	}
	conn, err := pool.Conn(ctx)
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	return &link{pool, conn, map[string]*sql.Stmt{}}, nil
}

func (l *link) prepare(query string) (*sql.Stmt, error) {
	if statement, ok := l.statements[query]; ok {
		return statement, nil
	}
	statement, err := l.conn.PrepareContext(context.Background(), plannedOnce(query))
	if err == nil {
		l.statements[query] = statement
	}
	return statement, err
}

func (l *link) each(ctx context.Context, query string, args []any, scan func(*sql.Rows) error) error {
	statement, err := l.prepare(query)
	if err != nil {
		return err
	}
	return eachRow(ctx, statement, args, scan)
}

func (l *link) execute(query string, args ...any) (sql.Result, error) {
	statement, err := l.prepare(query)
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(context.Background(), args...)
}

func (l *link) close() error {
	for _, statement := range l.statements {
		statement.Close()
	}
	return errors.Join(l.conn.Close(), l.pool.Close())
}

// A tx is the writer's open transaction. It takes no context: once a write has
// begun, it runs to its end.
type tx struct {
	*writer
	// Changes to totals and to the search index are gathered, and written once
	// before the commit.
	totals map[totalKey]int64
	terms  map[int64]listing

	// failed stops every later statement. After an error such as a full disk,
	// SQLite may have rolled back, and the next statement would commit alone.
	failed error
}

func (t *tx) note(err error) error {
	if c := code(err); c != 0 && c != sqlite3.SQLITE_CONSTRAINT {
		t.failed = err
	}
	return err
}

func (t *tx) each(ctx context.Context, query string, args []any, scan func(*sql.Rows) error) error {
	if t.failed != nil {
		return t.failed
	}
	return t.note(t.link.each(ctx, query, args, scan))
}

func (t *tx) run(query string, args []any) (sql.Result, error) {
	if t.failed != nil {
		return nil, t.failed
	}
	result, err := t.execute(query, args...)
	return result, t.note(err)
}

func (t *tx) get(query string, args []any, into ...any) error {
	return get(context.Background(), t, query, args, into...)
}

func (t *tx) exec(query string, args ...any) error {
	_, err := t.run(query, args)
	return err
}

// insert returns the id of the new row, or 0 if a conflict clause skipped it.
func (t *tx) insert(query string, args ...any) (int64, error) {
	result, err := t.run(query, args)
	if err != nil {
		return 0, err
	}
	if changed, err := result.RowsAffected(); changed == 0 {
		return 0, err
	}
	return result.LastInsertId()
}

// stamp returns the time, always later than the last stamp, unless the clock
// was set back: one wrong reading must not shift every time after it.
func (t *tx) stamp() int64 {
	now := t.now().UnixMicro()
	if now <= t.lastStamp && t.lastStamp-now < time.Second.Microseconds() {
		now = t.lastStamp + 1
	}
	t.lastStamp = now
	return now
}
