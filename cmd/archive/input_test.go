package main

import (
	"context"
	"io"
	"testing"
)

func TestCtrlCEndsAWaitForInput(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	silent, w := io.Pipe()
	defer w.Close()
	cmd := judgeCommand()
	cmd.SetArgs([]string{"floodit"})
	cmd.SetIn(silent)
	cmd.SetOut(io.Discard)
	cmd.SetErr(io.Discard)
	interrupt()
	if err := cmd.ExecuteContext(ctx); err == nil || exitStatus(err) != exitFailure {
		t.Errorf("got %v", err)
	}
}
