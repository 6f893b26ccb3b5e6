package main

import (
	"bytes"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/web"
)

func TestProblemsOnAServer(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	a, err := archive.Open(ctx, filepath.Join(t.TempDir(), "archive.db"), problems, archive.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer a.Close()
	server := httptest.NewServer(web.New(a, web.Options{}))
	defer server.Close()
	expect := func(want string, args ...string) {
		t.Helper()
		var out bytes.Buffer
		cmd := rootCommand()
		cmd.SetOut(&out)
		cmd.SetErr(&out)
		cmd.SetArgs(append(append([]string{"problem"}, args...), "--server", server.URL))
		if err := cmd.ExecuteContext(ctx); err != nil {
			out.WriteString(err.Error())
		}
		if !strings.Contains(out.String(), want) {
			t.Errorf("%v: want %q in:\n%s", args, want, &out)
		}
	}

	linked := icpctest.Sum().With(icpctest.Files{"problem.yaml": "name: Linked", "data/secret/again": "-> ../sample"})
	contest := linked.Under("round/linked").With(icpctest.Sum().Without(".timelimit").Under("sum")).Dir(t, "Autumn 2026")
	expect("added sum: Sum of Two (2 tests, 1.5 s, hidden)", "add", contest, "--hidden", "--time-limit", "1.5")
	expect("unchanged linked", "add", filepath.Join(contest, "round", "linked"))
	expect("linked is shown", "hide", "linked", "--undo")
	expect("is still shown", "add", filepath.Join(contest, "round", "linked"), "--hidden")
	expect("Autumn 2026", "list", "linked")

	if _, err := a.Accounts.Add(ctx, account.Keeper, "coach", "four words of mine", true); err != nil {
		t.Fatal(err)
	}
	expect("give it with --token", "add", contest)
}
