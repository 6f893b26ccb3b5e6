package cause

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/contestarchive/contest-archive/internal/text/charset"
)

var (
	pythonFrame = regexp.MustCompile(`(?m)^  File "(.*)", line (\d+)`)
	pythonError = regexp.MustCompile(`(?m)^(?:\w+\.)*(\w+)(:.*)?$`)
	javaError   = regexp.MustCompile(`(?m)(?:Exception in thread ".*?"|^Caused by:) (?:\w+\.)*([\w$]+)(:.*)?$`)
	javaFrame   = regexp.MustCompile(`(?m)^\tat (\S+)\((.*):(\d+)\)`)
)

// ReadTraceback returns the uncaught exception in what a Python or Java program wrote to standard
// error. Its line is the innermost of the person's own, wherever in a library it was raised.
func (s Source) ReadTraceback(stderr string) (Cause, bool) {
	var name, message, thrower string
	var line int
	stderr = charset.UnixLines(stderr)
	switch path.Ext(s.Name) {
	case ".py", ".py2", ".py3":
		name, message, line = s.readPython(stderr)
	case ".java":
		name, message, thrower, line = s.readJava(stderr)
	}
	if name == "" || name == "MemoryError" || name == "OutOfMemoryError" {
		return Cause{}, false
	}
	c, ok := s.exception(name+message+thrower, line)
	if !ok {
		c = s.At(line, Cause{Kind: Exception, Habit: "stops with an exception", Message: fmt.Sprintf("%s stops with %s.", subject(line), name)})
	}
	c.Evidence = fmt.Sprintf("On this input it stops with %s%.200s.", name, strings.TrimRight(message, "."))
	return c, true
}

// readPython reads the last traceback, which ends in its innermost frame and then the error.
func (s Source) readPython(stderr string) (name, message string, line int) {
	start := strings.LastIndex(stderr, "Traceback (")
	if start < 0 {
		return "", "", 0
	}
	stderr = stderr[start:]
	end := -1
	for _, at := range pythonFrame.FindAllStringSubmatchIndex(stderr, -1) {
		if end = at[1]; s.isFile(stderr[at[2]:at[3]]) {
			line, _ = strconv.Atoi(stderr[at[4]:at[5]])
		}
	}
	if end < 0 {
		return "", "", 0
	}
	_, rest, _ := strings.Cut(stderr[end:], "\n")
	if match := pythonError.FindStringSubmatch(rest); match != nil {
		return match[1], match[2], line
	}
	return "", "", 0
}

// readJava reads the last of an exception's causes, whose innermost frame comes first.
func (s Source) readJava(stderr string) (name, message, thrower string, line int) {
	all := javaError.FindAllStringSubmatchIndex(stderr, -1)
	if len(all) == 0 || !strings.Contains(stderr, "Exception in thread") {
		return "", "", "", 0
	}
	stderr = stderr[all[len(all)-1][0]:]
	match := javaError.FindStringSubmatch(stderr)
	for _, frame := range javaFrame.FindAllStringSubmatch(stderr, -1) {
		if thrower = cmp.Or(thrower, " in "+frame[1]); line == 0 && s.isFile(frame[2]) {
			line, _ = strconv.Atoi(frame[3])
		}
	}
	return match[1], match[2], thrower, line
}

func (s Source) isFile(name string) bool {
	return path.Base(strings.ReplaceAll(name, `\`, "/")) == path.Base(s.Name) && !strings.Contains(name, "-packages/")
}
