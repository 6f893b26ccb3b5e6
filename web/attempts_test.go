package web_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/attempt"
	"github.com/contestarchive/contest-archive/internal/attempt/attempttest"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/web"
)

const pastedProgram = "#include <cstdio>\nint main() { puts(\"<b>\"); }\n"

func newJudgingSite(t *testing.T) *testSite {
	s := newTestSite(t)
	attempttest.Start(t, s.archive.Attempts, attempttest.Work)
	return s
}

func (s *testSite) attempts() []api.Attempt {
	var page struct{ Attempts []api.Attempt }
	s.get("/api/v1/attempts").is(200).decode(&page)
	return page.Attempts
}

// TestEveryRouteAsAnotherStudent calls every route with ids that name one
// student's attempt, as a classmate who must learn nothing of it and change nothing.
func TestEveryRouteAsAnotherStudent(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{})
	attempttest.Start(t, c.archive.Attempts, attempttest.Work)
	author, classmate := c.add("author", false), c.add("another student", false)
	report := attempttest.Report(tester.WrongAnswer)
	sent := attempttest.Send(t, c.archive.Attempts, account.ActorOf(author), "floodit", report)
	own := c.signedIn("author")
	own.post("/attempts/1/comments", "text", "PRIVATE-WORDS").is(303)
	private := []string{attempttest.Explained, "PRIVATE-WORDS", string(attempttest.Source(report)[1:40])}
	own.get("/attempts/1").is(200, private...).lacks(attempttest.Secret).lacks("secret/01")

	fill := strings.NewReplacer(":slug", "floodit")
	for role, p := range map[string]*person{"another student": c.signedIn(classmate.Name), "their token": c.script(classmate), "guest": c.guest()} {
		for _, r := range c.handler.(*echo.Echo).Routes() {
			if r.Path == "/sign-out" || strings.HasSuffix(r.Path, "/revoke") {
				continue
			}
			path := regexp.MustCompile(`:\w+|\*`).ReplaceAllString(fill.Replace(r.Path), "1")
			reply := p.send(r.Method, path+"?person=author&text=hello", "", nil)
			for _, text := range private {
				if strings.Contains(reply.Body.String(), text) {
					t.Errorf("%s %s shows %q to %s", r.Method, r.Path, text, role)
				}
			}
			if strings.Contains(r.Path, "/attempts/:id") && reply.Code < http.StatusUnauthorized {
				t.Errorf("%s %s as %s: status %d", r.Method, r.Path, role, reply.Code)
			}
		}
	}
	if now, err := c.archive.Attempts.Find(t.Context(), account.Keeper, sent.ID); err != nil || now.Comments != 1 || now.State != attemptdb.Done {
		t.Errorf("the attempt was changed: %+v, %v", now, err)
	}
	coach := c.cast("admin")
	coach.get("/attempts/1").is(200, private...)
	coach.post("/attempts/1/comments", "text", "Look at <ties>").is(303)
	own.get("/attempts/1").is(200, "Look at &lt;ties&gt;", "Coach").lacks("Erase")
	coach.post("/attempts/1/erase").is(303)
	own.get("/attempts/1").is(404)
}

func TestAPlainServerTakesNoAttempts(t *testing.T) {
	t.Parallel()
	s := newTestSite(t)
	s.get("/problems/floodit").is(200).has("This server runs no programs", "archive test floodit").lacks("data-attempt")
	s.get("/attempts").is(200).has("--run-programs")
	s.send("POST", "/api/v1/attempts?problem=floodit&name=a.cpp", pastedProgram).is(403).has("--run-programs")
}

func TestSendingTheFormTwiceMakesOneAttempt(t *testing.T) {
	t.Parallel()
	s := newJudgingSite(t)
	source := string(attempttest.Source(attempttest.Report(tester.Accepted)))
	send := func() testReply { return s.post("/attempts", "problem", "floodit", "file@Mine.cpp", source).is(200) }
	send().has("Attempt 1", "Mine.cpp")
	send().has("Attempt 1")
	attempttest.Await(t, s.archive.Attempts, account.Keeper, 1)
	s.setClock("2026-03-31T12:05:00Z")
	send().has("Attempt 1", "no new attempt was made")
	for range 2 {
		s.post("/attempts/1/again").is(200).has("Attempt 2", "The source is the same as in attempt 1")
	}
	s.setClock("2026-03-31T13:00:00Z")
	send().has("Attempt 3")
}

func TestARefusedFormKeepsItsSource(t *testing.T) {
	t.Parallel()
	s := newJudgingSite(t)
	s.post("/attempts", "problem", "floodit", "source", "what <is> this").is(400).has("cannot be told", "what &lt;is&gt; this</textarea>")
	s.post("/attempts", "problem", "floodit", "file@a.rs", "fn main() {}").is(400).has("no compiler for Rust", "fn main() {}</textarea>")
	s.post("/attempts", "problem", "chess", "source", pastedProgram).is(404).has("no problem", "int main()")
	s.post("/attempts", "problem", "floodit", "file@a.cpp", strings.Repeat("x", 50_001)).is(413).has("Flood-It allows 50,000", "xxx</textarea>")
	s.post("/attempts", "problem", "slitherlink", "file@a.cpp", strings.Repeat("x", attempt.MaxSource+1)).is(413).has("262,145 bytes")
	s.post("/attempts", "problem", "floodit", "file@a.out", "\x7fELF\x00\x00").is(400).has("not a source file").lacks("ELF")
	s.post("/attempts", "problem", "floodit", "source", " \r\n").is(400).has("is empty")
	if kept := s.attempts(); len(kept) > 0 {
		t.Errorf("stored %+v", kept)
	}
}

