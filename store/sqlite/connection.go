package sqlite

import (
	"context"
	"database/sql"
	"errors"
)

// A connection is one connection, with the statements that were prepared on it. It
// serves one goroutine.
type connection struct {
	pool       *sql.DB
	conn       *sql.Conn
	statements map[string]*sql.Stmt
}

func openConnection(ctx context.Context, f file, pragmas ...string) (*connection, error) {
	pool := f.connect(pragmas...)
	conn, err := pool.Conn(ctx)
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	return &connection{pool, conn, map[string]*sql.Stmt{}}, nil
}

func (c *connection) prepare(query string) (*sql.Stmt, error) {
	if statement, ok := c.statements[query]; ok {
		return statement, nil
	}
	statement, err := c.conn.PrepareContext(context.Background(), plannedOnce(query))
	if err == nil {
		c.statements[query] = statement
	}
	return statement, err
}

// Each implements [Querier].
func (c *connection) Each(ctx context.Context, query string, args []any, scan func(*sql.Rows) error) error {
	statement, err := c.prepare(query)
	if err != nil {
		return err
	}
	return eachRow(ctx, statement, args, scan)
}

func (c *connection) execute(query string, args ...any) (sql.Result, error) {
	statement, err := c.prepare(query)
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(context.Background(), args...)
}

// Close ends the connection, and any transaction that it has open.
func (c *connection) Close() error {
	for _, statement := range c.statements {
		statement.Close()
	}
	return errors.Join(c.conn.Close(), c.pool.Close())
}

// A Snapshot reads the database as it was at its first query, whatever is
// written meanwhile. It serves one goroutine, and keeps the log from being
// emptied until it is closed.
type Snapshot struct{ *connection }

// Snapshot starts a long read on a connection of its own.
func (db *DB) Snapshot(ctx context.Context) (Snapshot, error) {
	c, err := openConnection(ctx, db.file, waitForLocks, "cache_size(-32768)")
	if err != nil {
		return Snapshot{}, err
	}
	if _, err := c.execute(`BEGIN`); err != nil {
		return Snapshot{}, errors.Join(err, c.Close())
	}
	return Snapshot{c}, nil
}
