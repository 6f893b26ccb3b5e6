package intake_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/intake/unpack"
	"github.com/contestarchive/contest-archive/internal/testing/public"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// problemOf returns the problem that a file's name starts with.
func problemOf(path string) puzzle.Problem {
	name := filepath.Base(path)
	return must(known.Find(name[:strings.IndexAny(name, "-.")]))
}

func TestSharedOrdinaryFiles(t *testing.T) {
	for _, path := range public.Files(t, "ordinary/*") {
		for file := range unpack.Walk(path) {
			if file.Skipped != "" {
				if !strings.Contains(file.Skipped, "system file") {
					t.Errorf("%s: %s", file.Name, file.Skipped)
				}
				continue
			}
			p, ok := intake.Open(known, file.Data).Detect("")
			if !ok || filepath.Ext(path) != ".zip" && p != problemOf(path) {
				t.Fatalf("%s is detected as %T", file.Name, p)
			}
			input, err := intake.Read(known, p, file.Data, intake.Options{})
			want := must(puzzle.Parse(p, puzzle.NewReader([]byte(p.Describe().SampleInput))))
			if strings.Contains(path, "first-board") {
				want = want[:1]
			}
			if err != nil || string(puzzle.Input(input.Cases...)) != string(puzzle.Input(want...)) {
				t.Errorf("%s gives %d cases, %v", file.Name, len(input.Cases), err)
			}
		}
	}
}

func TestSharedBrokenFiles(t *testing.T) {
	messages := map[string]string{
		"floodit-empty":              "the file is empty",
		"floodit-mark-only":          "the file is empty",
		"floodit-short-row":          "line 4, column 3, case 1: a row of 2 tiles where 3 were expected",
		"floodit-case-missing":       "2 cases announced, 1 found",
		"floodit-case-surplus":       "1 case announced, and more follows from line 5",
		"floodit-colour-zero":        "line 3, column 1, case 1: there is no colour 0: colours start at 1",
		"floodit-nul":                "line 3, column 2, case 1: a colour expected, found a NUL character",
		"floodit-is-slitherlink":     "looks like a Slitherlink input",
		"floodit-is-the-answer":      "looks like an output of Flood-It, not an input",
		"floodit-is-source":          "looks like source code: the archive takes inputs, and `archive test` tests programs",
		"floodit-is-pdf":             "is a PDF",
		"floodit-game-seed":          "a game's seed, not its ID",
		"slitherlink-size-swapped":   "the rows do not fit 2 × 1, but would fit 1 × 2: height comes first",
		"slitherlink-segment-across": "line 3, column 2, case 1: '-' or '.' expected",
		"slitherlink-too-wide":       "the limit of 128 cells a side",
		"slitherlink-other-puzzle":   "the URL is for another kind of puzzle",
	}
	for _, path := range public.Files(t, "broken/*.txt") {
		want := messages[strings.TrimSuffix(filepath.Base(path), ".txt")]
		_, err := intake.Read(known, problemOf(path), must(os.ReadFile(path)), intake.Options{})
		if _, ok := errors.AsType[*puzzle.InputError](err); !ok || want == "" || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives the error %v, want %q", path, err, want)
		}
	}
}

func TestSharedBenchmarkSets(t *testing.T) {
	for _, path := range public.Files(t, "floodit/*.boards") {
		data := must(os.ReadFile(path))
		input, err := intake.Read(known, flood, data, intake.Options{})
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		if back := must(intake.Write(flood, "lines", input.Cases...)); !strings.EqualFold(back.Text, strings.Join(strings.Fields(string(data)), "\n")+"\n") {
			t.Errorf("%s does not survive a round trip", path)
		}
	}
}
