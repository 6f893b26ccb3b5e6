package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"archive": main, "mine": tiesToTheHighest, "broker": runBroker})
}

// TestScripts runs the files in testdata/script. Each starts with the samples
// in its folder, as floodit.in, floodit.ans and so on.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		Setup:               writeSamples,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits":  exits,
			"sql":    runSQL,
			"resave": resave,
		},
	})
}

func writeSamples(env *testscript.Env) error {
	for _, p := range problems {
		d := p.Describe()
		path := filepath.Join(env.WorkDir, d.Slug)
		err := errors.Join(
			os.WriteFile(path+".in", []byte(d.SampleInput), 0o600),
			os.WriteFile(path+".ans", []byte(d.SampleOutput), 0o600))
		if err != nil {
			return err
		}
	}
	return nil
}

// exits is the script command "exits STATUS PROGRAM ARG...".
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}
