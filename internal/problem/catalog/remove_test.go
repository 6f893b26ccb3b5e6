package catalog

import (
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
)

func TestRemovingKeepsOnlyTheFilesOfOtherProblems(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	f.add("other", icpctest.Sum(), AddOptions{})
	stored := func() []int {
		return []int{f.count("package_files"), f.count("secret_chunks"), f.count("public_chunks"), f.count("additions")}
	}
	before := stored()
	f.add("sum", icpctest.Sum(), AddOptions{})
	f.add("sum", large(), AddOptions{})
	_, err := f.SetEditorial(ctx, admin, "sum", "", "Add them.")
	check(t, err)

	_, err = f.Remove(ctx, student, "sum", 0)
	equal(t, "by a student", errs.KindOf(err), errs.Forbidden)
	_, err = f.Remove(ctx, admin, "sum", Unconfirmed)
	equal(t, "unconfirmed", strings.HasSuffix(err.Error(), "2 versions of its package and its editorial"), true)
	adding, err := f.stored.Begin(ctx)
	check(t, err)
	_, err = f.Remove(ctx, admin, "sum", 0)
	equal(t, "during an addition", errs.KindOf(err), errs.Conflict)
	adding.Close(ctx)

	_, err = f.Remove(ctx, admin, "sum", 0)
	check(t, err)
	equal(t, "stored", stored(), before)
	equal(t, "faults", f.faults(), nil)
	equal(t, "added again", f.add("sum", large(), AddOptions{})[0].Problem.Version, 1)
	equal(t, "settings", f.count("problem_settings"), 0)
}