func TestAnAttemptsPageShowsItsSourceAndWhatChanged(t *testing.T) {
	t.Parallel()
	s := newJudgingSite(t)
	s.post("/attempts", "problem", "floodit", "source", strings.ReplaceAll(pastedProgram, "\n", "\r\n")).is(200).
		has("C++", `<span class="keyword">int</span>`, "&lt;b&gt;").lacks("<b>\"", "style=", "What changed")
	if got := s.get("/api/v1/attempts/1/source").is(200).body; got != pastedProgram {
		t.Errorf("the source is %q", got)
	}
	s.post("/attempts", "problem", "floodit", "source", strings.Replace(pastedProgram, "puts", "printf", 1)).is(200).
		has("What changed since", `removed">-int main() { puts`, `added">+int main() { printf`)
}

func TestAFailingBoardIsReplayedAndNotStored(t *testing.T) {
	t.Parallel()
	s := newJudgingSite(t)
	report := attempttest.Report(tester.WrongAnswer)
	for i, problem := range []struct{ slug, input, want string }{
		{"floodit", "1\n2\n12\n34\n", "Move 1 of 3"},
		{"slitherlink", "1\n1 1\n#-#\n.3.\n#.#\n", "fault-list"},
	} {
		report.Smallest.Input = problem.input
		attempttest.Send(t, s.archive.Attempts, account.Keeper, problem.slug, report)
		s.get(fmt.Sprintf("/attempts/%d?step=1", i+1)).is(200).has("<svg", problem.want, "Wrong answer: 1 of 2 tests passed").lacks("/boards/", "http-equiv")
	}
	s.get("/boards/1").is(404)
}

func TestSendingThroughTheAPI(t *testing.T) {
	t.Parallel()
	s := newJudgingSite(t)
	source := "\xef\xbb\xbf" + pastedProgram + "\r\n// \xff"
	send := func(source string) testReply {
		return s.send("POST", "/api/v1/attempts?problem=floodit&name=src/a.cpp", source, "Idempotency-Key", "k", "Content-Type", "application/x-www-form-urlencoded")
	}
	for range 2 {
		send(source).is(202).has(`"id":1,"state":`, `"name":"a.cpp"`)
	}
	send(source + "\n").is(409)
	if got := s.get("/api/v1/attempts/1/source").is(200).body; got != source {
		t.Errorf("the source is %q", got)
	}
	s.post("/api/v1/attempts?problem=slitherlink", "anything@=b.py", "print(1)").is(202).has(`"language":"Python"`)
	s.post("/api/v1/attempts?problem=floodit", "a@a.py", "1", "b@b.py", "2").is(400).has("one file")
	s.send("POST", "/api/v1/attempts?problem=floodit&name=a.py", strings.Repeat("x", 2<<20)).is(413).has("256 KiB")

	var first struct{ Next string }
	s.get("/api/v1/attempts?limit=1").has(`"id":2`).lacks(`"id":1`)
	s.get("/api/v1/attempts?limit=1").decode(&first)
	s.get("/api/v1/attempts?limit=1&cursor="+first.Next).has(`"id":1`, `"next":""`)
	s.get("/api/v1/attempts?verdict=solved").is(400)
	s.get("/attempts?since=soon").is(400).has("not a date")
	s.get("/attempts?until=2026-03-30").is(200).has("No attempt matches")
	s.get("/api/v1/attempts/export?problem=slitherlink").is(200).has("id,created_at,person", ",slitherlink,'=b.py,Python,").lacks("floodit")
}

func TestAttemptsAreLimitedByTheHour(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{AttemptsPerHour: 1})
	attempttest.Start(t, c.archive.Attempts, attempttest.Work)
	p := c.cast("member")
	p.post("/attempts", "problem", "floodit", "source", pastedProgram).is(303)
	p.post("/attempts", "problem", "floodit", "source", pastedProgram+"// kept").is(429, "limit on attempts", "// kept")
	p.send("POST", "/api/v1/attempts?problem=floodit", "", strings.NewReader(pastedProgram)).is(429)
	c.cast("other").post("/attempts", "problem", "floodit", "source", pastedProgram).is(303)
}

func TestAProblemsPageCountsItsAttempts(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{})
	attempttest.Start(t, c.archive.Attempts, attempttest.Work)
	for name, verdicts := range map[string][]tester.Verdict{
		"solver": {tester.WrongAnswer, tester.Accepted}, "stuck": {tester.TimeLimit}, "unlucky": {tester.JudgeError},
	} {
		by := account.ActorOf(c.add(name, false))
		for _, verdict := range verdicts {
			attempttest.Send(t, c.archive.Attempts, by, "floodit", attempttest.Report(verdict))
		}
	}
	c.guest().get("/problems/floodit").is(200, "<b>1</b> of 3 attempts accepted", "<b>1</b> of the 2 who tried", "solver", "7 ms").
		lacks(`href="/attempts/`).lacks("data-attempt")
	c.signedIn("stuck").get("/problems/floodit").is(200, "data-attempt", "Your latest attempts", "Time limit")
}
