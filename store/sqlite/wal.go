package sqlite

import (
	"context"
	"os"
	"time"
)

const (
	// maxLog is the size past which the writer stops to empty the log.
	maxLog = 32 << 20
	// readerTimeout is how long it then waits for the reads under way.
	readerTimeout = 250 * time.Millisecond
	// retryPause is the time between tries to clear erased content from the log.
	retryPause = 200 * time.Millisecond
)

// A writeAheadLog keeps SQLite's log from growing without end. SQLite starts the
// log afresh only at a moment when nobody reads from it, and on a busy server
// that moment never comes unless the writer waits for it.
type writeAheadLog struct {
	connection *connection
	path       string

	// stuckAt is the size at which the log could not be emptied, for a long read
	// such as a backup or for lack of room. Waiting again after every commit
	// would hold up each upload.
	stuckAt int64
	// holdsErased asks for the log to be emptied, whatever its size.
	holdsErased bool
	// retry is not nil while erased content waits for a long read to end.
	retry <-chan time.Time
}

// trim empties the log if that is due. Failing is harmless: all that the log
// holds is safe there.
func (l *writeAheadLog) trim() {
	info, err := os.Stat(l.path)
	if err != nil {
		return
	}
	if info.Size() < l.stuckAt {
		l.stuckAt = 0
	}
	if info.Size() < l.stuckAt+maxLog && !l.holdsErased {
		return
	}
	if l.holdsErased {
		l.holdsErased, l.retry = false, time.After(retryPause)
	}
	l.stuckAt = info.Size()
	l.empty(readerTimeout)
}

// empty copies the log into the database and cuts it to nothing, and waits so long
// for the reads that prevent it.
func (l *writeAheadLog) empty(wait time.Duration) {
	for start := time.Now(); ; time.Sleep(time.Millisecond) {
		var busy, frames, copied int
		err := Get(context.Background(), l.connection, `PRAGMA wal_checkpoint(TRUNCATE)`, nil, &busy, &frames, &copied)
		if err == nil && busy == 0 {
			l.stuckAt, l.retry = 0, nil
			return
		}
		if err != nil || time.Since(start) > wait {
			break
		}
	}
	if l.retry != nil {
		l.retry = time.After(retryPause)
	}
}
