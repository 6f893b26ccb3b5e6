package main

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3gen"
	"github.com/xuri/excelize/v2"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/assignment/grade"
	"github.com/contestarchive/contest-archive/internal/files/table"
	"github.com/contestarchive/contest-archive/internal/score"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/packaged"
	"github.com/contestarchive/contest-archive/store/assignmentdb"
)

// The inputs are chosen so that optional fields appear.
const (
	smallBoard = "1\n2\n12\n32\n"
	// Several known mistakes call this drawing valid.
	wrongLoop = "1\n1 1\n#-#\n|0|\n#-#\n"
	// A drawing that is wrong, one that has no solution, and one that has several.
	drawings = "3\n1 2\n#-#.#\n.3.?.\n#.#.#\n1 1\n#.#\n.1.\n#.#\n2 2\n#.#.#\n.?.?.\n#.#.#\n.?.?.\n#.#.#\n"
)

var (
	numberInPath = regexp.MustCompile(`/\d+`)
	unfinished   = regexp.MustCompile(`"state":"(pending|running)"`)
)

// addJSON adds the path and the type of every field in a stream of JSON values.
func (s surface) addJSON(t *testing.T, source string, text []byte) {
	var add func(path string, value any)
	add = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for name, field := range value {
				add(path+"."+name, field)
			}
		case []any:
			s.add("field %s %s: array", source, path)
			for _, item := range value {
				add(path+"[]", item)
			}
		case string:
			s.add("field %s %s: string", source, path)
		case float64:
			s.add("field %s %s: number", source, path)
		case bool:
			s.add("field %s %s: boolean", source, path)
		}
	}
	for values := json.NewDecoder(bytes.NewReader(text)); values.More(); {
		var value any
		if err := values.Decode(&value); err != nil {
			t.Errorf("%s: %v in %s", source, err, text)
			return
		}
		add("", value)
	}
}

// addReplies fills the server's archive, and adds the fields of its replies.
func (s surface) addReplies(t *testing.T, server *serverProcess) {
	// ask sends a request such as "GET /healthz". The body of a page's request is a form.
	ask := func(line, body string) {
		method, path, _ := strings.Cut(line, " ")
		request := must(http.NewRequest(method, server.url+path, strings.NewReader(body)))
		if !strings.HasPrefix(path, "/api/") {
			request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		}
		response, err := server.client.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		reply := must(io.ReadAll(response.Body))
		path, _, _ = strings.Cut(path, "?")
		s.addJSON(t, method+" "+numberInPath.ReplaceAllString(path, "/_")+" "+response.Status[:3], reply)
	}
	var batch bytes.Buffer
	files := zip.NewWriter(&batch)
	for _, file := range [][2]string{{"a.in", smallBoard}, {"a.out", "debug\n"}, {"b.in", wrongLoop}, {"b.out", "VALID\n"}, {"README.md", "hello"}} {
		must(io.WriteString(must(files.Create(file[0])), file[1]))
	}
	must(0, files.Close())

	ask("POST /api/v1/submissions?problem=floodit&name=a&submitter=Ada&tag=t&note=n&strict=true", problems[0].Describe().SampleInput)
	ask("POST /api/v1/submissions?problem=slitherlink&from=contest", strings.ReplaceAll(drawings, "\n", " \n"))
	ask("POST /api/v1/submissions?problem=floodit", "1\n2\n12\n3\n")
	ask("POST /api/v1/submissions", batch.String())
	ask("POST /api/v1/submissions", problems[1].Describe().SampleInput)

	// Boards 1 to 4 are Flood-It's sample, 5 to 7 the drawings, 8 is smallBoard, and
	// 10 starts Slitherlink's sample.
	ask("POST /boards/8/games", "submitter=Ada&moves=423")
	ask("POST /boards/8/hints", "moves=2")
	ask("POST /boards/5/hints", "")
	ask("POST /boards/10/hints", "")
	ask("POST /boards/5/hints", "crosses=v1.1+h1.1")
	ask("POST /boards/7/hints", "lines=h1.1+h1.2+v1.2")
	ask("POST /boards/5/check", "lines=h1.1")
	ask("POST /boards/5/submissions", "lines=h1.1")
	// A search's fields are taken once it has ended, since until then they depend on timing.
	for _, path := range []string{"boards/8/analysis?game=1", "submissions/1/analyses", "submissions/2/analyses", "submissions/4/analyses"} {
		must(server.fetch(http.MethodPost, "/api/v1/"+path, nil))
		eventually(t, "the search of "+path+" ends", func() bool { return !unfinished.Match(server.get(t, "/api/v1/"+path)) })
	}
	ask("GET /api/v1/searches", "")
	for _, id := range []string{"1", "2", "3", "4", "5", "6", "7", "8"} {
		for _, part := range []string{"", "/report", "/cases/1", "/analyses"} {
			ask("GET /api/v1/submissions/"+id+part, "")
		}
		ask("GET /api/v1/boards/"+id+"/analysis", "")
	}
	ask("GET /api/v1/submissions", "")
	hidden, err := server.client.PostForm(server.url+"/submissions/hide", url.Values{"id": {"3"}})
	if err != nil {
		t.Fatal(err)
	}
	hidden.Body.Close()
}

