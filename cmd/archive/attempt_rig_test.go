package main

import (
	"bufio"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/api/client"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

// A rig runs servers, workers and a broker as processes of their own, on loopback.
type rig struct {
	testing.TB
	dir, db string
	client  *client.Client // of the server that was started last
	url     string
	port    int // the broker's
}

// newRig skips a test that lacks the sandbox or a compiler, except in CI.
func newRig(t testing.TB, compiler string) *rig {
	if runtime.GOOS != "linux" {
		t.Skip("the sandbox needs Linux")
	}
	r := &rig{TB: t, dir: t.TempDir()}
	r.db = filepath.Join(r.dir, "archive.db")
	_, err := exec.LookPath(compiler)
	if err == nil {
		_, err = program.New(t.Context(), program.Options{Sandbox: true, CacheDir: t.TempDir()})
	}
	if err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
	return r
}

// start returns the first line that a process prints, if asked to wait for one, and
// a function that sends it SIGKILL.
func (r *rig) start(waitForLine bool, name string, args ...string) (line string, kill func()) {
	cmd := exec.Command(name, args...)
	log := must(os.CreateTemp(r.dir, "log"))
	cmd.Stderr, cmd.Env = log, append(os.Environ(), "ARCHIVE_CACHE="+log.Name()+".cache")
	stdout := must(cmd.StdoutPipe())
	if err := cmd.Start(); err != nil {
		r.Fatal(err)
	}
	kill = func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	r.Cleanup(func() {
		kill()
		if log.Close(); r.Failed() {
			r.Logf("%s %v:\n%s", name, args, must(os.ReadFile(log.Name())))
		}
	})
	if waitForLine {
		if line, _ = bufio.NewReader(stdout).ReadString('\n'); line == "" {
			r.Fatalf("%s did not start", name)
		}
	}
	return line, kill
}

func (r *rig) serve(flags ...string) (kill func()) {
	line, kill := r.start(true, "archive", append([]string{"serve", "--run-programs", "--addr", "127.0.0.1:0", "--log-level", "warn", "--db", r.db}, flags...)...)
	r.url = regexp.MustCompile(`http://\S+`).FindString(line)
	r.client = must(client.New(r.url, ""))
	return kill
}

// broker keeps its port and its files when it is started again.
func (r *rig) broker() (kill func()) {
	line, kill := r.start(true, "broker", strconv.Itoa(r.port), filepath.Join(r.dir, "broker"))
	_, _ = fmt.Sscan(line, &r.port)
	return kill
}

func (r *rig) brokerURL() string { return fmt.Sprint("nats://127.0.0.1:", r.port) }

func (r *rig) worker() (kill func()) {
	_, kill = r.start(false, "archive", "worker", "--run-programs", "--jobs", "1", "--nats", r.brokerURL())
	return kill
}

// runBroker is the program "broker PORT FOLDER". It prints its port, which is a free one for 0.
func runBroker() {
	port := must(strconv.Atoi(os.Args[1]))
	if port == 0 {
		port = natsserver.RANDOM_PORT
	}
	s := must(natsserver.NewServer(&natsserver.Options{Host: "127.0.0.1", Port: port, JetStream: true, StoreDir: os.Args[2], NoLog: true}))
	if s.Start(); s.ReadyForConnections(time.Minute) {
		fmt.Println(s.Addr().(*net.TCPAddr).Port)
		s.WaitForShutdown()
	}
}

func (r *rig) send(problem, name, source string) int64 {
	return must(r.client.SendAttempt(r.Context(), problem, name, []byte(source))).ID
}

func (r *rig) await(id int64, happened func(api.Attempt) bool) api.Attempt {
	r.Helper()
	for deadline := time.Now().Add(10 * time.Minute); ; time.Sleep(10 * time.Millisecond) {
		a := must(r.client.Attempt(r.Context(), id))
		if happened(a) {
			return a
		} else if time.Now().After(deadline) {
			r.Fatalf("gave up waiting for %+v", a)
		}
	}
}

func hasVerdict(a api.Attempt) bool { return a.Verdict != "" }

func isDone(a api.Attempt) bool { return a.State == attemptdb.Done }
