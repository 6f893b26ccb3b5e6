package attempt

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/store/problemdb"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// MaxSource is the most bytes that a source may have. A problem may allow fewer.
const MaxSource = 256 << 10

// repeatWindow is how long the same source counts as sent by accident.
const repeatWindow = 10 * time.Minute

var errOff = errs.Errorf(errs.Forbidden, "this server runs no programs: use archive test on your own machine, or ask its admin to start it with --run-programs")

// An Upload is a program that someone sends.
type Upload struct {
	Problem string
	// Name is the file's. Without a known extension, the language is told from the source.
	Name string
	// Language, if set, is the id of a language, and overrules the name.
	Language string
	Source   []byte

	// Key makes a retry safe: a person's upload with the same key is stored once.
	Key string
	// UnlessRepeated stores nothing if the person has just sent the same program
	// for the problem, as after a double click or the Back button.
	UnlessRepeated bool
}

// Send stores an attempt, and queues it. If it repeats an earlier one, by
// Upload.Key or Upload.UnlessRepeated, it returns that one.
func (as *Attempts) Send(ctx context.Context, by account.Actor, u Upload) (a Attempt, repeated bool, err error) {
	if u.Problem == "" {
		return a, false, errs.Errorf(errs.Invalid, "name the problem that the program is for")
	}
	judging := as.judging.Load()
	if judging == nil {
		return a, false, errOff
	}
	if !mayRead(by, by.ID) {
		return a, false, errs.Errorf(errs.Unauthenticated, "sign in to send a program")
	}
	problem, err := as.catalog.Find(ctx, by, u.Problem)
	if err != nil {
		return a, false, err
	}
	if err := checkSource(u.Source, problem); err != nil {
		return a, false, err
	}
	row := newRow{Upload: u, ownerID: by.ID, hash: sha256.Sum256(u.Source)}
	row.Problem = problem.Slug
	if row.Name, row.Language, err = chooseLanguage(judging.Languages, u); err != nil {
		return a, false, err
	}

	var id int64
	err = as.db.Write(ctx, func(tx *sqlite.Tx) (err error) {
		id, err = row.findEarlier(tx)
		if repeated = err == nil; errors.Is(err, errs.ErrNotFound) {
			id, err = row.insert(tx)
		}
		return err
	})
	if err != nil {
		return a, false, err
	}
	as.verdicts.Wake()
	a, err = as.Find(ctx, by, id)
	return a, repeated, err
}

// sourceLimit returns the most bytes that a source for a problem may have.
func sourceLimit(problem problemdb.Problem) int64 {
	if problem.CodeLimit > 0 {
		return min(problem.CodeLimit, MaxSource)
	}
	return MaxSource
}

func checkSource(source []byte, problem problemdb.Problem) error {
	limit := sourceLimit(problem)
	switch {
	case len(bytes.TrimSpace(source)) == 0:
		return errs.Errorf(errs.Invalid, "the source is empty: paste a program, or choose its file")
	case int64(len(source)) > limit:
		return errs.Errorf(errs.TooLarge, "the source has %s bytes, and %s allows %s",
			humanize.Comma(int64(len(source))), problem.Title, humanize.Comma(limit))
	case strings.ContainsRune(Text(source), 0):
		return errs.Errorf(errs.Invalid, "this is not a source file: send the program's text, not a built program, a document or a zip")
	}
	return nil
}

// A newRow is a checked upload, with its language by name.
type newRow struct {
	Upload
	ownerID int64
	hash    [sha256.Size]byte
}

func (r newRow) requestKey() any {
	if r.Key == "" {
		return nil
	}
	key := sha256.Sum256(fmt.Append(nil, r.ownerID, ":", r.Key))
	return key[:]
}

// findEarlier returns the attempt that this upload repeats, or errs.ErrNotFound.
func (r newRow) findEarlier(tx *sqlite.Tx) (id int64, err error) {
	var same bool
	switch {
	case r.Key != "":
		err = tx.Get(`SELECT a.id, (problem, name, hash) = (?, ?, ?) FROM attempts a JOIN sources s ON s.id = source_id WHERE request_key = ?`,
			[]any{r.Problem, r.Name, r.hash[:], r.requestKey()}, &id, &same)
		if err == nil && !same {
			err = errs.Errorf(errs.Conflict, "this Idempotency-Key was used for attempt %d, which is another program or problem", id)
		}
		return id, err
	case r.UnlessRepeated:
		err = tx.Get(`SELECT a.id FROM attempts a JOIN sources s ON s.id = source_id
			WHERE problem = ? AND owner_id = ? AND created_at > ? AND hash = ? AND language = ? AND verdict != 'judge-error'
			ORDER BY created_at DESC LIMIT 1`,
			[]any{r.Problem, r.ownerID, tx.Now().Add(-repeatWindow).UnixMicro(), r.hash[:], r.Language}, &id)
		return id, err
	}
	return 0, errs.ErrNotFound
}

func (r newRow) insert(tx *sqlite.Tx) (int64, error) {
	if err := tx.Exec(`INSERT INTO sources (hash, data) VALUES (?, ?) ON CONFLICT DO NOTHING`, r.hash[:], r.Source); err != nil {
		return 0, err
	}
	id, err := tx.Insert(`INSERT INTO attempts (created_at, owner_id, problem, name, language, request_key, source_id)
		SELECT ?, ?, ?, ?, ?, ?, id FROM sources WHERE hash = ?`,
		tx.Stamp(), r.ownerID, r.Problem, r.Name, r.Language, r.requestKey(), r.hash[:])
	if err != nil {
		return 0, err
	}
	return id, enqueue(tx, id, r.ownerID, verdictStep, false)
}
