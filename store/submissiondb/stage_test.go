package submissiondb

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/contestarchive/contest-archive/store/sqlite"
)

func largeEntry() Entry {
	e := entryNamed("large")
	e.Input = bytes.Repeat([]byte("large"), stagedBytes/2)
	judgement := &e.Judgements[0]
	for i := range 2 * stagedBytes / caseBytes {
		judgement.Cases = append(judgement.Cases, judgement.Cases[0])
		judgement.Cases[i+1].Text = fmt.Sprint("board ", i)
	}
	return e
}

func countRows(t *testing.T, db *Queries) (n int) {
	check(t, db.file.Get(t.Context(), `SELECT (SELECT count(*) FROM chunks) + (SELECT count(*) FROM cases) + (SELECT count(*) FROM boards)`, nil, &n))
	return n
}

func TestASmallUploadDoesNotWaitForALargeOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := openNew(t)
		var adding sync.WaitGroup
		allWaiting := make(chan struct{})
		adding.Go(func() { _ = db.write(t.Context(), func(*tx) error { <-allWaiting; return nil }) })
		// The two large ones are equal, so one of them is staged in vain.
		for _, e := range []Entry{largeEntry(), largeEntry(), entryNamed("small")} {
			synctest.Wait()
			adding.Go(func() {
				if _, _, err := db.Add(t.Context(), e); err != nil {
					t.Error(err)
				}
			})
		}
		synctest.Wait()
		close(allWaiting)
		adding.Wait()

		equal(t, "the small one's id", listIDs(t, db, Filter{Text: "small"}, 10), []int64{1})
		cases := len(largeEntry().Judgements[0].Cases) + 1
		equal(t, "the census", whole(t, db), Census{Submissions: 3, Judgements: 3, Files: 2, Cases: cases, Boards: cases})
		check(t, db.Erase(t.Context(), 2))
		check(t, db.Erase(t.Context(), 3))
		equal(t, "the rows left", countRows(t, db), 3)
	})
}

func TestWhatAKilledUploadLeavesIsUnseenAndRemoved(t *testing.T) {
	now := epoch
	db, err := open(t.Context(), filepath.Join(t.TempDir(), "archive.db"), sqlite.Options{Now: func() time.Time { return now }})
	check(t, err)
	defer db.file.Close()
	e := largeEntry()
	input := contentOf(e.Input)
	_, err = db.stage(context.Background(), []*content{&input}, []*preparedJudgement{prepareWith(e.Problem, e.Judgements[0], "", "")})
	check(t, err)
	equal(t, "the files", whole(t, db).Files, 0)

	check(t, db.RemoveAbandoned(t.Context()))
	equal(t, "it is kept while it may be under way", countRows(t, db) > 0, true)
	now = now.Add(2 * stagingTime)
	check(t, db.RemoveAbandoned(t.Context()))
	equal(t, "the rows left", countRows(t, db), 0)
	equal(t, "the census", whole(t, db), Census{})
}
