//go:build unix

package main

import (
	"context"
	"errors"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// TestServeRefusesAndChangesNothing gives serve each thing that it cannot use.
func TestServeRefusesAndChangesNothing(t *testing.T) {
	t.Parallel()
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	text := func(text string) func(*testing.T, string) error {
		return func(_ *testing.T, db string) error { return os.WriteFile(db, []byte(text), 0o666) }
	}
	made := func(then func(db string) error) func(*testing.T, string) error {
		return func(t *testing.T, db string) error {
			server := startServerProcess(t, db)
			return errors.Join(server.Process.Signal(os.Interrupt), server.Wait(), then(db))
		}
	}
	readOnlyFolder := func(db string) error { return os.Chmod(filepath.Dir(db), 0o555) }

	for _, test := range []struct {
		name, want string
		prepare    func(t *testing.T, db string) error
		args       []string
		noRoot     bool
	}{
		{name: "port in use", want: "is already in use", args: []string{"--addr", taken.Addr().String()}},
		{name: "no folder", want: "the folder missing does not exist", args: []string{"--db", "missing/archive.db"}},
		{name: "a folder", want: "is a folder", args: []string{"--db", "."}},
		{name: "one byte", want: "is not a database", prepare: text("\n")},
		{name: "text", want: "is not a database", prepare: text(strings.Repeat("some notes\n", 500))},
		{name: "cut short", want: "is damaged", prepare: made(func(db string) error { return os.Truncate(db, 5000) })},
		{name: "another program's", want: "another program's database", prepare: func(_ *testing.T, db string) error {
			return changeDatabase(db, `CREATE TABLE songs (title)`)
		}},
		{name: "another program's, in WAL mode", want: "another program's database", prepare: func(_ *testing.T, db string) error {
			return changeDatabase(db, `PRAGMA journal_mode = WAL; CREATE TABLE submissions (id)`)
		}},
		{name: "newer", want: "from a newer version", prepare: made(func(db string) error {
			return changeDatabase(db, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9000, 1)`)
		})},
		{name: "unwritable folder", want: "must be writable", noRoot: true, prepare: func(_ *testing.T, db string) error {
			return readOnlyFolder(db)
		}},
		{name: "archive in an unwritable folder", want: "must be writable", noRoot: true, prepare: made(func(db string) error {
			return errors.Join(os.Chmod(db, 0o666), readOnlyFolder(db))
		})},
		{name: "unwritable file", want: "must be writable", noRoot: true, prepare: made(func(db string) error { return os.Chmod(db, 0o444) })},
	} {
		t.Run(test.name, func(t *testing.T) {
			folder := openFolder(t)
			if test.prepare != nil {
				if err := test.prepare(t, filepath.Join(folder, "archive.db")); err != nil {
					t.Fatal(err)
				}
			}
			before := folderContents(t, folder)
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			cmd := exec.CommandContext(ctx, "archive", append([]string{"serve", "--addr", "127.0.0.1:0"}, test.args...)...)
			if cmd.Dir = folder; test.noRoot {
				dropRoot(t, cmd)
			}
			said, err := cmd.CombinedOutput()
			if cmd.ProcessState.ExitCode() != exitFailure || strings.Count(string(said), "\n") != 1 || !strings.Contains(string(said), test.want) {
				t.Errorf("%v: %q, want one line with %q", err, said, test.want)
			}
			if !maps.Equal(folderContents(t, folder), before) {
				t.Error("the folder's files changed")
			}
		})
	}
}

// openFolder returns a temporary folder that any user can reach and write to.
func openFolder(t *testing.T) string {
	folder, err := os.MkdirTemp("", "archive-test-")
	if err := errors.Join(err, os.Chmod(folder, 0o777)); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := errors.Join(os.Chmod(folder, 0o700), os.RemoveAll(folder)); err != nil {
			t.Error(err)
		}
	})
	return folder
}

// dropRoot has a command run by a user to whom permissions apply.
func dropRoot(t *testing.T, cmd *exec.Cmd) {
	if os.Geteuid() != 0 {
		return
	}
	const nobody = 65534
	program, err := os.ReadFile(cmd.Path)
	cmd.Path = filepath.Join(openFolder(t), "archive")
	// A process that started while the copy was open would keep it from running.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	if err := errors.Join(err, os.WriteFile(cmd.Path, program, 0o755), os.Chmod(cmd.Path, 0o755)); err != nil {
		t.Fatal(err)
	}
	cmd.Env = append(os.Environ(), "GOCOVERDIR="+filepath.Dir(cmd.Path))
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
}

func folderContents(t *testing.T, folder string) map[string]string {
	entries, err := os.ReadDir(folder)
	contents := map[string]string{}
	for _, entry := range entries {
		data, errRead := os.ReadFile(filepath.Join(folder, entry.Name()))
		contents[entry.Name()], err = string(data), errors.Join(err, errRead)
	}
	if err != nil {
		t.Fatal(err)
	}
	return contents
}

func TestProcessesStartOnOneNewFile(t *testing.T) {
	t.Parallel()
	db := filepath.Join(t.TempDir(), "archive.db")
	var starters sync.WaitGroup
	for range 4 {
		starters.Go(func() {
			cmd := exec.Command("archive", "submit", "auto", "--db", db)
			cmd.Stdin = strings.NewReader(problems[0].Describe().SampleInput)
			if said, err := cmd.CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, said)
			}
		})
	}
	starters.Wait()
	if said := runOnArchive(t, db, "verify"); !strings.Contains(said, ": 4 submissions") || len(folderContents(t, filepath.Dir(db))) != 1 {
		t.Errorf("verify said %q, or the archive is left as several files", said)
	}
}
