package web_test

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/testing/pack"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/batchdb"
)

const shortRow = "1\n3\n123\n12\n321\n"

// zipOf packs files given as names and contents in turn.
func zipOf(files ...string) string { return string(pack.Zip(files...)) }

func TestSamplesOutliveARestart(t *testing.T) {
	s := newTestSite(t)
	s.upload("problem=floodit&name=a.in", floodSample.SampleInput)
	s.post("/api/v1/submissions?problem=slitherlink", "file@b.in", slitherSample.SampleInput).is(201)
	s.upload("problem=floodit&name=c.in", shortRow)

	want := map[string][]string{
		"/api/v1/submissions/1":         {`{"id":1,"problem":"floodit","name":"a.in","verdict":"solved","created_at":"2026-03-31T12:00:00.000Z",`},
		"/api/v1/submissions/1/input":   {floodSample.SampleInput},
		"/api/v1/submissions/1/output":  {floodSample.SampleOutput},
		"/api/v1/submissions/1/cases/1": {`"moves":[3,4,3,2,1,2,3,5,1,4,6,3]`, `{"colour":4,"gained":5,`},
		"/api/v1/submissions/2":         {`"name":"b.in","verdict":"invalid"`},
		"/api/v1/submissions/2/output":  {slitherSample.SampleOutput},
		"/api/v1/submissions/2/cases/1": {`"faults":[]`},
		"/api/v1/submissions/2/cases/2": {`"kind":"dead-end"`},
		"/api/v1/submissions/3":         {`"verdict":"malformed"`, `"line":4,"column":3,"case":1,"expected":"`},
		"/api/v1/submissions/3/input":   {shortRow},
		"/api/v1/submissions":           {`{"submissions":[{"id":3,`, `"next":""`},
		"/api/v1/export?format=csv":     {"3,floodit,c.in,2026-03-31T12:00:00.000Z,", ",3 4 3 2 1 2 3 5 1 4 6 3,"},
		"/api/v1/export?format=jsonl":   {`"case":2,"verdict":"invalid"`},
	}
	before := map[string]string{}
	for path, texts := range want {
		before[path] = s.get(path).is(200).has(texts...).body
	}
	if rows := strings.Count(before["/api/v1/export?format=jsonl"], "\n"); rows != 4+2+1 {
		t.Errorf("the export has %d rows", rows)
	}
	s.stop()
	s.start()
	for path, body := range before {
		if after := s.get(path).body; after != body {
			t.Errorf("%s was\n%s\nand is\n%s", path, body, after)
		}
	}
}

func TestAGameOfNoMovesIsStillAGame(t *testing.T) {
	s := newTestSite(t)
	s.upload("problem=floodit", "1\n1\n4\n")
	s.get("/api/v1/submissions/1/cases/1").has(`"moves":[]`).lacks("faults")
	s.get("/api/v1/export?format=jsonl").has(`"move_count":0,"moves":[]`)
}

func TestAPIErrorsAreProblemDetails(t *testing.T) {
	s := newTestSite(t)
	s.upload("problem=floodit", floodSample.SampleInput)
	s.upload("problem=floodit", shortRow)
	for _, c := range []struct {
		request, body string
		status        int
		detail        string
	}{
		{"GET /nowhere", "", 404, "nothing at this address"},
		{"PUT /submissions", "", 405, "method"},
		{"GET /submissions/9", "", 404, "no submission 9"},
		{"GET /submissions/x", "", 404, "nothing"},
		{"GET /submissions/1/cases/0", "", 404, "has 4 cases"},
		{"GET /submissions/1/cases/5", "", 404, "has 4 cases"},
		{"GET /submissions/1?judgement=2", "", 404, "no judgement 2"},
		{"GET /submissions/1/answer", "", 404, "without a program's output"},
		{"GET /submissions/1/report", "", 404, "no program's output"},
		{"GET /submissions/2/output", "", 404, "malformed"},
		{"GET /submissions?verdict=ok", "", 400, "solved, valid, invalid, malformed"},
		{"GET /submissions?limit=0", "", 400, "from 1 to 500"},
		{"GET /submissions?limit=ten", "", 400, "whole number"},
		{"GET /submissions?cursor=zz", "", 400, "not a cursor"},
		{"GET /submissions?since=31/3/2026", "", 400, "2026-03-31"},
		{"GET /submissions?tz=Mars", "", 400, "not a time zone"},
		{"GET /submissions?tag=a&tag=b", "", 400, "one value"},
		{"GET /export?format=pdf", "", 400, "csv, xlsx, jsonl"},
		{"GET /export?format=testdata&id=2", "", 400, "malformed"},
		{"GET /export?format=testdata&filters=", "", 400, "choose at least one"},
		{"POST /submissions?problem=chess", "1", 400, "floodit or slitherlink"},
		{"POST /submissions", "hello", 400, "does not look like an input"},
		{"POST /submissions", "", 400, "the file is empty"},
		{"POST /submissions", "%PDF-1.4\n", 400, "this is a PDF"},
		{"POST /submissions", "1\n1 5000\n", 400, "choose floodit or slitherlink"},
		{"POST /submissions?problem=floodit&from=puzzlink", "1", 400, "lines"},
		{"POST /submissions?problem=floodit&note=" + strings.Repeat("x", 1001), "1", 400, "limit is 1000"},
		{"POST /submissions", zipOf("README.md", "hello"), 400, "README.md"},
	} {
		method, path, _ := strings.Cut(c.request, " ")
		reply := s.send(method, "/api/v1"+path, c.body).is(c.status)
		var problem api.Problem
		reply.decode(&problem)
		if problem.Status != c.status || !strings.Contains(problem.Detail, c.detail) ||
			reply.header.Get("Content-Type") != "application/problem+json" || reply.header.Get("Content-Disposition") != "" {
			t.Errorf("%s: %v %s", c.request, reply.header, reply.body)
		}
	}
	if ids, _ := s.listed(""); len(ids) != 2 {
		t.Errorf("refused uploads were stored: %v", ids)
	}
}

