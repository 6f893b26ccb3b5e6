package sqlite

import (
	"context"
	"database/sql"
)

// checkpointPages is how many pages the log gathers before they are copied into
// the database. More would take a few more uploads a second, but a longer copy
// delays the commits that share the disk with it.
const checkpointPages = 2000

// A checkpointer copies the log into the database while the writer goes on.
// SQLite's own checkpoints run inside a commit, and so hold up an upload.
//
// The log starts afresh only once all of it is copied. So when the background copy
// ends, the writer itself copies the little that it has written meanwhile. A copy
// that fails is harmless: the pages stay in the log.
type checkpointer struct {
	pool *sql.DB
	done chan struct{} // not nil while a copy runs
}

// startIfDue is called by the writer after each commit.
func (c *checkpointer) startIfDue(writer Querier) {
	if c.done != nil {
		return
	}
	var busy, pages, copied int
	if Get(context.Background(), writer, `PRAGMA wal_checkpoint(NOOP)`, nil, &busy, &pages, &copied) != nil || pages-copied < checkpointPages {
		return
	}
	c.done = make(chan struct{})
	go func() {
		defer close(c.done)
		_, _ = c.pool.Exec(`PRAGMA wal_checkpoint(PASSIVE)`)
	}()
}

// finish waits for the copy that is running, if one is, and copies the rest.
func (c *checkpointer) finish(writer *connection) {
	if c.done != nil {
		<-c.done
		c.done = nil
		_, _ = writer.execute(`PRAGMA wal_checkpoint(PASSIVE)`)
	}
}
