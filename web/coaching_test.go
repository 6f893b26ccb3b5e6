package web_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/attempt/attempttest"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/problemdb"
	"github.com/contestarchive/contest-archive/web"
)

// TestACoachFollowsUpOnAProblem goes through the pages for comments, a rejudge, an editorial and a removal.
func TestACoachFollowsUpOnAProblem(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{})
	attempttest.Start(t, c.archive.Attempts, attempttest.Work)
	coach, by := c.cast("admin"), account.ActorOf(c.add("ana", false))
	ana := c.signedIn("ana")
	add := func(files icpctest.Files) {
		coach.send("POST", "/api/v1/problems?name=sum.zip", "application/zip", bytes.NewReader(files.Zip(t))).is(200)
	}
	add(icpctest.Sum())
	attempttest.Send(t, c.archive.Attempts, by, "sum", attempttest.Report(tester.WrongAnswer))

	for _, sides := range [][2]*person{{ana, coach}, {coach, ana}} {
		sides[0].post("/attempts/1/comments", "text", "Hello").is(303)
		sides[0].get("/").is(200).lacks("unread")
		sides[1].get("/").is(200, "Unread comments", "1 unread", `href="/attempts/1#comments"`)
		sides[1].get("/attempts/1").is(200).lacks("1 unread")
		sides[1].get("/comments").is(200, "You have read every comment")
	}

	add(icpctest.Sum().With(icpctest.Files{".timelimit": "3"}))
	ana.get("/attempts").is(200, "Older version")
	coach.get("/problems/sum").is(200, "Not judged by this version of the problem: 1 attempt")
	coach.post("/rejudges", "problem", "sum").is(303)
	attempttest.Await(t, c.archive.Attempts, by, 1)
	coach.get("/rejudges/1").is(200, "No one’s grade changed")
	ana.get("/attempts").is(200).lacks("Older version")

	ana.get("/problems/sum/package").is(403)
	coach.post("/problems/sum/open-tests", "open", "true").is(303)
	ana.get("/problems/sum/package").is(200, "secret/big").lacks("sum.py")
	ana.get("/problems/sum/package/" + problem.Hash([]byte(icpctest.Sum()["submissions/accepted/sum.py"]))).is(404)

	coach.post("/problems/sum/editorial", "editorial", strings.Repeat("long ", 11_000)).is(400, "long long")
	coach.post("/problems/sum/editorial", "editorial", "Just add them.").is(303)
	coach.post("/problems/sum/editorial", "editorial", "Just add them.").is(303) // a second click
	digest := problemdb.EditorialDigest("Just add them.")
	coach.post("/problems/sum/editorial", "editorial", "From an old tab.").is(409, "From an old tab.", "Just add them.", digest)
	coach.post("/problems/sum/editorial", "editorial", "Just add them. Easy.", "replaces", digest).is(303)
	coach.get("/problems/sum").is(200, "Just add them. Easy.")
	coach.get("/problems/sum/open-tests").is(405, "reply to a form")
	ana.get("/problems/sum").is(200).lacks("Just add them.")

	coach.get("/problems/sum/remove").is(200, "2 versions", "1 attempt by 1 person", "2 comments", "its editorial")
	coach.post("/problems/sum/remove", "attempts", "0").is(409, `value="1"`)
	for range 2 {
		coach.post("/problems/sum/remove", "attempts", "1").is(303)
	}
	ana.get("/attempts/1").is(404)
}
