package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"time"
)

// A server is the program, serving an archive on a free port.
type server struct {
	url string
	cmd *exec.Cmd
}

func (r run) serve(ctx context.Context, db string) (*server, error) {
	// Its log goes to a file, so that the cost of logging counts.
	log, err := os.Create(db + ".log")
	if err != nil {
		return nil, err
	}
	defer log.Close()
	s := &server{cmd: exec.CommandContext(ctx, r.program, "serve", "--addr", "127.0.0.1:0", "--db", db)}
	s.cmd.Stderr = log
	stdout, err := s.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := s.cmd.Start(); err != nil {
		return nil, err
	}
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	if s.url = regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(line); s.url == "" {
		s.stop()
		said, _ := os.ReadFile(log.Name())
		return nil, fmt.Errorf("the server did not start: %s", said)
	}
	return s, nil
}

// stop may be called again.
func (s *server) stop() {
	if s.cmd.Process.Signal(os.Interrupt) != nil {
		_ = s.cmd.Process.Kill() // Windows has no other way
	}
	_ = s.cmd.Wait()
}

// The measures of memory, as Linux names them.
const (
	residentNow  = "VmRSS"
	residentPeak = "VmHWM"
)

func (s *server) memory(measure string) string {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid))
	found := regexp.MustCompile(measure + `:\s*(\d+) kB`).FindSubmatch(status)
	if found == nil {
		return "unknown on this system"
	}
	kibibytes, _ := strconv.ParseFloat(string(found[1]), 64)
	return fmt.Sprintf("%.0f MB", kibibytes*1024/1e6)
}

func millis(d time.Duration) string { return fmt.Sprintf("%.2f ms", d.Seconds()*1000) }
