package cause

import (
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// A Fault is an error that a sanitizer saw in a program.
type Fault struct {
	Message string // such as "index 20 out of bounds for type 'int [20]'"
	Line    int    // 0 if no line of the source is to blame
}

// Each of these has the message as its first group. An abort is explained by the words before it.
var faultMessages = []*regexp.Regexp{
	regexp.MustCompile(`: runtime error: (.*)`),
	regexp.MustCompile(`(Assertion .* failed)`),
	regexp.MustCompile(`terminate called after (throwing an instance of .*(?:\n +what\(\):.*)?)`),
	regexp.MustCompile(`ERROR: AddressSanitizer: (.*?)(?: on (?:unknown )?(?:address )?0x| \(pc |: |\n)`),
}

// ReadFault reads a sanitizer's report. The line to blame is the innermost of the stack
// trace that is in the source.
func (s Source) ReadFault(report string) (Fault, bool) {
	place := regexp.MustCompile(`(?m)(?:^|[ /\\])` + regexp.QuoteMeta(strings.ToValidUTF8(path.Base(s.Name), "?")) + `:(\d+)`)
	for _, pattern := range faultMessages {
		at := pattern.FindStringSubmatchIndex(report)
		if at == nil {
			continue
		}
		fault := Fault{Message: strings.Join(strings.Fields(report[at[2]:at[3]]), " ")}
		if match := place.FindStringSubmatch(report[strings.LastIndexByte(report[:at[0]], '\n')+1:]); match != nil {
			fault.Line, _ = strconv.Atoi(match[1])
		}
		return fault, true
	}
	return Fault{}, false
}

var overflowFault = regexp.MustCompile(`signed integer overflow|cannot be represented in type|is too large for \d+-bit type|outside the range of representable`)

// IsOverflow reports whether a number was too large for its type.
func (f Fault) IsOverflow() bool { return overflowFault.MatchString(f.Message) }

// Explain returns what a fault means in plain words, if that is known, and then the fault itself.
// A fault that passing runs have too may be harmless, and is only reported.
func (s Source) Explain(f Fault, harmless bool) []Cause {
	report := Cause{Kind: Sanitizer, Line: f.Line, Message: fmt.Sprintf("On this input the compiler's sanitizers report: %s.", f.Message)}
	plain, known := s.exception(f.Message, f.Line)
	if f.IsOverflow() {
		plain, known = s.Overflows(f.Line, ""), true
	}
	if harmless {
		report.Evidence = "They report that on an input that passes, too, so it may not be the cause."
	}
	if harmless || !known {
		return []Cause{s.At(f.Line, report)}
	}
	return []Cause{plain, report}
}

// Overflows is the cause of a number that is too large for its type.
func (s Source) Overflows(line int, evidence string) Cause {
	return s.At(line, Cause{Kind: Overflow, Habit: "overflows a number's type", Evidence: evidence,
		Message: subject(line) + " makes a number that is too large for its type. Use a wider type, for the steps on the way too."})
}
