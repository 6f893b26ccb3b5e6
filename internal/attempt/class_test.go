package attempt_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/attempt"
	"github.com/contestarchive/contest-archive/internal/attempt/attempttest"
	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/files/table"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

func scored(points float64) tester.Report {
	r := attempttest.Report(tester.WrongAnswer)
	r.Score = tester.Score{Points: &points, MaxPoints: new(100.0)}
	r.Groups = []tester.Group{{Name: "secret/small", Score: r.Score}}
	return r
}

func TestARejudgeShowsWhoseBestChanged(t *testing.T) {
	f := open(t)
	f.addSum(icpctest.Sum())
	// The second version gives attempt 1 fewer points, and attempt 4 more, but not more than attempt 3 has.
	attempttest.Start(t, f.Attempts, func(ctx context.Context, job judge.Job, progress func(judge.Outcome)) (judge.Outcome, error) {
		if job.Version == 2 && (job.ID() == 1 || job.ID() == 4) {
			job.Source = attempttest.Source(scored(20))
		}
		return attempttest.Work(ctx, job, progress)
	})
	for i, points := range []float64{70, 30, 50, 10} {
		attempttest.Send(t, f.Attempts, []account.Actor{ada, bo}[i/2], "sum", scored(points))
	}
	f.addSum(icpctest.Sum().With(icpctest.Files{".timelimit": "3"}))
	if figures, _ := f.Figures(t.Context(), account.Keeper, "sum"); !f.await(1).Outdated || figures.Stale != 4 {
		t.Errorf("after a new version: %+v, %+v", f.await(1).Attempt, figures)
	}
	for _, c := range []struct {
		people            []int64
		attempts, changes int
	}{{[]int64{bo.ID}, 2, 0}, {nil, 4, 1}} {
		id, err := f.RejudgeScope(t.Context(), account.Keeper, attemptdb.Scope{Problems: []string{"sum"}, People: c.people})
		f.must(err)
		for n := range int64(4) {
			f.await(n + 1)
		}
		r, err := f.Rejudged(t.Context(), account.Keeper, id)
		if err != nil || r.Attempts != c.attempts || len(r.Changes) != c.changes {
			t.Fatalf("%+v: %+v, %v", c, r, err)
		}
		for _, change := range r.Changes {
			if *change.Before.Points != 70 || *change.Now.Points != 30 || change.Now.ID != 2 {
				t.Errorf("%+v", change)
			}
		}
	}
	if f.await(1).Outdated || len(f.faults()) > 0 {
		t.Errorf("%+v, %v", f.await(1).Attempt, f.faults())
	}

	if _, err := f.catalog.Remove(t.Context(), account.Keeper, "sum", 3); !strings.Contains(err.Error(), "4 attempts by 2 people") {
		t.Errorf("removing it from an old tab: %v", err)
	}
	if _, err := f.catalog.Remove(t.Context(), account.Keeper, "sum", 4); err != nil || len(f.list(account.Keeper, attemptdb.Filter{}))+len(f.faults()) > 0 {
		t.Errorf("removing it: %v, %v", err, f.faults())
	}
}

func TestACommentIsUnreadForTheOtherSide(t *testing.T) {
	f := open(t)
	coach := f.addUsers()
	attempttest.Start(t, f.Attempts, attempttest.Work)
	id := f.await(f.send(ada, tester.Accepted)).ID
	unreadBy := func() (readers []int64) {
		for _, by := range []account.Actor{ada, bo, coach} {
			if ids, _ := f.Unread(t.Context(), by); len(ids) > 0 && f.list(by, attemptdb.Filter{})[0].Unread {
				readers = append(readers, by.ID)
			}
		}
		return readers
	}
	for _, sides := range [][2]account.Actor{{ada, coach}, {coach, ada}} {
		_, err := f.Comment(t.Context(), sides[0], id, "Hello")
		if got := unreadBy(); err != nil || !slices.Equal(got, []int64{sides[1].ID}) {
			t.Errorf("from %d, it is unread by %v: %v", sides[0].ID, got, err)
		}
		if _, err := f.Comments(t.Context(), sides[1], id); err != nil || unreadBy() != nil {
			t.Errorf("once read, it is unread by %v: %v", unreadBy(), err)
		}
	}
}

func TestSourcesThatDifferOnlyInSpacingAndComments(t *testing.T) {
	f := open(t)
	attempttest.Start(t, f.Attempts, attempttest.Work)
	for _, c := range []struct {
		name, first, second string
		identical           bool
	}{
		{"a.cpp", "int main() { return 0; } // mine", "/* it's\n mine */ int main(){\r\n\treturn 0;}", true},
		{"a.cpp", `puts("//a");`, `puts("//b");`, false},
		{"a.cpp", "#define N 1", "#define N 2", false},
		{"a.py", "print(1) # it's mine", "\ufeff# theirs\nprint( 1 )", true},
		{"a.py", "print(7 // 2)", "print(7 // 3)", false},
		{"a.py", "print('#a')", "print('#b')", false},
	} {
		first, _, err := f.Send(t.Context(), ada, attemptdb.Upload{Problem: "floodit", Name: c.name, Source: []byte(c.first)})
		f.must(err)
		f.exec(`UPDATE attempts SET fingerprint = NULL`) // as an earlier release left it
		second, _, err := f.Send(t.Context(), bo, attemptdb.Upload{Problem: "floodit", Name: c.name, Source: []byte(c.second)})
		f.must(errors.Join(err, f.FillFingerprints(t.Context())))
		others, err := f.Identical(t.Context(), account.Keeper, f.await(second.ID).Attempt)
		if err != nil || (len(others) == 1 && others[0].ID == first.ID) != c.identical {
			t.Errorf("%+v: %+v, %v", c, others, err)
		}
	}
	identical := attemptdb.Filter{Identical: true}
	if len(f.list(account.Keeper, identical)) != 4 || len(f.list(ada, identical)) > 0 || f.list(ada, attemptdb.Filter{})[5].IdenticalTo != 0 {
		t.Error("only an admin should find the two pairs")
	}
}

func TestExportsHavePointsAndEachPersonsBestSource(t *testing.T) {
	f := open(t)
	f.addUsers()
	attempttest.Start(t, f.Attempts, attempttest.Work)
	attempttest.Send(t, f.Attempts, ada, "floodit", scored(62.5))
	attempttest.Send(t, f.Attempts, ada, "floodit", scored(30))
	attempttest.Send(t, f.Attempts, bo, "floodit", scored(0))

	var out bytes.Buffer
	csv, err := table.FindFormat("csv")
	f.must(errors.Join(err, f.Export(t.Context(), ada, attemptdb.Filter{}, csv.New(&out, attempt.ExportColumns))))
	if !strings.Contains(out.String(), ",wrong-answer,,,test 2,"+attempttest.Explained+",62.5,100,group 1=62.5,") {
		t.Errorf("a student's export is:\n%s", &out)
	}

	out.Reset()
	f.must(f.ExportSources(t.Context(), account.Keeper, attemptdb.Filter{}, &out))
	z, err := zip.NewReader(bytes.NewReader(out.Bytes()), int64(out.Len()))
	f.must(err)
	for name, points := range map[string]float64{"ada/floodit/main.cpp": 62.5, "_._bo(2)/floodit/main.cpp": 0} {
		if source, err := fs.ReadFile(z, name); len(z.File) != 2 || !bytes.Equal(source, attempttest.Source(scored(points))) {
			t.Errorf("%s, of %d files: %v", name, len(z.File), err)
		}
	}
}
