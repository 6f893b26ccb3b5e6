package companion_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/problem/load"
	"github.com/contestarchive/contest-archive/internal/problem/plain"
	"github.com/contestarchive/contest-archive/web/companion"
)

const sum = `{"name": "A. \"Sum\": #1", "group": "Judge - Cup", "url": "https://judge.example/a?b&c", "interactive": false,
	"memoryLimit": 256, "timeLimit": 1500, "tests": [{"input": "1 2\n", "output": "3\n"}, {"input": "2 2\n", "output": "4\n"}],
	"testType": "single", "input": {"type": "file", "fileName": "sum.in"}, "output": {"type": "stdout"}, "batch": {"id": "x", "size": 1}}`

// inbox is a folder that a handler saves to.
type inbox struct {
	dir     string
	handler http.Handler
}

func newInbox(t *testing.T) inbox {
	dir := t.TempDir()
	root, err := os.OpenRoot(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { root.Close() })
	return inbox{dir, companion.Handler(func(d plain.Draft) error { _, _, err := d.Save(root); return err }, func(error) {})}
}

// post sends a problem as the extension does, but for the headers given as names and values.
func (i inbox) post(body string, headers ...string) int {
	r := httptest.NewRequest(http.MethodPost, "http://localhost:10043/", strings.NewReader(body))
	headers = append([]string{"Content-Type", "application/json", "Origin", "chrome-extension://abc", "Host", r.Host}, headers...)
	for ; len(headers) > 0; headers = headers[2:] {
		r.Header.Set(headers[0], headers[1])
	}
	r.Host = r.Header.Get("Host")
	w := httptest.NewRecorder()
	i.handler.ServeHTTP(w, r)
	return w.Code
}

func names(dir string) (all []string) {
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		all = append(all, e.Name())
	}
	return all
}

func expect(t *testing.T, want string, got ...any) {
	t.Helper()
	if fmt.Sprintln(got...) != want+"\n" {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestAJudgeThatTakesOutputsNamesNoFiles(t *testing.T) {
	inbox := newInbox(t)
	expect(t, "200", inbox.post(`{"name": "b", "tests": [{"input": "1\n", "output": "1\n"}],
		"input": {"type": "regex", "pattern": "b_.*input[.]txt"}, "output": {"type": "file", "fileName": "b_output.txt"}}`))
	p, _, closer, err := load.Load(t.Context(), filepath.Join(inbox.dir, "b"), load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer closer.Close()
	expect(t, "", p.InputFile+p.OutputFile)
}

func TestWhatIsSentIsAProblem(t *testing.T) {
	inbox := newInbox(t)
	expect(t, "200", inbox.post(sum))
	p, _, closer, err := load.Load(t.Context(), filepath.Join(inbox.dir, "a-sum-1"), load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer closer.Close()
	expect(t, `A. "Sum": #1 [{Judge - Cup https://judge.example/a?b&c}] 1.5s 256 sum.in 2`,
		p.Title, p.Sources, p.Limits.Time, p.Limits.Memory>>20, p.InputFile, len(p.Samples))
}

func TestNothingIsOverwritten(t *testing.T) {
	inbox := newInbox(t)
	inbox.post(sum)
	samples := filepath.Join(inbox.dir, "a-sum-1", "samples")
	if err := errors.Join(os.WriteFile(samples+"/1.in", []byte("mine"), 0o666), os.Remove(samples+"/1.out")); err != nil {
		t.Fatal(err)
	}
	expect(t, "200 200", inbox.post(sum), inbox.post(strings.Replace(sum, "judge.example", "other.example", 1)))
	mine, _ := os.ReadFile(samples + "/1.in")
	expect(t, "mine [1.in 2.in 2.out] [a-sum-1 a-sum-1-2]", string(mine), names(samples), names(inbox.dir))
}

func TestNothingIsWrittenOutside(t *testing.T) {
	inbox, outside := newInbox(t), t.TempDir()
	if err := os.Symlink(outside, filepath.Join(inbox.dir, "a-sum-1")); err != nil {
		t.Skip("it needs symbolic links: ", err)
	}
	expect(t, "200 200 200", inbox.post(sum), inbox.post(`{"name": "../up", "timeLimit": null}`), inbox.post(`{"name": ".."}`))
	expect(t, "[] [a-sum-1 a-sum-1-2 problem up]", names(outside), names(inbox.dir))
}

func TestRefusals(t *testing.T) {
	inbox := newInbox(t)
	expect(t, "403 403 403 403 415 400 400 413 []",
		inbox.post(sum, "Origin", "https://judge.example"), inbox.post(sum, "Origin", "http://localhost:8080"), inbox.post(sum, "Origin", "null"),
		inbox.post(sum, "Host", "judge.example:10043"), inbox.post(sum, "Content-Type", "text/plain"), inbox.post("{}"), inbox.post(sum[:50]),
		inbox.post(`{"name": "`+strings.Repeat("a", 17<<20)), names(inbox.dir))
}