func TestOversizedUploadsAreRefused(t *testing.T) {
	s := newTestSite(t)
	conn, err := net.Dial("tcp", s.server.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	fmt.Fprint(conn, "POST /api/v1/submissions?problem=floodit HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999999\r\n\r\n")
	if line, _ := bufio.NewReader(conn).ReadString('\n'); !strings.Contains(line, "413") {
		t.Errorf("an announced size got %q before its body", line)
	}

	packed := pack.Gzip(make([]byte, puzzle.MaxBytes+1))
	for _, query := range []string{"", "problem=floodit"} {
		s.send(http.MethodPost, "/api/v1/submissions?"+query, string(packed)).is(413).has("64 MiB")
	}
	if ids, _ := s.listed(""); len(ids) != 0 {
		t.Errorf("stored: %v", ids)
	}
}

func TestABatchStoresEachFile(t *testing.T) {
	s := newTestSite(t)
	var batch api.Batch
	s.post("/api/v1/submissions?tag=Week+3",
		"files@week3/a.in", floodSample.SampleInput, "files@week3/a.out", floodSample.SampleOutput,
		"files@week4/a.in", slitherSample.SampleInput,
		"files@more.zip", zipOf("bad.in", shortRow, "README.md", "hello", "__MACOSX/._bad.in", "x"),
	).is(201).decode(&batch)
	var got []string
	for _, stored := range batch.Submissions {
		got = append(got, fmt.Sprint(stored.Name, " ", stored.Problem, " ", stored.Verdict, " ", stored.Answer, stored.Tags))
	}
	slices.Sort(got)
	want := []string{"more.zip/bad.in floodit malformed [week 3]", "week3/a.in floodit solved accepted[week 3]", "week4/a.in slitherlink invalid [week 3]"}
	if !slices.Equal(got, want) || batch.ID != batch.Submissions[0].ID {
		t.Errorf("stored %q", got)
	}
	if !slices.ContainsFunc(batch.Skipped, func(s batchdb.Skipped) bool { return s.Name == "more.zip/README.md" && s.Reason != "" }) {
		t.Errorf("skipped %v", batch.Skipped)
	}
}

func TestAnIdempotencyKeyMakesARetrySafe(t *testing.T) {
	s := newTestSite(t)
	try := func(key, body string) testReply {
		return s.send(http.MethodPost, "/api/v1/submissions?name=a", body, "Idempotency-Key", key)
	}
	for _, body := range []string{floodSample.SampleInput, zipOf("a.in", floodSample.SampleInput, "b.in", floodSample.SampleInput)} {
		key := fmt.Sprint(len(body))
		if first, again := try(key, body).is(201), try(key, body).is(201); first.body != again.body {
			t.Errorf("first %s\nagain %s", first.body, again.body)
		}
	}
	try(fmt.Sprint(len(floodSample.SampleInput)), slitherSample.SampleInput).is(409).has("another upload")
	if ids, _ := s.listed(""); len(ids) != 3 {
		t.Errorf("stored %v", ids)
	}
}

func TestAProgramsOutputIsChecked(t *testing.T) {
	s := newTestSite(t)
	surplus := strings.Replace(floodSample.SampleOutput, "0 1 1 1 1 0", "0 1 1 1 1 0 4", 1)
	for given, answer := range map[string]string{surplus: "wrong-answer", "": "wrong-answer", "\uFEFF" + floodSample.SampleOutput: "accepted"} {
		var stored api.Submission
		s.post("/api/v1/submissions?problem=floodit", "input", floodSample.SampleInput, "answer", given).is(201).decode(&stored)
		if string(stored.Answer) != answer || stored.Verdict != puzzle.Solved {
			t.Errorf("%q is %s and %s", given, stored.Verdict, stored.Answer)
		}
		if kept := s.get("/api/v1" + stored.Path() + "/answer").is(200).body; kept != given {
			t.Errorf("%q was kept as %q", given, kept)
		}
		if given == surplus {
			s.get("/api/v1" + stored.Path() + "/report").has(`"first_wrong":3`)
			s.get(stored.Path()).has("Wrong answer in case 3", "<mark>4</mark>", "Case 3 alone", stored.Path()+"/cases/3")
		}
	}
}

func TestDownloadsAreNeverPages(t *testing.T) {
	s := newTestSite(t)
	s.post("/api/v1/submissions?problem=floodit", "name", "../Zoë \"x\"\r\nX-Evil: 1.html", "input", "<script>alert(1)</script>").is(201)
	header := s.get("/api/v1/submissions/1/input").header
	if header.Get("Content-Type") != "application/octet-stream" || header.Get("X-Evil") != "" ||
		header.Get("Content-Disposition") != "attachment; filename*=utf-8''Zo%C3%AB%20%22x%22%20X-Evil%3A%201.html" {
		t.Errorf("headers: %v", header)
	}
}
