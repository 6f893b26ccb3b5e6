package main

import (
	"bufio"
	"bytes"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A serverProcess is "archive serve" in a process of its own. TestMain has put
// the program on the path.
type serverProcess struct {
	*exec.Cmd
	url    string
	log    bytes.Buffer // safe to read after Wait
	client http.Client
}

func startServerProcess(t *testing.T, db string) *serverProcess {
	t.Helper()
	s := &serverProcess{Cmd: exec.Command("archive", "serve", "--addr", "127.0.0.1:0", "--db", db)}
	s.Stderr, s.client.Transport = &s.log, &http.Transport{MaxIdleConnsPerHost: 32}
	stdout, err := s.StdoutPipe()
	if err := errors.Join(err, s.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.kill)
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	if s.url = regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(line); s.url == "" {
		s.kill()
		t.Fatalf("the server did not start: %s%s", line, &s.log)
	}
	return s
}

// kill sends SIGKILL. It may be called again.
func (s *serverProcess) kill() {
	_ = s.Process.Kill()
	_ = s.Wait()
	s.client.CloseIdleConnections()
}

// fetch returns the body of a reply. A refusal is an [*api.Problem].
func (s *serverProcess) fetch(method, path string, body []byte) ([]byte, error) {
	request, err := http.NewRequest(method, s.url+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	response, err := s.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode >= http.StatusMultipleChoices {
		err = &api.Problem{Status: response.StatusCode, Detail: string(reply)}
	}
	return reply, err
}

func (s *serverProcess) get(t *testing.T, path string) []byte {
	t.Helper()
	reply, err := s.fetch(http.MethodGet, path, nil)
	if err != nil {
		t.Fatalf("GET %s: %v", path, err)
	}
	return reply
}

// upload sends the numbered input, under its number.
func (s *serverProcess) upload(n int) (stored api.Submission, err error) {
	p, _, input := numberedInput(n)
	reply, err := s.fetch(http.MethodPost, fmt.Sprintf("/api/v1/submissions?problem=%s&name=%d", p.Describe().Slug, n), input)
	if err == nil {
		err = json.Unmarshal(reply, &stored)
	}
	return stored, err
}

// numberedInput returns an input that depends on its number alone. Some come
// again, and some are padded to be stored in several pieces.
func numberedInput(n int) (puzzle.Problem, []puzzle.Case, []byte) {
	if n%5 == 0 {
		n = 0
	}
	p := problems[n%len(problems)]
	cases, err := puzzle.Generate(p, puzzle.Recipe{Seed: uint64(n), Cases: 1 + n%6, MaxSide: 8})
	if err != nil {
		panic(err)
	}
	input := puzzle.Input(cases...)
	if n%53 == 1 {
		input = append(input, bytes.Repeat([]byte(" "), 600_000)...)
	}
	return p, cases, input
}

// checkUploads holds each submission after an id to the input that it is named
// for, and returns them all by id.
func (s *serverProcess) checkUploads(t *testing.T, after int64) map[int64]api.Submission {
	t.Helper()
	found := map[int64]api.Submission{}
	for cursor := ""; ; {
		var page struct {
			Submissions []api.Submission
			Next        string
		}
		if err := json.Unmarshal(s.get(t, "/api/v1/submissions?limit=500&cursor="+cursor), &page); err != nil {
			t.Fatal(err)
		}
		for _, stored := range page.Submissions {
			if found[stored.ID] = stored; stored.ID <= after {
				continue
			}
			n, _ := strconv.Atoi(stored.Name)
			_, cases, input := numberedInput(n)
			var output strings.Builder
			for _, c := range cases {
				output.WriteString(c.Judge().Output)
			}
			path := "/api/v1" + stored.Path()
			if !bytes.Equal(s.get(t, path+"/input"), input) || string(s.get(t, path+"/output")) != output.String() {
				t.Fatalf("submission %d is not whole", stored.ID)
			}
		}
		if cursor = page.Next; cursor == "" {
			return found
		}
	}
}

// runOnArchive runs a command that must succeed, and returns all that it said.
func runOnArchive(t *testing.T, db string, args ...string) string {
	t.Helper()
	said, err := exec.Command("archive", append(args, "--db", db)...).CombinedOutput()
	if err != nil {
		t.Fatalf("archive %v: %v\n%s", args, err, said)
	}
	return string(said)
}

func logSize(db string) int64 {
	if info, err := os.Stat(db + "-wal"); err == nil {
		return info.Size()
	}
	return 0
}

// changeDatabase goes behind the archive's back.
func changeDatabase(path, script string) error {
	db, err := sql.Open("sqlite", path)
	if err != nil {
		return err
	}
	_, err = db.Exec(script)
	return errors.Join(err, db.Close())
}

// runSQL is the script command "sql FILE STATEMENT".
func runSQL(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(changeDatabase(ts.MkAbs(args[0]), args[1]))
}
