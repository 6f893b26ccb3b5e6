package statement

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/contestarchive/contest-archive/internal/text/typed"
)

// The bounds on one run of a converter.
const (
	maxRunTime = 30 * time.Second
	maxOutput  = 4 << 20
)

// run runs a converter on an input, and gives what it prints.
func run(ctx context.Context, program string, input io.Reader, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, maxRunTime)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	stdout, stderr := &limitedBuffer{}, &limitedBuffer{}
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = input, stdout, stderr, time.Second
	err := cmd.Run()
	switch name := filepath.Base(program); {
	case err == nil:
		return stdout.data.Bytes(), nil
	case ctx.Err() != nil:
		return nil, fmt.Errorf("%s took more than %s", name, maxRunTime)
	case stderr.data.Len() > 0:
		return nil, fmt.Errorf("%s says: %.200s", name, typed.OneLine(strings.TrimSpace(stderr.data.String())))
	default:
		return nil, fmt.Errorf("%s failed: %w", name, err)
	}
}

type limitedBuffer struct{ data bytes.Buffer }

func (b *limitedBuffer) Write(p []byte) (int, error) {
	if b.data.Len()+len(p) > maxOutput {
		return 0, errors.New("too much output")
	}
	return b.data.Write(p)
}
