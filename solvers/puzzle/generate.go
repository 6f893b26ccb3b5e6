package puzzle

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
)

// A Generator is a [Problem] that can make cases to test a program with.
type Generator interface {
	Families() []Family
	// RandomSize returns a size that the contest allows, with sides from least
	// to most where it allows those.
	RandomSize(random *rand.Rand, least, most int) (width, height int)
}

// A Family is one kind of generated case.
type Family struct {
	Name    string `json:"name"`    // lower-case words joined by hyphens
	Summary string `json:"summary"` // a few words
	MinSide int    `json:"-"`       // the shortest side that has room for it
	// Make returns a case of that size, which depends on random alone.
	Make func(random *rand.Rand, width, height int) Case `json:"-"`
}

// An ExtremeGenerator is a [Generator] that also has kinds of case which take a
// program to the limits of the contest. Each becomes a test of its suite.
type ExtremeGenerator interface {
	Generator
	Extremes() []Family
}

// A Shrinker is a [Case] that can offer simpler cases like itself.
type Shrinker interface {
	// Smaller yields them, the boldest cuts first. Each is as legal in the
	// contest as the case itself, and every chain of them ends.
	Smaller() iter.Seq[Case]
}

// A Recipe says what [Generate] makes. The zero value asks for as many cases as
// the contest allows, of every family and size.
type Recipe struct {
	Seed          uint64
	Cases         int
	Family        string
	Width, Height int // of every board
	// MinSide and MaxSide bound a size that is left to chance. The contest's
	// limit overrules both.
	MinSide, MaxSide int
}

// Families returns the families of a problem, if it is a [Generator].
func Families(p Problem) []Family {
	if g, ok := p.(Generator); ok {
		return g.Families()
	}
	return nil
}

// Generate returns the cases of an input that the contest allows, the same for
// the same recipe. An error says what is wrong with the recipe.
func Generate(p Problem, recipe Recipe) ([]Case, error) {
	d := p.Describe()
	g, ok := p.(Generator)
	if !ok {
		return nil, fmt.Errorf("%s cannot generate inputs", d.Title)
	}
	if recipe.Cases < 0 || recipe.Cases > d.MaxCases {
		return nil, fmt.Errorf("the contest allows 1 to %s, not %d", Count(d.MaxCases, "case"), recipe.Cases)
	}
	families, err := recipe.choose(g.Families())
	if err != nil {
		return nil, err
	}

	random := rand.New(rand.NewPCG(recipe.Seed, 0))
	random.Shuffle(len(families), func(i, j int) { families[i], families[j] = families[j], families[i] })
	cases := make([]Case, cmp.Or(recipe.Cases, d.MaxCases))
	for i := range cases {
		family, width, height := families[i%len(families)], recipe.Width, recipe.Height
		if !recipe.sized() {
			most := cmp.Or(recipe.MaxSide, MaxSide)
			width, height = g.RandomSize(random, min(max(family.MinSide, recipe.MinSide, 1), most), most)
		}
		cases[i] = family.Make(random, width, height)
		if i == 0 && recipe.sized() {
			if err := checkLegal(p, cases[i]); err != nil {
				return nil, err
			}
		}
	}
	return cases, nil
}

func (r Recipe) sized() bool { return r.Width != 0 || r.Height != 0 }

// choose returns the families that the recipe names and has room for.
func (r Recipe) choose(all []Family) ([]Family, error) {
	room := cmp.Or(r.MaxSide, MaxSide)
	if r.sized() {
		room = min(r.Width, r.Height)
	}
	if room < 1 || max(r.Width, r.Height) > MaxSide {
		return nil, fmt.Errorf("a side runs from 1 to %d cells", MaxSide)
	}
	if r.Family == "" {
		return slices.DeleteFunc(slices.Clone(all), func(f Family) bool { return f.MinSide > room }), nil
	}
	var names []string
	for _, f := range all {
		switch {
		case f.Name != r.Family:
			names = append(names, f.Name)
		case f.MinSide > room:
			return nil, fmt.Errorf("the family %s needs sides of at least %d", f.Name, f.MinSide)
		default:
			return []Family{f}, nil
		}
	}
	return nil, fmt.Errorf("there is no family %q: choose from %s", r.Family, strings.Join(names, ", "))
}

// checkLegal lets the problem's own reader say why the contest refuses a case.
func checkLegal(p Problem, c Case) error {
	r := NewReader([]byte(c.String()))
	r.Strict = true
	_, err := p.ReadCase(r)
	if refusal, ok := errors.AsType[*InputError](err); ok {
		return errors.New(refusal.Message) // its place is in a text that nobody sees
	}
	return err
}
