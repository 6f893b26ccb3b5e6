// Package huntdb stores hunts: the stress tests that people ask the server for.
// It gives all that is stored, and package attempt decides who may see it.
package huntdb

import (
	"context"
	"database/sql"
	"encoding/json"
	"math"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/store/formdb"
	"github.com/contestarchive/contest-archive/store/paging"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Hunts is the hunts in a file.
type Hunts struct{ db *sqlite.DB }

// New returns the hunts in a file.
func New(db *sqlite.DB) *Hunts { return &Hunts{db} }

// A Request is all that a hunt starts from. It never changes.
type Request struct {
	Program   Source   `json:"program"`
	Reference Source   `json:"reference"`
	Checker   Source   `json:"checker,omitzero"`
	Samples   []Sample `json:"samples"`
	// Rules are empty if they are to be learnt.
	Rules     []byte  `json:"rules,omitempty"`
	Tolerance float64 `json:"tolerance,omitempty"`
}

// A Source is a program in one file.
type Source struct {
	Name string `json:"name"`
	// Language, if set, is the id of a language. Once the source is stored, its name says that.
	Language string `json:"-"`
	Data     []byte `json:"data"`
}

// A Sample is an input and its answer.
type Sample struct {
	Input  []byte `json:"input"`
	Output []byte `json:"output"`
}

// A Result is what a hunt found. With the verdict [tester.NotRun], the report's
// message says what kept it from starting.
type Result struct {
	Report tester.Report `json:"report"`
	Rules  string        `json:"rules"` // those in use, given or learnt
}

// A Hunt is what a list shows of one.
type Hunt struct {
	ID      int64
	Created time.Time
	OwnerID int64           // 0 in an archive without accounts
	Name    string          // of the program's file
	Verdict tester.Verdict  // empty until it is done
	State   attemptdb.State // set by package attempt

	Try      int64 // new each time that it is to run
	Failures int   // of ours, so far
}

// Details are a hunt with its result or, while it runs, what it has found so far.
type Details struct {
	Hunt
	Result
	Progress      attemptdb.Progress // Tested counts the inputs
	Ahead         int                // the hunts that wait before it
	WaitingReason string
}

const selectHunts = `SELECT id, created_at, owner_id, name, verdict, try, failures FROM hunts `

func scanHunt(rows *sql.Rows) (h Hunt, err error) {
	var created int64
	err = rows.Scan(&h.ID, &created, &h.OwnerID, &h.Name, &h.Verdict, &h.Try, &h.Failures)
	h.Created = sqlite.Time(created)
	return h, err
}

// Add stores a checked request as a pending hunt, unless its owner has the most that may be pending.
func (hs *Hunts) Add(ctx context.Context, ownerID int64, r Request, mostPending int) (id int64, err error) {
	request, err := json.Marshal(r)
	if err != nil {
		return 0, err
	}
	err = hs.db.Write(ctx, func(tx *sqlite.Tx) (err error) {
		id, _, err = formdb.Once(ctx, tx, "hunts", func() (int64, error) {
			var pending int
			if err := tx.Get(`SELECT count(*) FROM hunts WHERE verdict = '' AND owner_id = ?`, []any{ownerID}, &pending); err != nil {
				return 0, err
			}
			if pending >= mostPending {
				return 0, errs.Errorf(errs.Busy, "%d of your hunts are not done yet: wait for one, or erase one", pending)
			}
			return tx.Insert(`INSERT INTO hunts (created_at, try, owner_id, name, request) VALUES (?1, ?1, ?2, ?3, ?4)`,
				tx.Stamp(), ownerID, r.Program.Name, string(request))
		})
		return err
	})
	return id, err
}

// Find returns a hunt, or errs.ErrNotFound.
func (hs *Hunts) Find(ctx context.Context, id int64) (Hunt, error) {
	return sqlite.One(ctx, hs.db, scanHunt, selectHunts+`WHERE id = ?`, id)
}

// Request returns what a hunt was sent with.
func (hs *Hunts) Request(ctx context.Context, id int64) (r Request, err error) {
	err = hs.decode(ctx, `SELECT request FROM hunts WHERE id = ?`, id, &r)
	return r, err
}

// Result returns what a hunt found, which is nothing until it is done.
func (hs *Hunts) Result(ctx context.Context, id int64) (r Result, err error) {
	err = hs.decode(ctx, `SELECT result FROM hunts WHERE id = ?`, id, &r)
	return r, err
}

func (hs *Hunts) decode(ctx context.Context, query string, id int64, into any) error {
	text, err := sqlite.One(ctx, hs.db, sqlite.Column[[]byte], query, id)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

// List returns a page of the hunts of two owners, who may be the same, newest first.
func (hs *Hunts) List(ctx context.Context, owners [2]int64, r paging.Request) (paging.Page[Hunt], error) {
	return paging.Read(r, math.MaxInt64, func(h Hunt) int64 { return h.ID }, func(before int64, limit int) ([]Hunt, error) {
		return sqlite.All(ctx, hs.db, scanHunt, selectHunts+`WHERE owner_id IN (?, ?) AND id < ? ORDER BY id DESC LIMIT ?`, owners[0], owners[1], before, limit)
	})
}

// Erase removes a hunt with all that it was sent with.
func (hs *Hunts) Erase(ctx context.Context, id int64) error {
	return hs.db.Write(ctx, func(tx *sqlite.Tx) error {
		tx.MarkErased()
		return tx.Exec(`DELETE FROM hunts WHERE id = ?`, id)
	})
}
