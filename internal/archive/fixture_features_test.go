package archive

import (
	"context"
	"crypto/sha256"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/attempt/attempttest"
	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/problem/load"
	"github.com/contestarchive/contest-archive/internal/score"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/store/paging"
	"github.com/contestarchive/contest-archive/store/problemdb"
	"github.com/contestarchive/contest-archive/store/rundb"
)

// fillFeatures is fillFixture for the tables of [Features].
func fillFeatures(t *testing.T, f *Archive, coach, ana account.Actor) {
	ctx := t.Context()
	source := must(load.Open(icpctest.Sum().Dir(t, "sum")))
	defer source.Close()
	must(f.Catalog.Add(ctx, coach, catalog.AddOptions{}, source))

	id := must(f.Assignments.Save(ctx, coach, assignmentdb.Draft{
		Settings: assignmentdb.Settings{Title: "Week 3", Opens: fixtureTime, Due: fixtureTime.AddDate(0, 0, 7), HoldExplanations: true},
		Problems: []assignmentdb.Problem{{Slug: "sum", Points: 30}, {Slug: "floodit", Points: 70}}, People: []int64{ana.ID}, Groups: fillRoster(t, f, coach),
	}))
	mustDo(f.Assignments.Extend(ctx, coach, id, ana.ID, fixtureTime.AddDate(0, 0, 9)))
	fillContests(t, f, coach, ana)

	stop := attempttest.Start(t, f.Attempts, attempttest.Work)
	wrong := attempttest.Send(t, f.Attempts, ana, "sum", attempttest.Report(tester.WrongAnswer))
	attempttest.Send(t, f.Attempts, ana, "floodit", attempttest.Report(tester.Accepted))
	must(f.Attempts.Comment(ctx, coach, wrong.ID, "Try a negative number."))
	fillHunt(t, f, ana)
	stop()
	stop = attempttest.Start(t, f.Attempts, func(ctx context.Context, _ judge.Job, _ func(judge.Outcome)) (judge.Outcome, error) {
		<-ctx.Done()
		return judge.Outcome{}, ctx.Err()
	})
	_, _, err := f.Attempts.Send(ctx, ana, attemptdb.Upload{Problem: "sum", Name: "waiting.py", Source: []byte("print(3)\r\n")})
	mustDo(err)
	stop()
	fillRejudge(t, f, coach)

	must(f.Runs.Keep(ctx, ana, score.Upload{
		Name: "beam", Problem: "floodit", InputName: "scored.in", Input: []byte("1\n2\n12\n21\n"),
		Boards: []rundb.Entry{{Game: "321", BestGame: "21", LowerBound: 2}},
	}))
}

// describeFeatures says nothing of an archive that has used none of them.
func describeFeatures(t *testing.T, f *Archive, submissions []int64, say func(string, ...any)) {
	ctx, by := t.Context(), account.Keeper
	for _, p := range must(f.Catalog.List(ctx, by, problemdb.Query{})).Rows {
		if p.BuiltIn != nil {
			continue
		}
		pkg, files, err := f.Catalog.Package(ctx, by, p.Slug, 0)
		mustDo(err)
		say("problem %s %q, version %d, hidden %t, %v", p.Slug, p.Title, p.Version, p.Hidden, p.TimeLimit)
		for _, test := range pkg.Tests {
			say("  test %s: %q", test.Name, must(problem.ReadFile(ctx, files, test.Input)))
		}
	}
	for _, a := range must(f.Attempts.List(ctx, by, attemptdb.Filter{}, paging.Request{Limit: 100})).Rows {
		_, source, err := f.Attempts.Source(ctx, by, a.ID)
		mustDo(err)
		report := must(f.Attempts.Details(ctx, by, a.ID)).Report
		say("attempt %d by %q at %s, %s %x: %s %q, %d tests, mistake %q, explained %t", a.ID, a.Person, a.Problem, a.Name,
			sha256.Sum256(source), a.State, a.Verdict, len(report.Tests), a.Mistake, report.Smallest != nil)
		for _, comment := range must(f.Attempts.Comments(ctx, by, a.ID)) {
			say("  comment %q", comment.Text)
		}
	}
	describeRoster(t, f, say)
	describeHunts(t, f, say)
	for _, a := range must(f.Assignments.List(ctx, by, paging.Request{Limit: 100})).Rows {
		say("assignment %q from %v to %v, held %t, shared %t", a.Title, a.Opens, a.Due, a.HoldExplanations, a.ShareStandings)
		for _, row := range must(f.Assignments.Table(ctx, by, a.ID)).Rows {
			for i, cell := range row.Cells {
				say("  %s until %v on %s: %s after %d", row.Person, row.Due, a.Problems[i].Slug, cell.Status, cell.Attempts)
			}
		}
	}
	describeContests(t, f, say)
	for _, id := range submissions {
		for _, run := range must(f.Runs.Ranking(ctx, id, paging.Request{Limit: 100})).Rows {
			say("run %q of submission %d: %d moves, best %d", run.Name, id, run.Moves, run.BestMoves)
		}
	}
}
