package web_test

import (
	"bytes"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/testing/public"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func TestTheUploadForm(t *testing.T) {
	s := newTestSite(t)
	s.get("/").is(200).has("Try the sample", "Nothing here yet")
	s.post("/submissions", "sample", "floodit").is(200).has("sample.in #1", "Solved", "12 moves", floodSample.SampleOutput)

	// A browser turns a text box's line ends into CRLF, which is not the person's doing.
	typed := strings.ReplaceAll(floodSample.SampleInput, "\n", "\r\n")
	s.post("/submissions", "text", typed, "files@", "", "answer@", "", "strict", "on", "submitter", "Zoë; 李").is(200).
		has("pasted text #2", "Solved", "This input was seen before, as sample.in #1").lacks("Tidied")
	s.get("/").has(`value="Zoë; 李"`)

	s.post("/submissions", "files@a.in", floodSample.SampleInput, "files@notes.md", "hello").is(200).
		has("Stored 1 file, skipped 1", "notes.md : it does not look like")
}

func TestARefusedFormKeepsWhatWasTyped(t *testing.T) {
	s := newTestSite(t)
	s.post("/submissions", "text", "what is this", "note", "my note", "answer_text", "my output").is(400).
		has("does not look like an input", "what is this", `value="my note"`, "my output")
	s.post("/submissions", "text", " ").is(400).has("There is no input")

	s.upload("", floodSample.SampleInput)
	long := strings.Repeat("x", 33)
	s.post("/submissions/1/tags", "tags", long).is(400).has("the limit is 32", `value="`+long)
	s.post("/submissions/1/tags", "tags", "B, a,b").is(200).has(`value="b, a"`)
	s.post("/submissions/1/answer", "answer_text", "").is(400).has("no output to check")
	s.post("/submissions/1/answer", "answer_text", floodSample.SampleOutput).is(200).has("#2", "Accepted")
}

func TestAMalformedInputCanBeMended(t *testing.T) {
	s := newTestSite(t)
	s.post("/submissions", "problem", "floodit", "text", "\n1\n2\n12\n30\n", "tags", "mine", "answer_text", "my output").is(200).
		has("my output</textarea>", "Malformed", "Line 5, column 2", "3<mark>0</mark>", ">\n\n1\n2\n12\n30\n</textarea>", `value="mine"`)
	s.post("/submissions", "problem", "floodit", "files@a.pdf", "%PDF-1.4\n\x00\x01").is(200).has("This is a PDF", "Upload it again")
}

func TestUsersTextStaysText(t *testing.T) {
	s := newTestSite(t)
	const markup = `"><script>x</script>`
	s.post("/submissions", "problem", "floodit", "text", "</textarea>"+markup, "name", markup, "submitter", markup, "tags", markup, "note", markup).is(200)
	s.post("/submissions", "text", floodSample.SampleInput, "answer_text", markup).is(200)
	for _, path := range []string{"/", "/submissions", "/submissions/1", "/submissions/2", "/problems/floodit", "/submissions?q=" + url.QueryEscape(markup)} {
		s.get(path).is(200).has("&lt;script&gt;x").lacks("<script>x")
	}
}

func TestLongListsOfCasesArePaged(t *testing.T) {
	s := newTestSite(t)
	s.post("/api/v1/submissions", "input", "1000\n"+strings.Repeat("2\n12\n21\n", 1000), "answer", strings.Repeat("2\n1 1 0 0 0 0\n", 999)).is(201)
	s.get("/submissions/1").has("1,000 cases", "Case 100 ", "case=101", "Case 1000 alone").lacks("/cases/101")
	s.get("/submissions/1?case=5000").has("Case 901 ", "Case 1,000 ", "Previous").lacks("/cases/900\"")
	if lines := strings.Count(s.get("/api/v1/submissions/1/output").body, "\n"); lines != 2000 {
		t.Errorf("the output has %d lines", lines)
	}
}

func TestAProblemsPage(t *testing.T) {
	s := newTestSite(t)
	s.get("/problems/floodit").is(200).has("ICPC Rocky Mountain", floodSample.SampleInput, "The killer input", "Best solutions").lacks("Make a puzzle")
	generated := s.get("/problems/floodit/input?seed=7&cases=3").is(200).body
	if again := s.get("/problems/floodit/input?seed=7&cases=3").body; again != generated || s.upload("strict=1", generated).CaseCount != 3 {
		t.Errorf("generated %q, then %q", generated, again)
	}
	s.get("/problems/floodit/input?family=none").is(400)

	s.post("/problems/slitherlink/puzzles", "side", "5", "seed", "1")
	s.get("/api/v1/submissions/2").has("5 × 5 puzzle, seed 1", "Graded ")
	s.post("/problems/slitherlink/puzzles", "side", "100").is(400).has("up to 15")
	s.post("/problems/floodit/puzzles", "side", "5").is(404)
}

