package packaged

import (
	"cmp"
	"context"
	"sort"

	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
)

// replayScript sends the lines of a file, and then waits with its output open.
const replayScript = "cat lines & while read -r line; do :; done"

// markBadLine marks the program's first line after which the validator rejects it, or
// reports that there is none, since the validator wanted more.
//
// That need not be the last: a program may print on before the validator has read it.
// So a script sends only the first few of the program's lines, and waits. The validator
// waits too if those are good, and ends if one of them is bad.
func (r *run) markBadLine(ctx context.Context, lines []tester.Line, cut bool) (endedEarly bool, _ error) {
	var sent []*tester.Line
	for i := range lines {
		if lines[i].Speaker == tester.FromProgram {
			sent = append(sent, &lines[i])
		}
	}
	script, err := r.runner.Command([]string{"sh", "-c", replayScript})
	if err != nil {
		return false, nil //nolint:nilerr // a system without a shell shows the exchange unmarked
	}
	var waits bool
	rejects := func(last int) bool {
		var text []byte
		for _, line := range sent[:last+1] {
			text = append(text, line.Text...)
		}
		e, d, failure := r.join(ctx, r.pass, program.Party{Program: script, Request: program.Request{
			Limits: program.Limits{CPU: r.limits.CPU}, Files: []program.File{{Name: "lines", Data: text}},
		}}, 0)
		waits, err = e.Deadlock, cmp.Or(err, failure)
		return !e.Deadlock && !e.ProgramFailedFirst && d.Verdict == tester.WrongAnswer
	}
	switch last := len(sent) - 1; {
	case rejects(last):
		if last >= 0 {
			sent[sort.Search(last, rejects)].Bad = true
		}
	case cut:
	case last >= 0 && sent[last] == &lines[len(lines)-1]:
		sent[last].Bad = true // the validator reads to the end before it decides
	default:
		endedEarly = waits
	}
	return endedEarly, err
}
