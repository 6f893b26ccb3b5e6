package program

import (
	"context"
	"path"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// A Fault is an error that a sanitizer saw in a program.
type Fault struct {
	Message string `json:"message"`        // such as "index 20 out of bounds for type 'int [20]'"
	File    string `json:"file,omitempty"` // empty if no line of the source is to blame
	Line    int    `json:"line,omitempty"`
	Code    string `json:"code,omitempty"` // the text of that line
}

// Sanitize builds the program with the address and undefined-behaviour
// sanitizers, and runs it once with room for their cost. It returns nil if they
// saw nothing, or if the language or the compiler has none.
func (p *Program) Sanitize(ctx context.Context, request Request) (*Fault, error) {
	if p.build == nil || len(p.build.language.Sanitize) == 0 {
		return nil, nil
	}
	l := *p.build.language
	l.Build = l.Sanitize
	sanitized, err := p.runner.buildWith(ctx, p.build, &l)
	if isRefusal(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}

	limits := request.Limits.withDefaults()
	// A smaller stack shows endless recursion before the memory runs out.
	stack := min(limits.Memory, 256<<20)
	limits.CPU, limits.Wall, limits.Memory = 3*limits.CPU+time.Second, 0, 2*limits.Memory+512<<20
	result, err := sanitized.run(ctx, request, job{
		limits: limits.withDefaults(), stack: stack, excerpt: 64 << 10,
		env: []string{"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:color=never", "UBSAN_OPTIONS=print_stacktrace=1:color=never"},
	})
	if err != nil || result.OK() {
		return nil, err
	}
	return findFault(result.Stderr, p.build.files), nil
}

var (
	// Each of these has the message as its first group. An abort is explained by
	// the words before it.
	faultMessages = []*regexp.Regexp{
		regexp.MustCompile(`: runtime error: (.*)`),
		regexp.MustCompile(`(Assertion .* failed)`),
		regexp.MustCompile(`terminate called after (throwing an instance of .*(?:\n +what\(\):.*)?)`),
		regexp.MustCompile(`ERROR: AddressSanitizer: (.*?)(?: on (?:unknown )?(?:address )?0x| \(pc |: |\n)`),
	}
)

// findFault reads a sanitizer's report. The line to blame is the innermost of
// the stack trace that is in the program's own files.
func findFault(report string, files []File) *Fault {
	for _, pattern := range faultMessages {
		at := pattern.FindStringSubmatchIndex(report)
		if at == nil {
			continue
		}
		fault := &Fault{Message: strings.Join(strings.Fields(report[at[2]:at[3]]), " ")}
		for line := range strings.Lines(report[strings.LastIndexByte(report[:at[0]], '\n')+1:]) {
			if fault.blame(strings.TrimSpace(line), files) {
				break
			}
		}
		return fault
	}
	return nil
}

// blame fills in the place that a line of a report names, if it is in files.
func (f *Fault) blame(reportLine string, files []File) bool {
	for _, file := range files {
		place := regexp.MustCompile(`(?:^|[ /\\])` + regexp.QuoteMeta(strings.ToValidUTF8(path.Base(file.Name), "?")) + `:(\d+)`)
		match := place.FindStringSubmatch(reportLine)
		if match == nil {
			continue
		}
		lines := strings.Split(string(file.Data), "\n")
		if n, err := strconv.Atoi(match[1]); err == nil && n >= 1 && n <= len(lines) {
			f.File, f.Line, f.Code = file.Name, n, strings.ToValidUTF8(strings.TrimSpace(lines[n-1]), "\uFFFD")
			return true
		}
	}
	return false
}
