package web_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"mime"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/assignment/clics/clicstest"
	"github.com/contestarchive/contest-archive/internal/attempt/attempttest"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/internal/search/searchtest"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/web"
)

func loadDocument(s *testSite) *openapi3.T {
	document, err := openapi3.NewLoader().LoadFromData([]byte(s.get("/api/v1/openapi.yaml").is(200).body))
	if err == nil {
		err = document.Validate(s.t.Context())
	}
	if err != nil {
		s.t.Fatal(err)
	}
	return document
}

func operationsOf(document *openapi3.T) (operations []string) {
	for path, item := range document.Paths.Map() {
		for method := range item.Operations() {
			operations = append(operations, method+" "+path)
		}
	}
	slices.Sort(operations)
	return operations
}

func TestTheDocumentHasEveryRouteOfTheAPI(t *testing.T) {
	s := newTestSite(t)
	var served []string
	for _, route := range web.New(s.archive, web.Options{}).(*echo.Echo).Routes() {
		if path, ok := strings.CutPrefix(route.Path, "/api/v1"); ok && route.Method != http.MethodHead {
			served = append(served, route.Method+" "+regexp.MustCompile(`:(\w+)`).ReplaceAllString(path, "{$1}"))
		}
	}
	slices.Sort(served)
	if documented := operationsOf(loadDocument(s)); !slices.Equal(served, documented) {
		t.Errorf("served:\n%q\ndocumented:\n%q", served, documented)
	}
}

// closeSchema forbids the fields that a schema does not name, so that a reply
// cannot have one that the document lacks.
func closeSchema(schema *openapi3.SchemaRef) {
	if schema == nil || schema.Value.AdditionalProperties.Has != nil {
		return
	}
	schema.Value.AdditionalProperties.Has = new(false)
	closeSchema(schema.Value.Items)
	for _, property := range schema.Value.Properties {
		closeSchema(property)
	}
}

func TestRepliesMatchTheDocument(t *testing.T) {
	s := newTestSite(t)
	document := loadDocument(s)
	hold := func(method, path string, reply testReply) {
		t.Helper()
		responses := document.Paths.Value(path).GetOperation(method).Responses
		described := responses.Status(reply.status)
		if described == nil && reply.status >= 400 && reply.status < 500 {
			described = responses.Default()
		}
		mediaType, _, _ := mime.ParseMediaType(reply.header.Get("Content-Type"))
		if described == nil || described.Value.Content[mediaType] == nil {
			t.Fatalf("%s %s: %d with %s is not described", method, reply.url, reply.status, mediaType)
		}
		if schema := described.Value.Content[mediaType].Schema; schema != nil && strings.HasSuffix(mediaType, "json") {
			var value any
			closeSchema(schema)
			if err := json.Unmarshal([]byte(reply.body), &value); err != nil {
				t.Fatal(err)
			} else if err := schema.Value.VisitJSON(value); err != nil {
				t.Errorf("%s %s: %v", method, reply.url, err)
			}
		}
	}

	for _, form := range [][]string{
		{"input", floodSample.SampleInput, "answer", "debug\n" + floodSample.SampleOutput},
		{"input", slitherSample.SampleInput, "answer", "valid valid"},
		{"input", "1\n1 1\n#.#\n.3.\n#.#\n", "answer", "VALID"},
		{"problem", "floodit", "input", shortRow},
		{"input@a.zip", zipOf("a.in", floodSample.SampleInput, "a.out", floodSample.SampleOutput, "README.md", "hello")},
		{"problem", "chess", "input", "1"},
	} {
		hold("POST", "/submissions", s.post("/api/v1/submissions", form...))
	}
	hold("POST", "/runs", s.keepRun(sampleRun("greedy", "343212351463")).is(201))
	contest := icpctest.Sum().Under("sum").With(icpctest.Files{"empty/problem.yaml": ""})
	hold("POST", "/problems", s.post("/api/v1/problems", "package@cup.zip", string(contest.Zip(t))).is(200))
	hold("POST", "/contests", s.post("/api/v1/contests", "package@feed.ndjson", clicstest.Feed).is(200))
	for _, format := range []string{"csv", "jsonl", "xlsx", "testdata", "bundle"} {
		hold("GET", "/export", s.get("/api/v1/export?problem=floodit&format="+format).is(200))
	}
	attempttest.Start(t, s.archive.Attempts, attempttest.Work)
	for _, verdict := range []tester.Verdict{tester.Accepted, tester.WrongAnswer, tester.JudgeError} {
		sent := attempttest.Send(t, s.archive.Attempts, account.Keeper, "sum", attempttest.Report(verdict))
		hold("GET", "/attempts/{id}", s.get(fmt.Sprint("/api/v1/attempts/", sent.ID)).has(string(verdict)))
	}
	hold("POST", "/attempts", s.post("/api/v1/attempts?problem=floodit", "source@a.py", "print(1)").is(202))
	hold("POST", "/hunts", s.post("/api/v1/hunts", huntFields()...).is(202))
	attempttest.AwaitHunt(t, s.archive.Attempts.Hunts, account.Keeper, 1)
	walk := func(methods ...string) {
		for _, operation := range operationsOf(document) {
			method, path, _ := strings.Cut(operation, " ")
			for _, id := range []string{"1", "2", "3", "4", "5", "99"} {
				for _, n := range []string{"1", "2"} {
					if slices.Contains(methods, method) {
						hold(method, path, s.send(method, "/api/v1"+strings.NewReplacer("{id}", id, "{n}", n, "{slug}", "sum").Replace(path), ""))
					}
				}
			}
		}
	}
	walk("GET", "POST")
	walk("DELETE")
	walk("POST")

	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	running.Go(func() {
		s.archive.Searches.Run(ctx, search.NewPool(s.problems, 1), search.Limits{}, slog.New(slog.DiscardHandler))
	})
	searchtest.Eventually(t, true, func() bool {
		pending, err := s.archive.Searches.CountPending(ctx)
		return err == nil && pending == 0
	})
	walk("GET")
	s.get("/api/v1/submissions/1/analyses").has(`"optimal":true`)
	s.get("/api/v1/submissions/3/analyses").has(`"conflict"`)
}
