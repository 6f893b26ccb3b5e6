package catalog

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
)

type schedule struct{ held, pastDue bool }

func (s schedule) HeldUntil(context.Context, account.Actor, string) (time.Time, error) {
	if s.held {
		return time.Now().Add(time.Hour), nil
	}
	return time.Time{}, nil
}

func (schedule) UnaidedUntil(context.Context, account.Actor, string) (time.Time, error) {
	return time.Time{}, nil
}

func (s schedule) DueFor(context.Context, account.Actor, string) (time.Time, error) {
	if s.pastDue {
		return time.Now().Add(-time.Hour), nil
	}
	return time.Now().Add(time.Hour), nil
}

func TestWhenAStudentSeesOpenTestsAndTheEditorial(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	f.add("sum", icpctest.Sum(), AddOptions{})
	_, _, err := f.OpenPackage(ctx, student, "sum")
	equal(t, "secret tests", errs.KindOf(err), errs.Forbidden)
	_, err = f.SetTestsOpen(ctx, admin, "sum", true)
	check(t, err)
	p, err := f.SetEditorial(ctx, admin, "sum", "", "Add *them*.<script>alert(1)</script>")
	check(t, err)

	for _, when := range []schedule{{}, {pastDue: true}, {held: true, pastDue: true}} {
		f.Schedule = when
		settings, err := f.Settings(ctx, student, p)
		check(t, err)
		equal(t, "editorial", strings.Contains(settings.EditorialHTML, "<em>them</em>"), when.pastDue && !when.held)
		equal(t, "script", strings.Contains(settings.EditorialHTML, "<script"), false)
		pkg, _, err := f.OpenPackage(ctx, student, "sum")
		if equal(t, "open", err == nil, !when.held); err == nil {
			equal(t, "the files of two tests", len(pkg.Files()), 4)
		}
	}
}