// addJSONOutput adds the fields that commands print with --json.
func (s surface) addJSONOutput(t *testing.T, server *serverProcess) {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"board": smallBoard, "drawings": drawings, "moves": "3 2\n", "malformed": "1\n2\n12\n3\n",
		"debug": "debug\n", "loop": wrongLoop, "valid": "VALID\n",
	} {
		must(0, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	for _, line := range []string{
		"judge floodit board", "judge slitherlink drawings",
		"solve floodit board", "solve slitherlink drawings",
		"check floodit board debug", "check slitherlink loop valid", "check floodit board moves --moves",
		"submit floodit board --answer debug --tag t --server " + server.url,
		"submit floodit malformed --server " + server.url,
	} {
		args := strings.Fields(line)
		cmd := exec.Command("archive", append(args, "--json")...)
		cmd.Dir = folder
		output, err := cmd.Output()
		if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(output) == 0 { // a wrong answer exits 1, and still prints
			t.Errorf("archive %s --json: %s", line, exit.Stderr)
		}
		s.addJSON(t, "archive "+args[0]+" --json", output)
	}
}

// addExports adds the fields of the JSON exports, and the columns of the others
// with their positions.
func (s surface) addExports(t *testing.T, server *serverProcess) {
	export := func(format string) io.Reader {
		return bytes.NewReader(server.get(t, "/api/v1/export?hidden=include&format="+format))
	}
	s.addJSON(t, "jsonl", must(io.ReadAll(export("jsonl"))))
	s.addJSON(t, "bundle", must(io.ReadAll(must(gzip.NewReader(export("bundle"))))))

	workbook := must(excelize.OpenReader(export("xlsx")))
	defer workbook.Close()
	for format, columns := range map[string][]string{
		"csv":  must(csv.NewReader(export("csv")).Read()),
		"xlsx": must(workbook.GetRows(workbook.GetSheetName(0)))[0],
	} {
		for i, name := range columns {
			s.add("column %s %02d: %s", format, i+1, strings.TrimPrefix(name, "\uFEFF"))
		}
	}
}

// addReports adds the fields that the commands on programs and packages print with
// --json. They are taken from the types, since a run needs compilers to show them all.
func (s surface) addReports(t *testing.T) {
	for command, report := range map[string]any{
		"test": tester.Report{}, "score": score.Score{},
		"problem add": api.Addition{}, "problem list": api.ListedProblem{}, "problem check": packaged.Audit{},
	} {
		schema, err := openapi3gen.NewSchemaRefForValue(report, nil)
		if err != nil {
			t.Fatal(err)
		}
		s.addSchema("archive "+command+" --json ", schema.Value, nil)
	}
}

// addClassExports adds the columns of attempts and of grades, with their positions.
func (s surface) addClassExports(t *testing.T, server *serverProcess) {
	var grades bytes.Buffer
	must(0, grade.Table{Assignment: assignmentdb.Assignment{Problems: []assignmentdb.Problem{{Slug: "p"}}}}.WriteGrades(&grades, table.CSV.New))
	for name, text := range map[string][]byte{"attempts": server.get(t, "/api/v1/attempts/export?format=csv"), "grades": grades.Bytes()} {
		for i, column := range must(csv.NewReader(bytes.NewReader(text)).Read()) {
			s.add("column %s %02d: %s", name, i+1, strings.TrimPrefix(column, "\uFEFF"))
		}
	}
}

// eventually waits for something that only polling can see.
func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !happened(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
