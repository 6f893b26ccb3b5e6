package tester

import (
	"fmt"
	"strings"
	"testing"
)

func TestALongExchangeKeepsItsStartAndItsBadLine(t *testing.T) {
	lines := make([]Line, 10_000)
	for i := range lines {
		lines[i] = Line{Speaker: FromProgram, Text: fmt.Sprintln(i+1, strings.Repeat("x", i%2*1000)), Bad: i+1 == 7001}
	}
	e := NewExchange(lines, false)
	text := e.text()
	for _, want := range []string{"program: 1 \n", "[6946 left out]", "program: 7001     <- the first bad line", "x…\n[cut here]"} {
		if !strings.Contains(text, want) || len(e.Lines) != 500 {
			t.Fatalf("no %q among %d lines, in:\n%s", want, len(e.Lines), text)
		}
	}
}
