//go:build unix

package packaged

import (
	"context"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
)

var (
	peerFlag = flag.String("peer", "", "the shell `command` of another reducer. It shrinks the file INPUT with the script CHECK, "+
		"which exits with 0 for a candidate that counts; the script needs curl")
	peerEveryFlag = flag.Int("peer-every", 1, "run the peer on every `n`th failure only")
)

// runPeer gives the peer our own check, over a loopback connection, and returns
// the size of the smallest candidate that passed it in the time allowed.
func runPeer(b *testing.B, p *Problem, t tester.Tester, failure tester.Trial, allowed time.Duration) int {
	prepared, err := p.Prepare(b.Context(), tester.Scope{Failure: &failure.Test})
	if err != nil {
		return len(failure.Input) // without a jury, no candidate counts for anyone
	}
	ctx, cancel := context.WithTimeout(b.Context(), allowed)
	defer cancel()
	var mu sync.Mutex
	smallest, passed := len(failure.Input), 0
	s := &shrinking{maker: prepared.(*maker), failure: failure, try: t.Try}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		input, _ := io.ReadAll(r.Body)
		if _, ok, _ := s.counts(r.Context(), input); !ok && string(input) != string(failure.Input) {
			w.WriteHeader(http.StatusUnprocessableEntity)
			return
		}
		mu.Lock()
		defer mu.Unlock()
		smallest, passed = min(smallest, len(input)), passed+1
	}))
	defer server.Close()

	dir := b.TempDir()
	check := filepath.Join(dir, "check.sh")
	script := fmt.Sprintf("#!/bin/sh\nexec curl -sf --noproxy '*' -H Expect: --data-binary @\"${1:-input.txt}\" %s\n", server.URL)
	must(0, os.WriteFile(check, []byte(script), 0o700))
	must(0, os.WriteFile(filepath.Join(dir, "input.txt"), failure.Input, 0o600))
	command := strings.NewReplacer("CHECK", check, "INPUT", "input.txt").Replace(*peerFlag)
	peer := must(p.runner.Command([]string{"sh", "-c", `cd "$0" && export TMPDIR="$0" && ` + command, dir}))
	run, err := peer.Run(ctx, program.Request{Limits: program.Limits{CPU: 24 * time.Hour}})
	if ctx.Err() == nil && (err != nil || !run.OK()) {
		b.Errorf("the peer failed: %v %s %s", err, run.Detail, run.Stderr)
	}
	mu.Lock()
	defer mu.Unlock()
	if passed == 0 {
		b.Errorf("the peer never had the unchanged input checked in %v", allowed)
	}
	return smallest
}
