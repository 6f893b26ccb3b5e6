package browsertest_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/attempt/attempttest"
	"github.com/contestarchive/contest-archive/internal/attempt/judge"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/web"
	"github.com/contestarchive/contest-archive/web/internal/browsertest"
)

// greedy plays Flood-It by the contest's rule. With >= for its last >, a tie goes
// to the highest colour.
const greedy = `#include <cstdio>
#include <cstring>
int n; char g[22][22]; bool seen[22][22];
int fill(char b[22][22], int r, int c, char from, char to) {
  if (r < 0 || c < 0 || r >= n || c >= n || seen[r][c] || b[r][c] != from) return 0;
  seen[r][c] = true; b[r][c] = to;
  return 1 + fill(b, r+1, c, from, to) + fill(b, r-1, c, from, to) + fill(b, r, c+1, from, to) + fill(b, r, c-1, from, to);
}
int paint(char b[22][22], char to) { memset(seen, 0, sizeof seen); return fill(b, 0, 0, b[0][0], to); }
int main() {
  int t; scanf("%d", &t);
  while (t--) {
    scanf("%d", &n);
    for (int r = 0; r < n; r++) scanf("%s", g[r]);
    int moves = 0, count[7] = {};
    while (paint(g, g[0][0]) < n * n) {
      int best = 0, most = 0;
      for (int k = 1; k <= 6; k++) {
        char b[22][22]; memcpy(b, g, sizeof g);
        paint(b, '0' + k);
        int size = paint(b, '0' + k);
        if (size > most) most = size, best = k;
      }
      paint(g, '0' + best); moves++; count[best]++;
    }
    printf("%d\n%d %d %d %d %d %d\n", moves, count[1], count[2], count[3], count[4], count[5], count[6]);
  }
}
`

func TestAnAssignmentIsSetSolvedAndGraded(t *testing.T) {
	site := serveClub(t, web.Options{}, "Ana", "Ben")
	runner, err := program.New(t.Context(), program.Options{Sandbox: true, CacheDir: t.TempDir()})
	if err == nil {
		_, err = exec.LookPath("g++")
	}
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("this test needs the sandbox and g++:", err)
	} else if err != nil {
		t.Fatal(err)
	}
	attempttest.Start(t, site.Archive.Attempts, judge.New(runner, site.Archive.Puzzles, site.Archive.Catalog.Files()).Work)
	p := site.Open("/sign-in?next=/assignments")
	signInAsCoach(p)
	p.Click("main .primary")
	p.WaitText("h1", "Set an assignment")
	p.Audit()
	p.Type("[name=title]", "Week 1")
	p.Click("[value=floodit]")
	p.Click("main .primary")
	p.WaitText("#standings", "Ben")
	switchTo := func(name, next string) {
		p.Go("/assignments") // a live page could poll just as its session ends, and log a 401
		leave(p, `document.querySelector(".account-corner form").submit()`)
		p.Go("/sign-in?next=" + next)
		p.Type("[name=name]", name)
		p.Type("[name=password]", coachPassword)
		p.Click("main .primary")
		p.WaitText(".account-corner", name)
	}

	switchTo("Ana", "/")
	p.WaitText(".due-work", "Not tried")
	p.Audit()
	p.Click(".own-problems a")
	p.WaitText("#attempt", "Send your program")
	chooseFile(t, p, "[data-attempt] [type=file]", "flood.cpp", strings.Replace(greedy, "size > most", "size >= most", 1))
	p.Click("[data-attempt] .primary")
	p.WaitText("h1", "Attempt 1")
	attempttest.Await(t, site.Archive.Attempts, account.Keeper, 1)
	p.WaitText(".cause", "highest")
	p.Audit()

	switchTo("coach", "/assignments/1")
	p.WaitText("#stuck", "highest")
	p.Audit()

	switchTo("Ana", "/attempts/1")
	p.Click("#edit summary")
	browsertest.Eval[string](p, `(box => box.value = box.value.replace(">= most", "> most"))(document.querySelector("#edit textarea"))`)
	p.Click("#edit .primary")
	p.WaitText("h1", "Attempt 2")
	attempttest.Await(t, site.Archive.Attempts, account.Keeper, 2)
	p.WaitText("header:has(h1)", "Accepted")

	switchTo("coach", "/assignments/1")
	p.WaitText("#standings", "✓ Solved")
	// The page follows an attempt that is made while it is open.
	ben, err := site.Archive.Accounts.Named(t.Context(), "Ben")
	if err == nil {
		_, _, err = site.Archive.Attempts.Send(t.Context(), account.ActorOf(ben), attemptdb.Upload{Problem: "floodit", Name: "a.cpp", Source: []byte("no program")})
	}
	if err != nil {
		t.Fatal(err)
	}
	attempttest.Await(t, site.Archive.Attempts, account.Keeper, 3)
	p.WaitText("#stuck", "Compile error")
	p.Click(".menu summary")
	browsertest.Eval[bool](p, `(fetch(document.querySelector(".menu a").href).then(r => r.text()).then(text => window.grades = text), true)`)
	p.Wait(`/\nAna,1,0,2,.*,solved,2,.*\r\nBen,0,0,1,.*,tried,1,,0,100,/.test(window.grades)`, "true")
}
