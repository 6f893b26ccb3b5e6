package program

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A MissingCompilerError names a compiler or interpreter that is not installed.
type MissingCompilerError struct {
	Language string // such as "C++"
	Command  string // such as "g++"
	Sandbox  bool   // it was looked for in the sandbox
}

func (e *MissingCompilerError) Error() string {
	if e.Sandbox {
		return fmt.Sprintf("%s needs %s, which is not installed where the sandbox can see it: "+
			"install it under /usr, or add its folder to the toolchains in languages.yaml", e.Language, e.Command)
	}
	return fmt.Sprintf("%s needs %s, which is not installed or not on the PATH", e.Language, e.Command)
}

// withTool returns a command with its first word replaced by that tool's path.
// A command that starts with one of the program's own files stays as it is.
func (r *Runner) withTool(l *language, command []string) ([]string, error) {
	if len(command) == 0 || strings.HasPrefix(command[0], "{") {
		return command, nil
	}
	path, ok := r.findTool(command[0])
	if !ok {
		return nil, &MissingCompilerError{Language: l.Name, Command: command[0], Sandbox: r.sandbox != nil}
	}
	return slices.Concat([]string{path}, command[1:]), nil
}

func (r *Runner) findTool(name string) (string, bool) {
	if r.sandbox != nil {
		return r.sandbox.LookPath(name)
	}
	known, ok := r.tools.Load(name)
	if !ok {
		known = locate(name)
		r.tools.Store(name, known)
	}
	path, _ := known.(string)
	return path, path != ""
}

const standardPlaceholder = "{cpp_standard}"

// withStandard fills in the newest C++ that a command's compiler has.
func (r *Runner) withStandard(ctx context.Context, command []string) []string {
	if !slices.ContainsFunc(command, func(word string) bool { return strings.Contains(word, standardPlaceholder) }) {
		return command
	}
	standard, known := r.standards.Load(command[0])
	if !known {
		standard = "gnu++23"
		words, _ := exec.CommandContext(ctx, command[0], "-std=gnu++23", "-x", "c++", "-fsyntax-only", "-").CombinedOutput()
		if bytes.Contains(words, []byte("gnu++23")) {
			standard = "gnu++20"
		}
		if ctx.Err() == nil {
			r.standards.Store(command[0], standard)
		}
	}
	return expand(command, []string{standardPlaceholder, fmt.Sprint(standard)}, []string{sourcesPlaceholder})
}

// locate looks behind the stand-ins that pyenv, rustup and the like put on the
// PATH. A stand-in can cost more than a run, stays the same when the compiler
// changes, and may stand for nothing. It returns "" for a missing tool.
func locate(name string) string {
	path, err := exec.LookPath(name)
	if err != nil && name == "python3" { // its name on Windows
		path, err = exec.LookPath("py")
	}
	if err != nil {
		return ""
	}
	var question []string
	var suffix string
	switch name {
	case "python2", "python3", "pypy3":
		question = []string{"-S", "-c", "import sys; print(sys.executable)"}
	case "rustc":
		question, suffix = []string{"--print", "sysroot"}, "bin/rustc"
	default:
		return path
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	answer, err := exec.CommandContext(ctx, path, question...).Output()
	if err != nil {
		return ""
	}
	if behind, err := exec.LookPath(filepath.Join(strings.TrimSpace(string(answer)), suffix)); err == nil {
		return behind
	}
	return path
}

// toolVersion changes when the tool that a command starts is replaced.
func toolVersion(command []string) string {
	if len(command) == 0 {
		return ""
	}
	info, err := os.Stat(command[0])
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}
