package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/unicode"

	"github.com/contestarchive/contest-archive/internal/testing/pack"
)

// resave is the script command "resave FILE". It writes copies that look the same
// to a person, each named for how it is saved.
func resave(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	for name, saved := range map[string]string{
		"gzip":   string(pack.Gzip([]byte(text))),
		"utf16":  must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)),
		"bom":    "\uFEFF" + text,
		"nbsp":   strings.ReplaceAll(text, "\n", "\u00A0\n"),
		"ctrl-z": text + "\x1A",
	} {
		ts.Check(os.WriteFile(ts.MkAbs(name), []byte(saved), 0o600))
	}
}

// TestTheSettersRecipeMakesValidators follows docs/setters.md, and then uses the
// folders as problemtools does: it runs build in each, and then run.
func TestTheSettersRecipeMakesValidators(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the recipe needs a Unix shell")
	}
	recipe := regexp.MustCompile("(?s)## In a problem package.*?```sh\n(.*?)```").FindSubmatch(must(os.ReadFile("../../docs/setters.md")))
	if recipe == nil {
		t.Fatal("docs/setters.md has no recipe")
	}
	folder, sample := t.TempDir(), must(problems.Find("floodit")).Describe()
	must(0, os.WriteFile(filepath.Join(folder, "1.in"), []byte(sample.SampleInput), 0o600))
	must(0, os.WriteFile(filepath.Join(folder, "1.ans"), []byte(sample.SampleOutput), 0o600))
	for _, step := range []struct {
		script string
		status int
	}{
		{string(recipe[1]), 0},
		{"cd input_validators/floodit && ./build", 0},
		{"cd output_validators/floodit && ./build", 0},
		{"input_validators/floodit/run < 1.in", 42},
		{"input_validators/floodit/run < 1.ans", 43},
		{"output_validators/floodit/run 1.in 1.ans ./ < 1.ans", 42},
		{"echo | cat 1.ans - | output_validators/floodit/run 1.in 1.ans ./ space_change_sensitive", 43},
	} {
		cmd := exec.Command("sh", "-ec", step.script)
		cmd.Dir = folder
		if said, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != step.status {
			t.Fatalf("%s\n%v, want %d: %s", step.script, cmd.ProcessState, step.status, said)
		}
	}
}

func TestTestDataCanBeChosenByAThousandIDs(t *testing.T) {
	server := startServerProcess(t, filepath.Join(t.TempDir(), "archive.db"))
	must(server.fetch("POST", "/api/v1/submissions", []byte(problems[0].Describe().SampleInput)))
	export := func(n int) error {
		ids := []string{"1"}
		for id := range n - 1 {
			ids = append(ids, fmt.Sprint(1_000_000+id))
		}
		said, err := exec.Command("archive", "export", "--format", "testdata", "--id", strings.Join(ids, ","), "--server", server.url).CombinedOutput()
		if err != nil {
			return errors.New(string(said))
		}
		return nil
	}
	if err := export(1000); err != nil {
		t.Error(err)
	}
	if err := export(1001); err == nil || !strings.Contains(err.Error(), "at most 1,000 submissions") {
		t.Errorf("1,001 ids: %v", err)
	}
}
