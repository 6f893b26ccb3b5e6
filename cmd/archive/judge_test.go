package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// runJudge returns all that the command prints, and its error.
func runJudge(t *testing.T, stdin io.Reader, args ...string) string {
	var stdout, stderr strings.Builder
	cmd := judgeCommand()
	cmd.SilenceUsage, cmd.SilenceErrors = true, true
	cmd.SetArgs(args)
	cmd.SetIn(stdin)
	cmd.SetOut(&stdout)
	cmd.SetErr(&stderr)
	err := cmd.ExecuteContext(t.Context())
	if err != nil && stdout.Len() > 0 {
		t.Errorf("it printed outputs, and then: %v", err)
	}
	return fmt.Sprint(err, "\n", stderr.String(), stdout.String())
}

func TestALongInputIsJudgedAsIfReadWhole(t *testing.T) {
	t.Parallel()
	beyond := map[string]string{ // the contest's limits, to earn a note
		"floodit": "2 17 71", "slitherlink": "21 1" + strings.Repeat(" #.# .?.", 21) + " #.#",
	}
	for _, p := range problems {
		slug := p.Describe().Slug
		small := must(puzzle.Generate(p, puzzle.Recipe{Seed: 1, Width: 19, Height: 19}))
		large := must(puzzle.ParseCase(p, beyond[slug]))
		cases := append(slices.Repeat(small, 2*puzzle.WindowSize/len(puzzle.Input(small...))+1), large)
		clean := string(puzzle.Input(cases...))
		late := len(clean) - len(large.String())
		for name, text := range map[string]string{
			"clean": clean, "cut short": clean[:len(clean)-3], "a case missing": clean[:late], "a case more": clean + large.String(),
			"no final newline": clean[:len(clean)-1], "a blank line at the end": clean + "\n", "a space at the end": clean[:len(clean)-1] + " ",
			"a blank line": clean[:late] + "\n" + clean[late:], "a bad cell": clean[:len(clean)-2] + "!\n", "a blank line first": "\n" + clean,
		} {
			path := filepath.Join(t.TempDir(), "boards.in")
			must(0, os.WriteFile(path, []byte(text), 0o600))
			file := must(os.Open(path))
			defer file.Close()
			want := runJudge(t, strings.NewReader(text), slug, "--from", "contest") // which is never streamed
			for kind, stdin := range map[string]io.Reader{"pipe": strings.NewReader(text), "file": file} {
				if got := runJudge(t, stdin, slug, "--jobs", "3"); got != want {
					t.Errorf("%s, %s, from a %s: got\n%.300s\nwant\n%.300s", slug, name, kind, got, want)
				}
			}
			if _, err := judgeStream(t.Context(), p, bytes.NewReader([]byte(text)), 2); (err == nil) != (name == "clean") {
				t.Errorf("%s, %s: streaming gives %v", slug, name, err)
			}
		}
	}
}

// A window may end anywhere in a case, or just at the end of the input.
func TestAStreamCrossesWindowsAtAnyByte(t *testing.T) {
	t.Parallel()
	p := problems[0]
	tiny, usual := must(puzzle.ParseCase(p, "2 12 34")), must(puzzle.ParseCase(p, "8"+strings.Repeat(" 12345612", 8)))
	one := must(puzzle.ParseCase(p, "1 1"))
	filling := slices.Repeat([]puzzle.Case{usual}, puzzle.WindowSize/len(usual.String())-2)
	for _, odd := range []string{"1 1", "2x1 12", "3x1 123", "4x1 1234"} {
		for n := range 50 {
			cases := slices.Concat(slices.Repeat([]puzzle.Case{one}, n), filling, []puzzle.Case{must(puzzle.ParseCase(p, odd)), usual, tiny})
			stream, window := puzzle.NewStream(p, bytes.NewReader(puzzle.Input(cases...))), new(puzzle.Window)
			var err error
			for err == nil {
				var read []puzzle.Case
				read, err = stream.Next(window)
				if last := len(read) - 1; last >= 0 && (read[0].String() != cases[0].String() || read[last].String() != cases[last].String()) {
					t.Fatalf("after %d small boards, a window has other boards", n)
				}
				cases = cases[len(read):]
			}
			if err != io.EOF || len(cases) > 0 { //nolint:errorlint // it is never wrapped
				t.Fatalf("after %d small boards: %v, with %d boards unread", n, err, len(cases))
			}
		}
	}
}
