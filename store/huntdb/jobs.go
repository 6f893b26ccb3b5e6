package huntdb

import (
	"context"
	"encoding/json"
	"time"

	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Pending returns the hunts that are not done, oldest first. [Hunts.Add] keeps them few.
func (hs *Hunts) Pending(ctx context.Context) ([]Hunt, error) {
	return sqlite.All(ctx, hs.db, scanHunt, selectHunts+`WHERE verdict = '' AND not_before <= ? ORDER BY id`, hs.db.Now().UnixMicro())
}

// Running returns the hunts that have started and not ended.
func (hs *Hunts) Running(ctx context.Context) ([]Hunt, error) {
	return sqlite.All(ctx, hs.db, scanHunt, selectHunts+`WHERE verdict = '' AND running`)
}

// MarkRunning notes that a hunt is about to start.
func (hs *Hunts) MarkRunning(ctx context.Context, id int64) error {
	return hs.db.Write(ctx, func(tx *sqlite.Tx) error { return tx.Exec(`UPDATE hunts SET running = 1 WHERE id = ?`, id) })
}

// MarkStopped notes that the running hunts were stopped on purpose.
func (hs *Hunts) MarkStopped(ctx context.Context) error {
	return hs.db.Write(ctx, func(tx *sqlite.Tx) error {
		return tx.Exec(`UPDATE hunts SET running = 0 WHERE verdict = '' AND running`)
	})
}

// Retry gives a hunt a new try after a pause, unless its try is over.
func (hs *Hunts) Retry(ctx context.Context, h Hunt, failures int, pause time.Duration) (stored bool, err error) {
	var changed int64
	err = hs.db.Write(ctx, func(tx *sqlite.Tx) (err error) {
		changed, err = tx.Update(`UPDATE hunts SET running = 0, failures = ?, try = ?, not_before = ? WHERE id = ? AND try = ? AND verdict = ''`,
			failures, tx.Stamp(), tx.Now().Add(pause).UnixMicro(), h.ID, h.Try)
		return err
	})
	return changed > 0 && err == nil, err
}

// Finish stores a hunt's result, unless its try is over.
func (hs *Hunts) Finish(ctx context.Context, h Hunt, r Result) (stored bool, err error) {
	result, err := json.Marshal(r)
	if err != nil {
		return false, err
	}
	var changed int64
	err = hs.db.Write(ctx, func(tx *sqlite.Tx) (err error) {
		changed, err = tx.Update(`UPDATE hunts SET running = 0, verdict = ?, result = ? WHERE id = ? AND try = ? AND verdict = ''`,
			string(r.Report.Verdict), string(result), h.ID, h.Try)
		return err
	})
	return changed > 0 && err == nil, err
}
