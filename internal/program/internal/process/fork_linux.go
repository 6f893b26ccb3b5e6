package process

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// ErrServerEnded means that a fork server ended before its child did.
var ErrServerEnded = errors.New("the fork server has ended")

// CanFork reports whether RunChild can work here.
func CanFork() bool { return canTrace() }

// RunChild measures one run of a fork server, which is the command that p looks at.
// It calls fork to ask the server for a child, and follows that child as Run does
// a program: nothing that the server says is believed. Of spec it uses Memory and
// Exceeded.
//
// The server is ended too if the child has to be killed, or has started processes.
func (p *Probe) RunChild(ctx context.Context, spec Spec, fork func() error) (Exit, error) {
	server, child := p.tracer.Load(), newTracer(spec, 0)
	server.mu.Lock()
	ending := server.ending
	if !ending {
		server.child, server.serving = child, true
	}
	server.mu.Unlock()
	if ending {
		return Exit{}, ErrServerEnded
	}
	if err := fork(); err != nil {
		server.kill()
		return Exit{}, errors.Join(ErrServerEnded, err)
	}
	var killed bool
	stop := watch(ctx, func() bool { return spec.Exceeded(child.sample()) }, func() { killed = true; server.kill() })
	select {
	case <-child.done:
	case <-server.done:
	}
	stop()
	child.mu.Lock()
	defer child.mu.Unlock()
	if child.usage.Wall == 0 || child.orphaned && !killed {
		return Exit{}, ErrServerEnded
	}
	return exitOf(child.status, child.usage), nil
}

// Serving reports whether a fork server can still be asked for a child, and gives
// a path to its working folder.
func (p *Probe) Serving() (dir string, ok bool) {
	server := p.tracer.Load()
	server.mu.Lock()
	defer server.mu.Unlock()
	return fmt.Sprintf("/proc/%d/cwd", server.program), !server.ending
}

// handleForked handles an event of a task that is not the fork server's own.
func (t *tracer) handleForked(id int) {
	child := t.child
	if child == nil { // a process has outlived its run
		t.end()
		t.handle(id)
		return
	}
	child.mu.Lock()
	if child.program == 0 {
		child.program, child.start = id, time.Now()
	}
	child.handle(id)
	ended, forked := child.usage.Wall != 0 && len(child.tasks) == 0, child.forked
	child.mu.Unlock()
	if !ended {
		return
	}
	// A process that we have yet to hear of must not be taken for the next child.
	if t.child = nil; forked {
		t.end()
	}
	close(child.done)
}

// orphan kills a child whose server is ending.
func (t *tracer) orphan() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.orphaned = true
	t.end()
}
