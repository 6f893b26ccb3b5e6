package rules_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/contestarchive/contest-archive/internal/tester/rules"
	"github.com/contestarchive/contest-archive/internal/testing/property"
)

// A model is an input of modelLayout, read without the package.
type model struct {
	n, k int
	a    []int
	s    string
	u, v []int
}

const modelLayout = "n m k\na[n]\ns\nrepeat m:\n  u v\nwhere:\n  1 <= n <= 9\n  0 <= m <= 9\n  0 <= k <= 9\n  1 <= a <= 9\n  1 <= u <= n\n  1 <= v <= n\n  matches(s, \"[ab]+\")\n"

func readModel(input []byte) (in model, err error) {
	r, m := strings.NewReader(string(input)), 0
	scan := func(into ...any) {
		if err == nil {
			_, err = fmt.Fscan(r, into...)
		}
	}
	scan(&in.n, &m, &in.k)
	in.a, in.u, in.v = make([]int, in.n), make([]int, m), make([]int, m)
	for i := range in.a {
		scan(&in.a[i])
	}
	scan(&in.s)
	for i := range m {
		scan(&in.u[i], &in.v[i])
	}
	return in, err
}

func (in model) everyEdge(holds func(i int) bool) bool {
	for i := range in.u {
		if !holds(i) {
			return false
		}
	}
	return true
}

// reaches reports whether there is a way between two vertices, by some of the first edges.
func (in model) reaches(from, to, edges int, directed bool) bool {
	seen := map[int]bool{from: true}
	for range in.n {
		for i := range edges {
			seen[in.v[i]] = seen[in.v[i]] || seen[in.u[i]]
			seen[in.u[i]] = seen[in.u[i]] || seen[in.v[i]] && !directed
		}
	}
	return seen[to]
}

func (in model) isConnected() bool {
	for v := range in.n {
		if !in.reaches(1, v+1, len(in.u), false) {
			return false
		}
	}
	return true
}

func (in model) isDistinct() bool {
	return len(slices.Compact(slices.Sorted(slices.Values(in.a)))) == in.n
}

var modelConditions = map[string]func(model) bool{
	"k <= n":            func(in model) bool { return in.k <= in.n },
	"2*k > n":           func(in model) bool { return 2*in.k > in.n },
	"n % 2 = 1":         func(in model) bool { return in.n%2 == 1 },
	"a != k":            func(in model) bool { return !slices.Contains(in.a, in.k) },
	"distinct(a)":       model.isDistinct,
	"ascending(a)":      func(in model) bool { return slices.IsSorted(in.a) },
	"permutation(a)":    func(in model) bool { return in.isDistinct() && slices.Max(in.a) == in.n },
	"len(s) = n":        func(in model) bool { return len(in.s) == in.n },
	`count(s, "a") = 1`: func(in model) bool { return strings.Count(in.s, "a") == 1 },
	"u < v":             func(in model) bool { return in.everyEdge(func(i int) bool { return in.u[i] < in.v[i] }) },
	"connected(u, v)":   model.isConnected,
	"tree(u, v)":        func(in model) bool { return in.isConnected() && len(in.u) == in.n-1 },
	"forest(u, v)": func(in model) bool {
		return in.everyEdge(func(i int) bool { return !in.reaches(in.u[i], in.v[i], i, false) })
	},
	"acyclic(u, v)": func(in model) bool {
		return in.everyEdge(func(i int) bool { return !in.reaches(in.v[i], in.u[i], len(in.u), true) })
	},
}

// Each input keeps the firm conditions, and names just the guesses that it breaks.
func TestGeneratedInputsAreLegalByAModel(t *testing.T) {
	made := 0
	property.Check(t, func(t *rapid.T) {
		chosen := rapid.SliceOfNDistinct(rapid.SampledFrom(slices.Sorted(maps.Keys(modelConditions))), 1, 3, rapid.ID).Draw(t, "conditions")
		text, guessed := modelLayout, map[string]bool{}
		for _, condition := range chosen {
			if guessed[condition] = rapid.Bool().Draw(t, "guessed"); guessed[condition] {
				text += "maybe "
			}
			text += condition + "\n"
		}
		r, err := rules.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		for _, input := range first(150, r) {
			in, err := readModel(input.Data)
			if made++; err != nil || in.n > 9 || slices.Min(in.a) < 1 || slices.Max(in.a) > 9 || !regexp.MustCompile(`^[ab]+$`).MatchString(in.s) {
				t.Fatalf("%q is out of range: %v", input.Data, err)
			}
			for _, condition := range chosen {
				named := slices.ContainsFunc(input.Stretches, func(s rules.Stretch) bool { return s.Rule == condition })
				if holds := modelConditions[condition](in); holds == named || !holds && (!guessed[condition] || input.Reach == rules.Within) {
					t.Fatalf("%s is %t of %q, which stretches %v", condition, holds, input.Data, input.Stretches)
				}
			}
		}
	})
	if made < 5000 {
		t.Errorf("only %d inputs were made", made)
	}
}

// drawExamples draws a few inputs with one shape: some numbers, then lists, rows and words that they count.
func drawExamples(t *rapid.T) (all [][]byte) {
	token := func(label string) *rapid.Generator[string] {
		return rapid.StringMatching(rapid.SampledFrom([]string{
			`[1-4]`, `[0-9]`, `-?[1-9][0-9]{0,18}`, `[0-9]\.[0-9]{1,3}`, `[a-z]{1,6}`, `[01]{4}`, `[#."\\^\]é-]{3}`, `add|get`, `[0-9x.-]{1,3}`,
		}).Draw(t, label))
	}
	type part struct {
		kind, by int
		token    *rapid.Generator[string]
	}
	parts := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) part {
		return part{kind: rapid.IntRange(0, 4).Draw(t, "kind"), by: rapid.IntRange(0, 1).Draw(t, "by")}
	}), 1, 3).Draw(t, "parts")
	for i := range parts {
		parts[i].token = token("tokens")
	}
	for range rapid.IntRange(1, 3).Draw(t, "examples") {
		counts := rapid.SliceOfN(rapid.IntRange(1, 4), 2, 2).Draw(t, "counts")
		var text strings.Builder
		fmt.Fprintln(&text, counts[0], counts[1])
		for _, p := range parts {
			n := counts[p.by]
			size := [][2]int{{1, 1}, {1, n}, {n, 2}, {n, counts[1]}, {n - 1, rapid.IntRange(0, 3).Draw(t, "width")}}[p.kind]
			for range size[0] {
				text.WriteString(strings.Join(rapid.SliceOfN(p.token, size[1], size[1]).Draw(t, "line"), " ") + "\n")
			}
		}
		all = append(all, []byte(text.String()))
	}
	return all
}

func TestLearntRulesFitTheirExamplesAndReadBack(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		examples := drawExamples(t)
		learnt := rules.Learn(examples, nil)
		read, err := rules.Parse(learnt.String())
		if err != nil || read.String() != learnt.String() {
			t.Fatalf("%v in:\n%s", err, learnt)
		}
		read.Borrow(examples)
		legal := examples
		for seed := range uint64(3) {
			if input := learnt.Generate(rand.New(rand.NewPCG(seed, 0)), 4); input != nil {
				legal = append(legal, input)
			}
		}
		for _, input := range legal {
			for _, r := range []*rules.Rules{learnt, read} {
				if stretches, ok := r.Check(input); !ok || stretches != nil {
					t.Fatalf("%q breaks %v of:\n%s", input, stretches, r)
				}
			}
		}
	})
}
