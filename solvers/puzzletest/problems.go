package puzzletest

import (
	"bytes"
	"testing"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// generated returns a few small cases of each family, having checked that they
// are legal and depend on the seed alone.
func generated(t *testing.T, p puzzle.Problem) []puzzle.Case {
	var all []puzzle.Case
	for _, family := range puzzle.Families(p) {
		recipe := puzzle.Recipe{Seed: 1, Cases: min(4, p.Describe().MaxCases), Family: family.Name, MaxSide: max(8, family.MinSide)}
		var inputs [2][]byte
		for i := range inputs {
			cases, err := puzzle.Generate(p, recipe)
			if err != nil {
				t.Fatalf("the family %s: %v", family.Name, err)
			}
			inputs[i] = puzzle.Input(cases...)
		}
		if !isName(family.Name) || !bytes.Equal(inputs[0], inputs[1]) {
			t.Errorf("the family %q needs a lower-case name, and one input for one seed", family.Name)
		}
		all = append(all, parseStrictly(t, p, string(inputs[0]))...)
	}
	return all
}

// checkShrinking follows a chain of smaller cases to its end.
func checkShrinking(t *testing.T, p puzzle.Problem, cases []puzzle.Case) {
	for _, c := range cases {
		for seen := map[string]bool{}; c != nil; {
			shrinker, ok := c.(puzzle.Shrinker)
			if !ok {
				break
			}
			if seen[c.String()] {
				t.Fatalf("shrinking comes back to\n%s", c)
			}
			seen[c.String()], c = true, nil
			for smaller := range shrinker.Smaller() {
				parseStrictly(t, p, string(puzzle.Input(smaller)))
				c = smaller
			}
		}
	}
}

func checkMistakes(t *testing.T, p puzzle.Problem, cases []puzzle.Case) {
	diagnoser, ok := p.(puzzle.Diagnoser)
	if !ok {
		return
	}
	named := map[string]bool{}
	for _, m := range diagnoser.Mistakes() {
		if !isName(m.Name) || named[m.Name] || m.Habit == "" || m.Advice == "" || len(m.Variants) == 0 {
			t.Errorf("the mistake %q needs a name of its own, a habit, advice and a variant", m.Name)
		}
		named[m.Name] = true
		for _, start := range m.Variants {
			first, second := start(), start()
			for _, c := range cases {
				if first(c) != second(c) {
					t.Errorf("two runs of the mistake %s differ on\n%s", m.Name, c)
				}
			}
		}
	}
}

func checkFormats(t *testing.T, p puzzle.Problem, cases []puzzle.Case) {
	named := map[string]bool{"contest": true}
	for _, f := range puzzle.Formats(p) {
		if !isName(f.Name) || named[f.Name] || f.Title == "" {
			t.Errorf("the format %q needs a name of its own and a title", f.Name)
		}
		named[f.Name] = true
		for _, c := range cases {
			checkRoundTrip(t, p, f, c)
		}

		text, err := f.Write(cases[0])
		if err != nil {
			continue
		}
		if !f.Detect(puzzle.NewReader([]byte(text))) {
			t.Errorf("the format %s does not detect its own text:\n%s", f.Name, text)
		}
		if two := checkText(t, p, &f, []byte(text+text)); !f.Single && len(two) != 2 {
			t.Errorf("the format %s reads two cases as %d", f.Name, len(two))
		}
		for end := range len(text) {
			checkText(t, p, &f, []byte(text[:end]))
		}
	}
}

// checkRoundTrip checks that a format gives back what it agreed to hold.
func checkRoundTrip(t *testing.T, p puzzle.Problem, f puzzle.Format, c puzzle.Case) {
	text, err := f.Write(c)
	if err != nil {
		return
	}
	if f.CluesOnly {
		if c, err = c.(puzzle.Sketcher).Sketch(nil); err != nil {
			t.Fatal(err)
		}
	}
	back, err := f.Parse(p, puzzle.NewReader([]byte(text)))
	if err != nil || len(back) != 1 || back[0].String() != c.String() {
		t.Errorf("the format %s writes\n%sas\n%sand reads that as %v, %v", f.Name, c, text, back, err)
	}
}
