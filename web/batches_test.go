package web_test

import (
	"html"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/web"
)

var batchForm = []string{
	"form_key", "A", "files@a.in", clubBoard, "files@b.in", "1\n1\n1\n", "files@c.in", "1\n1\n2\n", "files@notes.txt", "Hand in by Friday.",
}

func TestABatchHasAPageThatKeepsUp(t *testing.T) {
	s := newTestSite(t)
	if r := s.post("/submissions", batchForm...).has("Stored 3 files, skipped 1"); r.url != "/batches/1" {
		t.Fatalf("the form led to %s", r.url)
	}
	s.post("/submissions/1/erase")
	s.post("/submissions/hide", "id", "2").is(200)
	s.stop()
	s.start()
	s.get("/batches/1").has("c.in", "notes.txt", "does not look like an input", "1 since hidden", "1 since erased").lacks("a.in", "b.in")
	s.get("/submissions/3").has(`href="/batches/1"`)

	// Sending it again stores only what is gone.
	s.post("/submissions", batchForm...).has("Batch 1", "Stored 3 files", "#3", "#4").lacks("since erased")
	for _, id := range []string{"2", "3", "4"} {
		s.post("/submissions/" + id + "/erase")
	}
	s.get("/batches/1").is(404).lacks("notes.txt")
}

func TestAnEraseBetweenTwoSendingsOfAForm(t *testing.T) {
	s := newTestSite(t)
	s.upload("", clubBoard)
	form := []string{"form_key", "A", "text", "1 1 1"}
	s.post("/submissions", form...).has("#2")
	for range 2 {
		s.post("/submissions/1/erase", "form_key", "B").is(200).has("Submission #1 is erased")
	}
	s.post("/submissions", form...).has("#2")

	if err := s.archive.Submissions.Erase(t.Context(), account.Keeper, 2); err != nil {
		t.Fatal(err)
	}
	s.post("/submissions", form...).is(200).has("#3")
}

// sendFiles posts the upload form, given as for [testSite.post], and follows the redirect.
func (p *person) sendFiles(path string, fields ...string) heard {
	p.t.Helper()
	body, contentType := multipartOf(fields...)
	return p.get(p.send("POST", path, contentType, strings.NewReader(body)).is(303).Header().Get("Location"))
}

func TestABatchIsForItsSenderAndAdmins(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{})
	c.cast("member").sendFiles("/submissions", batchForm...).is(200, "notes.txt")
	c.cast("admin").get("/batches/1").is(200, "notes.txt")
	c.add("other", false)
	c.signedIn("other").get("/batches/1").is(403).lacks("notes.txt")
	c.guest().get("/batches/1").is(401)
}

func TestAStudentsWorkStaysTheirs(t *testing.T) {
	t.Parallel()
	c := newClub(t, web.Options{})
	teacher, member := c.cast("admin"), c.cast("member")
	page := teacher.sendFiles("/submissions", "submitter_from_folder", "on", "problem", "floodit",
		"files@ana/1.in", clubBoard, "files@ben/1.in", "1\n2\n12\n3\n")
	teacher.get(html.UnescapeString(page.find(`/submissions\?account_id=\d+&amp;submitter=ana`))).is(200, "ana/1.in").lacks("ben/1.in")

	teacher.get("/submissions/1").is(200, `name="credit" value="ana"`)
	teacher.sendFiles("/submissions/1/answer", "answer_text", "1", "credit", "ana").is(200, "Wrong answer", ">ana</a>")
	teacher.get("/submissions/2").is(200, "Mend it", `name="credit" value="ben"`)
	teacher.sendFiles("/submissions", "text", clubBoard, "mending", "true", "credit", "ben").is(200, "Solved", ">ben</a>")

	// A member brings their own program, and cannot name anyone else.
	member.get("/submissions/1").is(200).lacks(`name="credit"`)
	member.sendFiles("/submissions/1/answer", "answer_text", "1").is(200, ">member</a>")
	body, contentType := multipartOf("answer_text", "1", "credit", "ana")
	member.send("POST", "/submissions/1/answer", contentType, strings.NewReader(body)).is(403)
}

func TestMendingForAnotherKeepsYourOwnName(t *testing.T) {
	s := newTestSite(t)
	s.post("/submissions", "text", clubBoard, "submitter", "Teacher")
	s.upload("problem=floodit&submitter=ana", "1\n2\n1")
	s.get("/submissions/2").has(`name="credit" value="ana"`).lacks(`name="submitter"`)
	s.post("/submissions", "text", clubBoard, "mending", "true", "credit", "ana").has("by ana")
	s.post("/submissions", "sample", "floodit").has("by Teacher")
}
