package program

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/contestarchive/contest-archive/internal/program/internal/process"
)

const (
	serverIdleTime = 3 * time.Second
	maxMessage     = 1 << 17 // as in forkserver.py
)

// forkServers are those of one program and its edits. They end by themselves
// when they are left idle.
type forkServers struct {
	unfit atomic.Bool // the program cannot be run in this way

	mu   sync.Mutex
	idle []*forkServer
}

// runQuickly runs a request through a fork server. If it is not done, the request
// is left ready for an ordinary run.
func (p *Program) runQuickly(ctx context.Context, request *Request) (result Result, done bool, err error) {
	message, ok := p.forkMessage(*request)
	if !ok || p.servers.unfit.Load() || !process.CanFork() {
		return Result{}, false, nil
	}
	j := newJob(request.Limits)
	if request.Stdin != nil {
		input, err := io.ReadAll(request.Stdin)
		if err != nil {
			return Result{}, false, err
		}
		j.stdin, request.Stdin = bytes.NewReader(input), bytes.NewReader(input)
	}
	server := p.servers.take(j.limits)
	if server == nil {
		if server, err = p.startServer(ctx, j.limits); err != nil {
			p.servers.unfit.Store(ctx.Err() == nil)
			return Result{}, false, ctx.Err()
		}
	}
	j.fork = func(ctx context.Context, spec process.Spec) (process.Exit, error) {
		return server.run(ctx, spec, message)
	}
	result, err = p.runner.execute(ctx, j)
	switch dir, alive := server.probe.Serving(); {
	case alive && !isEmpty(dir): // the next run would find this one's files
		p.servers.unfit.Store(true)
		server.stop()
		return Result{}, false, nil
	case alive && err == nil:
		p.servers.put(server)
	default:
		server.stop()
	}
	if errors.Is(err, process.ErrServerEnded) {
		return Result{}, false, nil
	}
	p.explain(&result, j.limits)
	return result, true, err
}

// forkMessage returns what to send to the fork server, if one can run the request.
func (p *Program) forkMessage(request Request) ([]byte, bool) {
	if _, isFile := request.Stdin.(*os.File); isFile || p.build == nil || request.Stdout != nil ||
		len(request.Files)+len(request.Collect)+len(p.build.data) > 0 {
		return nil, false
	}
	switch b := p.build; b.language.id {
	case "c", "cpp", "rust":
		return []byte("run"), len(request.Args) == 0 && slices.Equal(b.run, []string{"{program}"})
	case "python":
		main := b.files[slices.IndexFunc(b.files, func(f File) bool { return f.Name == b.main })]
		message := slices.Concat([]byte(strings.Join(append([]string{"run"}, request.Args...), "\x00")+"\x00"), main.Data)
		return message, len(message) <= maxMessage && bytes.Count(message, []byte{0}) == 1+len(request.Args) && b.run[len(b.run)-1] == "{main}"
	}
	return nil, false
}

// isEmpty reports whether a working folder holds nothing but an empty temporary folder.
func isEmpty(dir string) bool {
	entries, err := os.ReadDir(dir)
	if len(entries) == 1 && entries[0].Name() == ".tmp" && entries[0].IsDir() {
		entries, err = os.ReadDir(dir + "/.tmp")
	}
	return err == nil && len(entries) == 0
}

// take returns an idle server that suits the limits, or nil.
func (f *forkServers) take(limits Limits) *forkServer {
	f.mu.Lock()
	defer f.mu.Unlock()
	for i, server := range slices.Backward(f.idle) {
		if server.limits == serverLimits(limits) && server.expiry.Stop() {
			f.idle = slices.Delete(f.idle, i, i+1)
			return server
		}
	}
	return nil
}

func (f *forkServers) put(server *forkServer) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.idle = append(f.idle, server)
	server.expiry = time.AfterFunc(serverIdleTime, func() {
		server.stop()
		f.mu.Lock()
		defer f.mu.Unlock()
		f.idle = slices.DeleteFunc(f.idle, func(s *forkServer) bool { return s == server })
	})
}
