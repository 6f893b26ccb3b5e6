package program

import (
	"context"
	_ "embed"
	"errors"
	"net"
	"os"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"github.com/contestarchive/contest-archive/internal/program/internal/process"
	"github.com/contestarchive/contest-archive/internal/program/internal/sandbox"
)

var (
	//go:embed support/forkserver.py
	pythonForkServer string
	//go:embed support/forkserver.h
	nativeForkServer []byte
)

// serverStartTime is long enough to import numpy on a busy machine.
const serverStartTime = 10 * time.Second

// A forkServer is a program that has started up, and stopped short of its own
// code. It forks a child for each run, which saves the start of an interpreter,
// the linking of libraries and the making of a sandbox.
//
// It is trusted with nothing. It runs as any program does, and each child is
// measured and limited from outside. It serves one run at a time.
type forkServer struct {
	limits  Limits
	control *net.UnixConn
	probe   process.Probe
	sandbox *sandbox.Sandbox
	stop    context.CancelFunc
	expiry  *time.Timer // while it is idle
}

// serverLimits are those of a server whose children have the given ones. A server
// that passes its own is replaced.
func serverLimits(run Limits) Limits {
	return Limits{CPU: max(run.CPU, time.Minute), Wall: time.Hour, Memory: run.Memory, Processes: run.Processes, Files: run.Files}.withDefaults()
}

// startServer returns once the server is ready.
func (p *Program) startServer(ctx context.Context, limits Limits) (*forkServer, error) {
	s := &forkServer{limits: serverLimits(limits), sandbox: p.runner.sandbox}
	j := newJob(s.limits)
	if err := p.loadServer(ctx, &j); err != nil {
		return nil, err
	}
	// Its folder is a draft, so that the cache removes it if we exit first.
	folder, err := p.runner.cache.newDraft(p.build.key)
	if err != nil {
		return nil, err
	}
	if s.control, j.control, err = socketPair(); err != nil {
		return nil, errors.Join(err, os.Remove(folder.dir))
	}
	j.probe, j.folder = &s.probe, folder.dir
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	s.stop = stop
	go func() {
		_, _ = p.runner.execute(running, j) // however it ends, its runs become ordinary ones
		j.control.Close()
		s.control.Close()
		os.RemoveAll(folder.dir)
	}()

	starting, cancel := context.WithTimeout(ctx, serverStartTime)
	defer cancel()
	defer context.AfterFunc(starting, stop)()
	if _, err := s.control.Read(make([]byte, 8)); err != nil {
		stop()
		return nil, err
	}
	return s, nil
}

// loadServer fills in the command that starts the program as a fork server.
func (p *Program) loadServer(ctx context.Context, j *job) error {
	if err := p.load(ctx, j); err != nil {
		return err
	}
	if p.build.language.id == "python" {
		j.argv = slices.Insert(j.argv, len(j.argv)-1, "-c", pythonForkServer)
		return nil
	}
	library, err := p.runner.buildPart(ctx, j, "forkserver.so",
		&language{Build: words{"gcc", "-O2", "-shared", "-fPIC", "-o", "forkserver.so", "forkserver.c"}},
		File{Name: "forkserver.c", Data: nativeForkServer})
	j.argv = append([]string{"env", "LD_BIND_NOW=1", "LD_PRELOAD=" + library}, j.argv...)
	return err
}

func socketPair() (ours *net.UnixConn, theirs *os.File, err error) {
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_SEQPACKET|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, nil, os.NewSyscallError("socketpair", err)
	}
	file, theirs := os.NewFile(uintptr(ends[0]), "control"), os.NewFile(uintptr(ends[1]), "control")
	defer file.Close()
	conn, err := net.FileConn(file)
	if err != nil {
		return nil, nil, errors.Join(err, theirs.Close())
	}
	ours, _ = conn.(*net.UnixConn)
	return ours, theirs, nil
}

// run has the server fork a child with the standard files of spec.
func (s *forkServer) run(ctx context.Context, spec process.Spec, message []byte) (process.Exit, error) {
	if s.sandbox != nil {
		if err := sandbox.Share(spec.Files); err != nil {
			return process.Exit{}, err
		}
	}
	return s.probe.RunChild(ctx, spec, func() error {
		files := unix.UnixRights(int(spec.Files[0].Fd()), int(spec.Files[1].Fd()), int(spec.Files[2].Fd()))
		_, _, err := s.control.WriteMsgUnix(message, files, nil)
		return err
	})
}
