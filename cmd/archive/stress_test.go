package main

import (
	"io"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/web"
)

func TestStressUploadsTheFailure(t *testing.T) {
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	a, err := archive.Open(t.Context(), filepath.Join(t.TempDir(), "archive.db"), problems, archive.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer a.Close()
	server := httptest.NewServer(web.New(a, web.Options{}))
	defer server.Close()

	out := filepath.Join(t.TempDir(), "failing.in")
	stress := func(program ...string) (printed string, err error) {
		var stdout strings.Builder
		root := rootCommand()
		root.SetOut(&stdout)
		root.SetErr(io.Discard)
		root.SetArgs(append([]string{"stress", "floodit", "--time-limit", "1m", "--out", out, "--server", server.URL, "--"}, program...))
		err = root.ExecuteContext(t.Context())
		return stdout.String(), err
	}
	get := func(path string) string {
		response, err := server.Client().Get(server.URL + "/api/v1/submissions/" + path)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		body, _ := io.ReadAll(response.Body)
		return string(body)
	}

	printed, err := stress("archive", "solve", "floodit") // prints moves, not counts
	if exitStatus(err) != exitFailure || !strings.HasSuffix(printed, "\n"+server.URL+"/submissions/1\n") {
		t.Fatalf("%v after:\n%s", err, printed)
	}
	if written, _ := os.ReadFile(out); get("1/input") != string(written) || !strings.Contains(get("1"), `"wrong-answer"`) {
		t.Errorf("wrote %q, and stored %s", written, get("1"))
	}

	// A crash has no answer to judge.
	if _, err := stress("archive", "judge"); !strings.Contains(get("2"), "stress: crash") || strings.Contains(get("2"), "wrong-answer") {
		t.Errorf("%v, and stored %s", err, get("2"))
	}

	// A server that is down loses nothing.
	server.Close()
	printed, err = stress("archive", "judge")
	if err == nil || !strings.Contains(err.Error(), "not uploaded") || !strings.Contains(printed, "The input:") {
		t.Errorf("%v after:\n%s", err, printed)
	}
}
