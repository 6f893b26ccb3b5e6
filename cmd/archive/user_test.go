package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestARunningServerTurnsPrivateWithItsFirstAccount(t *testing.T) {
	t.Setenv("ARCHIVE_PRIVATE", "true")
	db := filepath.Join(t.TempDir(), "archive.db")
	server := startServerProcess(t, db)
	run := func(input string, args ...string) (string, error) {
		cmd := exec.Command("archive", args...)
		cmd.Stdin = strings.NewReader(input)
		said, err := cmd.CombinedOutput()
		return string(said), err
	}
	sample := problems[0].Describe().SampleInput
	submit, export := []string{"submit", "auto", "--server", server.url}, []string{"export", "--format", "jsonl", "--server", server.url}
	if said, err := run(sample, submit...); err != nil {
		t.Fatal(said, err)
	}

	if said, err := run("four words of mine\n", "user", "add", "coach", "--db", db); err != nil {
		t.Fatal(said, err)
	}
	eventually(t, "the server notices the account", func() bool {
		_, err := server.fetch("GET", "/api/v1/submissions", nil)
		return err != nil
	})
	for _, args := range [][]string{submit, export} {
		if said, err := run(sample, args...); err == nil || !strings.Contains(said, "token") {
			t.Errorf("%s without a token: %v, %s", args[0], err, said)
		}
	}

	token := runOnArchive(t, db, "user", "token", "coach")
	t.Setenv("ARCHIVE_TOKEN", token)
	if said, err := run(sample, submit...); err != nil {
		t.Fatal(said, err)
	}
	if said, err := run("", export...); err != nil || !strings.Contains(said, `"submitter":"coach"`) {
		t.Error(said, err)
	}
	server.kill()
	if log := server.log.String(); !strings.Contains(log, "user=coach") || strings.Contains(log, strings.TrimSpace(token)) {
		t.Errorf("the log: %s", log)
	}
}
