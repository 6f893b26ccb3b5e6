package archive

import (
	"io"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/assignment/clics"
	"github.com/contestarchive/contest-archive/internal/assignment/clics/clicstest"
	"github.com/contestarchive/contest-archive/internal/assignment/contest"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/store/paging"
)

func fillContests(t *testing.T, f *Archive, coach, ana account.Actor) {
	u := contest.Upload{Files: []clics.File{{Name: "feed", Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(clicstest.Feed)), nil }}}}
	defer u.Close()
	mustDo(u.AddPath(icpctest.Sum().Dir(t, "sum")))
	id := must(f.Contests.Import(t.Context(), coach, &u, catalog.AddOptions{})).ID
	mustDo(f.Contests.Sit(t.Context(), ana, id))
	mustDo(f.Contests.Send(t.Context(), ana, id, "A: Adding up", "Can a number be negative?"))
}

func describeContests(t *testing.T, f *Archive, say func(string, ...any)) {
	ctx, by := t.Context(), account.Keeper
	for _, c := range must(f.Contests.List(ctx, by, paging.Request{Limit: 100})).Rows {
		var standings strings.Builder
		must(f.Contests.Export(ctx, by, c.ID, contest.Query{}, contest.Formats[0], &standings))
		say("contest %q from %v to %v: %q", c.Title, c.Start, c.End, standings.String())
		for _, s := range must(f.Contests.Sittings(ctx, by, c.ID)) {
			say("  sat by %s from %v", s.Person, s.Start)
		}
		for _, m := range must(f.Contests.Messages(ctx, by, c)) {
			say("  %s asks %q", m.Author, m.Question)
		}
	}
}
