package program

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/contestarchive/contest-archive/internal/program/internal/sandbox"
)

// Command returns a program that runs a command as it stands, in our own working
// folder unless a request gives or collects files. In the sandbox it sees only
// copies of the files that its words name.
// A command that cannot start gets a *UsageError.
func (r *Runner) Command(argv []string) (*Program, error) {
	if len(argv) == 0 || argv[0] == "" {
		return nil, usagef("name a program to run")
	}
	p := &Program{runner: r, command: slices.Clone(argv)}
	if r.sandbox != nil && !strings.HasPrefix(argv[0], ".") {
		if tool, ok := r.sandbox.LookPath(argv[0]); ok {
			p.command[0] = tool
			p.copyFiles(1)
			return p, nil
		}
	}
	file, err := exec.LookPath(argv[0])
	if err != nil {
		return nil, r.explainMissing(argv[0], err)
	}
	if err := r.checkStart(argv[0], file); err != nil {
		return nil, err
	}
	if p.command[0], err = filepath.Abs(file); err != nil {
		return nil, err
	}
	if r.sandbox != nil {
		p.copyFiles(0)
	}
	return p, nil
}

// CheckCommand returns the *UsageError of a command that cannot start, for a caller
// that runs it by itself and builds no source.
func CheckCommand(argv []string) error {
	_, err := new(Runner).Command(argv)
	return err
}

// copyFiles points the words from first on that name files at copies in the sandbox.
func (p *Program) copyFiles(first int) {
	p.copies = map[string]string{}
	for i := first; i < len(p.command); i++ {
		if info, err := os.Stat(p.command[i]); err == nil && info.Mode().IsRegular() {
			name := path.Join(strconv.Itoa(i), info.Name())
			p.copies[name], p.command[i] = p.command[i], path.Join(sandbox.ProgramDir, name)
		}
	}
}

// isCommandLine tells a command with its arguments from a file name with spaces.
func isCommandLine(text string) bool {
	words := strings.Fields(text)
	if len(words) < 2 {
		return false
	}
	_, notOnPath := exec.LookPath(words[0])
	return notOnPath == nil || len(readStart(words[0])) > 0
}

func quotedCommand(text string) error {
	return usagef("%q was given as one word; leave out the quotes, as in: -- %[1]s", text)
}

// explainMissing names the slip behind a command that was not found.
func (r *Runner) explainMissing(name string, cause error) error {
	info, err := os.Stat(name)
	isBare := filepath.Base(name) == name
	switch {
	case err != nil && isCommandLine(name):
		return quotedCommand(name)
	case err != nil && isBare && !errors.Is(cause, exec.ErrDot):
		return usagef("the command %s was not found; check its name, and that it is installed", name)
	case err != nil && !isBare:
		return usagef("there is no file %s; check its name, and that it is built", name)
	case err == nil && info.IsDir():
		return usagef("%s is a folder; name the program in it", name)
	case r.byExtension(name) != nil && !isScript(readStart(name)):
		return usagef("%s is a source file; give it without -- before it, and it will be built", name)
	case err == nil && runtime.GOOS != "windows" && info.Mode()&0o111 == 0:
		if isBare {
			return usagef("%s is not executable; run chmod +x %[1]s, and write it as ./%[1]s", name)
		}
		return usagef("%s is not executable; run chmod +x %[1]s", name)
	case isBare:
		return usagef("%s is in this folder, where commands are not looked for; write it as .%c%[1]s", name, filepath.Separator)
	}
	return usagef("%s cannot be run: %v", name, errors.Unwrap(cause))
}

// checkStart names the slip in an executable file that the system would not start.
func (r *Runner) checkStart(name, file string) error {
	start := readStart(file)
	if runtime.GOOS == "windows" || start == nil || isNative(start) {
		return nil
	}
	line, _, _ := strings.Cut(string(start), "\n")
	interpreter := strings.Fields(strings.TrimPrefix(line, "#!"))
	switch {
	case strings.HasPrefix(line, "\uFEFF#!"):
		return usagef("%s has a byte order mark before its #! line; save it as UTF-8 without one", name)
	case !strings.HasPrefix(line, "#!") && r.byExtension(name) != nil:
		return usagef("%s is a source file; give it without -- before it, and it will be built", name)
	case !strings.HasPrefix(line, "#!") || len(interpreter) == 0:
		return usagef("%s is neither a program for this system nor a script; start a script with a line such as #!/bin/sh", name)
	case strings.HasSuffix(line, "\r"):
		return usagef("%s has Windows line endings (CRLF), which break its #! line; save it with LF, or run dos2unix %[1]s", name)
	}
	needed := interpreter[0]
	if path.Base(needed) == "env" && len(interpreter) == 2 && !strings.HasPrefix(interpreter[1], "-") {
		needed = interpreter[1]
	}
	if _, err := exec.LookPath(needed); err != nil {
		return usagef("the first line of %s asks for %s, which is not installed; change that line", name, needed)
	}
	return nil
}

// readStart returns the first bytes of a file, or nil if it cannot be read.
func readStart(name string) []byte {
	f, err := os.Open(name)
	if err != nil {
		return nil
	}
	defer f.Close()
	start, _ := io.ReadAll(io.LimitReader(f, 256))
	return start
}

func isScript(data []byte) bool { return bytes.HasPrefix(data, []byte("#!")) }

// isNative recognises the executables of Linux, Windows and macOS.
func isNative(data []byte) bool {
	return slices.ContainsFunc([]string{"\x7fELF", "MZ", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"},
		func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) })
}