func TestABlankPuzzleIsNoFailure(t *testing.T) {
	s := newTestSite(t)
	const link = "https://puzz.link/p?slither/5/5/i1di20cgdc7a\n"
	if reply := s.post("/submissions", "text", link).is(200); reply.url != "/submissions/1/cases/1" {
		t.Errorf("one puzzle leads to %s", reply.url)
	}
	s.post("/submissions", "text", link+link).is(200).has("Puzzle", "Play").lacks("Invalid", "See why")
	s.get("/").has("a puzzle to solve", "2 puzzles to solve").lacks("Invalid")
	s.get("/api/v1/submissions/1/output").has("INVALID")
}

func TestAMistakeBetweenCasesIsShownWithBoth(t *testing.T) {
	s := newTestSite(t)
	const carried = "12 2 2 4 2 1 1 8 6 6 4 2 1 1 4 6 7 5 3 2 1 4 7 9 6 3 2 1"
	s.post("/submissions", "text", floodSample.SampleInput, "answer_text", carried).is(200).
		has("carries its counts", "Cases 1 to 2, as an input")
}

func TestErasingASubmission(t *testing.T) {
	s := newTestSite(t)
	s.upload("", floodSample.SampleInput)
	s.post("/submissions/1/erase").is(200).has("No submissions yet")
	s.get("/submissions/1").is(404).has("There is no submission 1", "Search")
}

func TestWritesFromOtherSitesAreRefused(t *testing.T) {
	s := newTestSite(t)
	for _, header := range [][]string{{"Origin", "https://elsewhere.example"}, {"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}} {
		s.send("POST", "/api/v1/submissions", floodSample.SampleInput, header...).is(403)
		s.send("POST", "/submissions", floodSample.SampleInput, header...).is(403)
	}
	if policy := s.get("/").header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("policy: %s", policy)
	}
}

func TestStaticFilesAreCompressedAndKept(t *testing.T) {
	s := newTestSite(t)
	path := regexp.MustCompile(`/static/\w+/app\.css`).FindString(s.get("/").body)
	plain, packed := s.send("GET", path, "", "Accept-Encoding", "gzip;q=0").is(200), s.send("GET", path, "", "Accept-Encoding", "br, gzip")
	if packed.header.Get("Content-Encoding") != "gzip" || len(packed.body) > len(plain.body)/2 || !strings.Contains(packed.header.Get("Cache-Control"), "immutable") {
		t.Errorf("%d bytes of %d, with %v", len(packed.body), len(plain.body), packed.header)
	}
	if kept := s.get("/static/older/app.css").is(200).header.Get("Cache-Control"); kept != "no-cache" {
		t.Errorf("another version's address is kept: %s", kept)
	}
}

func TestPublicFilesByUpload(t *testing.T) {
	ordinary, broken := public.Files(t, "ordinary/*-*"), public.Files(t, "broken/*-*")
	s := newTestSite(t)
	upload := func(path string) (puzzle.Description, api.Submission) {
		data, err := os.ReadFile(path)
		slug, _, _ := strings.Cut(filepath.Base(path), "-")
		p, unknown := s.problems.Find(slug)
		if err != nil || unknown != nil {
			t.Fatal(err, unknown)
		}
		stored := s.upload("problem="+slug, string(data))
		if kept := s.get("/api/v1" + stored.Path() + "/input").body; !bytes.Equal(data, []byte(kept)) {
			t.Errorf("%s was not kept as it came", path)
		}
		s.get(stored.Path()).is(200)
		return p.Describe(), stored
	}
	for _, path := range ordinary {
		d, stored := upload(path)
		output := s.get(fmt.Sprint("/api/v1", stored.Path(), "/output")).is(200).body
		if output != d.SampleOutput && (!strings.Contains(path, "first-board") || !strings.HasPrefix(d.SampleOutput, output)) {
			t.Errorf("%s gives %q", path, output)
		}
	}
	for _, path := range broken {
		if _, stored := upload(path); stored.Verdict != puzzle.Malformed || stored.Error.Message == "" {
			t.Errorf("%s is %s", path, stored.Verdict)
		}
	}
}
