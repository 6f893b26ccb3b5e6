package store

import (
	"context"
	"database/sql"
	"time"
)

// A tx is the writer's open transaction. It takes no context: once a write has
// begun, it runs to its end.
type tx struct {
	*writer
	// Changes to totals and to the search index are gathered, and written once
	// before the commit.
	totals map[totalKey]int64
	terms  map[int64]listing
}

func (t *tx) prepare(query string) (*sql.Stmt, error) {
	if statement, ok := t.statements[query]; ok {
		return statement, nil
	}
	statement, err := t.conn.PrepareContext(context.Background(), query)
	if err == nil {
		t.statements[query] = statement
	}
	return statement, err
}

func (t *tx) each(ctx context.Context, query string, args []any, scan func(*sql.Rows) error) error {
	statement, err := t.prepare(query)
	if err != nil {
		return err
	}
	return eachRow(ctx, statement, args, scan)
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

func (t *tx) run(query string, args []any) (sql.Result, error) {
	statement, err := t.prepare(query)
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(context.Background(), args...)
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
