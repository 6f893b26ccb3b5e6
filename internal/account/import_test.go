package account

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/migrations"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

const somePassword = "four words of mine"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newAccounts(t *testing.T) *Accounts {
	db := must(sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "archive.db"), migrations.Files, sqlite.Options{}))
	t.Cleanup(func() { db.Close() })
	return New(db)
}

func TestImportingAgainAddsOnlyTheNew(t *testing.T) {
	a, ctx := newAccounts(t), t.Context()
	must(a.Add(ctx, Keeper, "Ben Ito", somePassword, false))
	must(a.Add(ctx, Keeper, "coach", somePassword, true))
	const first = "Ana Silva,007,ana@x.org\nAna Silva,008,home@x.org\nCy Silva,009,home@x.org\nben ito,010,\nCoach,,c@x.org\n=Di (Dee),011,\n"
	for _, step := range []struct{ rows, want string }{
		{first, "[Ana Silva|Ana Silva 2|Cy Silva|Di Dee] 2 [Ben Ito coach]"},
		{first, "[] 6 []"},
		{"Ana Silva,7,\nAna Silva-Ng,,ANA@x.org\nEve,,", "line 3 of the roster: Ana Silva-Ng has the email address of Ana Silva"},
		{"Eve,,\nFay,010,", "line 3 of the roster: Fay has the student number of ben ito"},
		{"Eve,,\nAna Silva,,", "line 3 of the roster: more than one person is called Ana Silva"},
		{"Eve,,\nEve,,", "line 3 of the roster: more than one person is called Eve"},
		{"Ana Silva-Ng,7,ana@x.org\nEve,,\nBen Ito,012,\nBen Ito,012,", "[Eve|Ben Ito 2] 1 []"},
		{"Eve,,eve@x.org", "[] 1 []"},
	} {
		done, err := a.Import(ctx, Keeper, []byte("Name,Student number,Email\n"+step.rows), "Term", LinkDays)
		var names []string
		for _, link := range done.Links {
			names = append(names, link.Name)
		}
		got := fmt.Sprintf("[%s] %d %s", strings.Join(names, "|"), done.Known, done.ByName)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, step.want) {
			t.Errorf("%q:\n got %s\nwant %s", step.rows, got, step.want)
		}
	}
	if ana := must(a.People(ctx, Keeper))[0]; ana.Number != "007" || ana.FullName != "Ana Silva-Ng" {
		t.Errorf("Ana is now %+v", ana)
	}
	if groups := must(a.Groups(ctx, Keeper)); len(groups) != 1 || len(groups[0].Members) != 7 {
		t.Errorf("the groups are %v, want one of all but the admin", groups)
	}
}

func TestALinkSetsOnlyAFirstPassword(t *testing.T) {
	a, ctx := newAccounts(t), t.Context()
	first := must(a.Import(ctx, Keeper, []byte("Name\nAna\nBen"), "", LinkDays)).Links
	if _, err := a.SignIn(ctx, "Ana", "", ""); errs.KindOf(err) != errs.Unauthenticated {
		t.Errorf("signing in with no password: %v", err)
	}
	second := must(a.NewLinks(ctx, Keeper, LinkDays))
	must(a.Join(ctx, first[0].Secret, "", somePassword, ""))
	must(a.SignIn(ctx, "Ana", somePassword, ""))
	for _, link := range []string{first[0].Secret, second[0].Secret} {
		if _, err := a.Invitation(ctx, link); errs.KindOf(err) != errs.NotFound {
			t.Errorf("a link outlives the password that it was for: %v", err)
		}
	}
	if links := must(a.NewLinks(ctx, Keeper, LinkDays)); len(links) != 1 || links[0].Name != "Ben" {
		t.Errorf("new links for %v, want only Ben", links)
	}
	if _, err := a.NewLinks(ctx, Actor{ID: 1}, LinkDays); errs.KindOf(err) != errs.Forbidden {
		t.Errorf("a member asks for links: %v", err)
	}
}
