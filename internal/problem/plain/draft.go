package plain

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/contestarchive/contest-archive/internal/text/typed"
)

// A Draft is the start of a plain folder. What is zero in it is not known.
type Draft struct {
	Name, Source, URL     string
	TimeLimit             time.Duration
	MemoryMiB             int64
	Interactive           bool
	InputFile, OutputFile string
	Statement             string
	Samples, Tests        []Example
}

// Example is the text of a test.
type Example struct{ Input, Output string }

// Starter gives a whole small problem, for a person to make their own.
func Starter(name string) Draft {
	return Draft{
		Name: name, TimeLimit: 2 * time.Second, MemoryMiB: 1024,
		Statement: "Add two numbers.\n\n## Input\n\nOne line with two integers $a$ and $b$ ($0 \\le a, b \\le 10^9$).\n\n## Output\n\nPrint $a + b$.\n",
		Samples:   []Example{{"1 2\n", "3\n"}},
		Tests:     []Example{{"1000000000 1000000000\n", "2000000000\n"}},
	}
}

// settings gives the text of problem.yaml. The keys that have no value are there as comments.
func (d Draft) settings() string {
	var b strings.Builder
	line := func(set bool, text, otherwise string) {
		if set {
			b.WriteString(text + "\n")
		} else if otherwise != "" {
			b.WriteString(otherwise + "\n")
		}
	}
	line(d.Name != "", "name: "+quote(d.Name), "")
	line(d.Source != "", "source: "+quote(d.Source), "")
	line(d.URL != "", d.urlLine(), "")
	line(d.Interactive, "type: interactive", "")
	b.WriteString("limits:\n")
	line(d.TimeLimit > 0, fmt.Sprintf("  time_limit: %g # seconds", d.TimeLimit.Seconds()), "  # time_limit: 2 # seconds")
	line(d.MemoryMiB > 0, fmt.Sprintf("  memory: %d # MiB", d.MemoryMiB), "  # memory: 1024 # MiB")
	b.WriteString("# tolerance: 1e-6 # the absolute or relative error allowed in numbers\n")
	line(d.InputFile != "", "input_file: "+quote(d.InputFile), "# input_file: input.txt # if programs do not read standard input")
	line(d.OutputFile != "", "output_file: "+quote(d.OutputFile), "# output_file: output.txt")
	return b.String()
}

func (d Draft) urlLine() string { return "source_url: " + quote(d.URL) }

// quote gives a text on one line as a string of JSON, which is one of YAML too.
func quote(text string) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(typed.OneLine(text)) // a string always encodes
	return strings.TrimSpace(b.String())
}
