package history_test

import (
	"net/url"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/archive/archivetest"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/solvers"
	"github.com/contestarchive/contest-archive/store/paging"
)

func TestFilters(t *testing.T) {
	now, ctx := new(atomic.Pointer[time.Time]), t.Context()
	now.Store(&time.Time{})
	a := archivetest.Must(archive.Open(ctx, filepath.Join(t.TempDir(), "archive.db"), solvers.All(), archive.Options{Now: func() time.Time { return *now.Load() }}))
	defer a.Close()
	submit := func(at string, u submission.Upload) {
		now.Store(new(archivetest.Must(time.Parse(time.RFC3339, at))))
		archivetest.Must(a.Submissions.Submit(ctx, account.Keeper, u))
	}
	flood, slither := []byte(a.Puzzles[0].Describe().SampleInput), []byte(a.Puzzles[1].Describe().SampleInput)
	submit("2026-03-31T12:00:00Z", submission.Upload{Name: "Spiral.in", Submitter: "Zoë", Tags: []string{"week 3,ties"}, Input: flood})
	submit("2026-03-31T23:30:00Z", submission.Upload{Name: "100%_sure.in", Submitter: "李", Note: "from the final", Input: slither})
	submit("2026-04-02T08:00:00Z", submission.Upload{Name: "broken.in", Problem: "floodit", Tags: []string{"Ties"}, Input: []byte("1\n2\n1")})
	submit("2026-04-02T08:00:00Z", submission.Upload{Name: "mine", Input: flood, Answer: []byte("1")})

	for query, want := range map[string][]int64{
		"":                                     {4, 3, 2, 1},
		"problem=slitherlink":                  {2},
		"verdict=malformed":                    {3},
		"answer=wrong-answer":                  {4},
		"submitter=ZOË":                        {1},
		"submitter=Zo":                         nil,
		"tag=TIES":                             {3, 1},
		"tag=ties&verdict=solved":              {1},
		"q=spir":                               {1},
		"q=李":                                  {2},
		"q=FINAL sure":                         {2},
		"q=%25":                                {2},
		`q=" OR *`:                             nil,
		"q=%233":                               {3},
		"id=1,3":                               {3, 1},
		"since=2026-03-31&until=2026-03-31":    {2, 1},
		"since=2026-04-01&until=2026-04-01":    nil,
		"since=2026-03-31T23:30:00.000Z":       {4, 3, 2},
		"until=2026-03-31T23:30:00.000Z":       {2, 1},
		"until=2026-03-31&tz=Pacific/Auckland": nil,
		"since=2026-04-01&until=2026-04-01&tz=+10:00":             {2},
		"since=2026-04-01&until=2026-04-01&tz=Australia/Brisbane": {2},
	} {
		filter := archivetest.Must(a.History.ParseFilter(archivetest.Must(url.ParseQuery(query)), time.UTC))
		var got []int64
		for _, s := range archivetest.Must(a.History.List(ctx, filter, paging.Request{Limit: 9})).Rows {
			got = append(got, s.ID)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s lists %v, want %v", query, got, want)
		}
	}
}
