package puzzletest

import (
	"testing"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Fuzz feeds any text to each of a problem's parsers, starting from the sample
// in every format and from the seeds. A parser must give an error with its
// place, or cases that can be judged, drawn and written in every format.
func Fuzz(f *testing.F, p puzzle.Problem, seeds ...string) {
	sample := []byte(p.Describe().SampleInput)
	cases, err := puzzle.Parse(p, puzzle.NewReader(sample))
	if err != nil {
		f.Fatal(err)
	}
	f.Add(sample)
	formats := puzzle.Formats(p)
	for _, format := range formats {
		if text, err := format.Write(cases[0]); err == nil {
			f.Add([]byte(text))
		}
	}
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}

	f.Fuzz(func(t *testing.T, text []byte) {
		cases := checkText(t, p, nil, text)
		for _, format := range formats {
			cases = append(cases, checkText(t, p, &format, text)...)
		}
		for _, c := range cases[:min(len(cases), 4)] {
			checkCase(t, p, c)
			for _, format := range formats {
				checkRoundTrip(t, p, format, c)
			}
		}
	})
}
