package main

import (
	"database/sql"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

const rightSum = "print(sum(map(int, input().split())))\n"

func TestAttemptPrintsWhatTestWould(t *testing.T) {
	t.Parallel()
	r := newRig(t, "python3")
	runOnArchive(t, r.db, "problem", "add", icpctest.Sum().Dir(t, "sum"))
	r.serve()
	// The last one is right only if it sees neither the database nor our binary.
	self := must(filepath.EvalSymlinks(must(exec.LookPath("archive"))))
	for _, test := range []struct {
		source, want string
		status       int
	}{
		{"print(", "Compile error.", 1},
		{"print(min(sum(map(int, input().split())), 3))\n", "The expected output:", 1},
		{fmt.Sprintf("import os\nassert not os.path.exists(%q) and not os.path.exists(%q)\n%s", r.db, self, rightSum), "Accepted: 2 of 2 tests passed.", 0},
	} {
		source := filepath.Join(icpctest.Files{"mine.py": test.source}.Dir(t, "mine"), "mine.py")
		cmd := exec.Command("archive", "attempt", "sum", source, "--server", r.url)
		printed, _ := cmd.Output()
		if strings.Count(string(printed), test.want) != 1 || strings.Count(string(printed), "tests passed") > 1 || cmd.ProcessState.ExitCode() != test.status {
			t.Errorf("%v, and want %q once in:\n%s", cmd.ProcessState, test.want, printed)
		}
	}

	if said := runOnArchive(t, r.db, "rejudge", "--problem", "sum", "--verdict", "accepted"); !strings.Contains(said, "queued 1 attempt,") {
		t.Error(said)
	}
	r.await(3, isDone)
	backup := filepath.Join(r.dir, "backup.db")
	runOnArchive(t, r.db, "backup", backup)
	if said := runOnArchive(t, backup, "verify"); !strings.Contains(said, "3 attempts") {
		t.Error(said)
	}
}

func TestRunProgramsRefusesToStartUnsafely(t *testing.T) {
	t.Parallel()
	db := filepath.Join(t.TempDir(), "archive.db")
	refuses := func(want string, args ...string) {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), "archive", append(args, "--run-programs")...)
		cmd.Env = append(os.Environ(), "PATH="+t.TempDir(), "ARCHIVE_DB="+db, "ARCHIVE_ADDR=127.0.0.1:0") // so without bubblewrap
		if said, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(said), want) {
			t.Errorf("%v: %v: %s", args, err, said)
		}
	}
	refuses("the sandbox does not work", "serve")
	refuses("the sandbox does not work", "worker", "--nats", "nats://127.0.0.1:0")
	refuses("needs accounts", "serve", "--open", "--trusted-proxy", "127.0.0.1")
	if _, err := os.Stat(db); err == nil {
		t.Error("a server that did not start made a file")
	}
	runOnArchive(t, db, "problem", "add", icpctest.Sum().Dir(t, "sum"))
	refuses("needs accounts", "serve", "--open", "--trusted-proxy", "127.0.0.1", "--nats", "nats://127.0.0.1:0")
}

// TestKillingAWorkerTheBrokerAndTheServer sends each SIGKILL while an attempt is
// being tested, with others behind it.
func TestKillingAWorkerTheBrokerAndTheServer(t *testing.T) {
	t.Parallel()
	r := newRig(t, "python3")
	// One test is larger than a message of the broker may be.
	large := icpctest.Files{".timelimit": "5\n", "data/secret/large.in": "4 5\n" + strings.Repeat(" ", 3<<20), "data/secret/large.ans": "9\n"}
	runOnArchive(t, r.db, "problem", "add", icpctest.Sum().With(large).Without("submissions").Dir(t, "sum"))
	killBroker := r.broker()
	killServer, killWorker := r.serve("--nats", r.brokerURL()), r.worker()

	want := map[int64]tester.Verdict{}
	for _, killAndRestart := range []func(){
		func() { killWorker(); r.worker() },
		func() { killBroker(); r.broker() },
		func() { killServer(); r.serve("--nats", r.brokerURL()) },
	} {
		slow := r.send("sum", "slow.py", "import time\ntime.sleep(0.8)\n"+rightSum)
		want[slow] = tester.Accepted
		want[r.send("sum", "wrong.py", "print(3)")] = tester.WrongAnswer
		want[r.send("sum", "broken.py", "print(")] = tester.CompileError
		r.await(slow, func(a api.Attempt) bool { return a.State != attemptdb.Pending })
		killAndRestart()
	}
	for id, verdict := range want {
		if a := r.await(id, isDone); a.Verdict != verdict {
			t.Errorf("attempt %d: %+v, want %s", id, a.WholeReport(), verdict)
		}
	}
	db := must(sql.Open("sqlite", r.db))
	defer db.Close()
	var judgements int
	if err := db.QueryRow("SELECT count(*) FROM attempt_judgements").Scan(&judgements); err != nil || judgements != len(want) {
		t.Errorf("%d judgements of %d attempts: %v", judgements, len(want), err)
	}
	runOnArchive(t, r.db, "verify")
}
