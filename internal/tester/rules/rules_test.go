package rules_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/tester/rules"
)

// examples returns inputs that are written with | between them, and / for a line break.
func examples(text string) (all [][]byte) {
	for example := range strings.SplitSeq(text, "|") {
		all = append(all, []byte(strings.ReplaceAll(example, "/", "\n")+"\n"))
	}
	return all
}

func ExampleLearn() {
	fmt.Print(rules.Learn(examples("3 2/40 7 40|5 5/9 1 80 2 6"), nil))
	// Output:
	// n a
	// b[n]
	// where:
	//   maybe 2 <= n <= 5
	//   maybe 1 <= a <= n
	//   maybe 1 <= b <= 80
}

// samples are like those of a statement, each with lines that their rules must have.
var samples = map[string][]string{
	"2/3/5 9 70/1/8|1/4/30 1 1 2":                         {"repeat t:", "a[n]"},
	"3 4/S..#/.#../...G|2 3/.S#/G..":                      {"len(s) = m", `count(s, "S") = 1`, `matches(s, "[#.GS]+")`},
	"4/2 4 1 3|6/6 1 5 2 4 3":                             {"permutation(a)"},
	"3/2 1/3 1|6/4 2/1 2/3 6/6 1/5 4":                     {"repeat n-1:", "tree(a, b)"},
	"4 4/1 2/2 3/1 3/3 4|6 5/1 6/2 6/3 4/4 5/2 5":         {"b < c", "maybe simple(b, c)"},
	"4/add 50/print/add 7/print|3/add 100/add 3/print":    {"one of:", `"add" a`, `"print"`},
	"9 3/1 4/2 2/5 9|5 2/3 5/1 2":                         {"b <= c", "c <= a"},
	"8 4/3 2 4 5 1 1 5 3/2 1 4/2 5 6/1 3 1/2 1 4":         {`"1" b c`, `"2" d e`, "d < e", "e <= n"},
	"5 4/sum 1 3/set 4 2/sum 2 5/set 1 70":                {`"set" b c`, `"sum" d e`, "d < e"},
	"4/sum 13/set 42/sum 25/set 70":                       {`matches(s, "set|sum")`},
	"4 5/2 1 9/1 3 4/2 4 70/3 2 1/1 4 8":                  {"repeat n:\n  b c d"},
	"6 1 0 2/5 9 70 1 1 8|5 2 1 2/30 1 1 2 7":             {"maybe a + b + c <= n"},
	"3/1 3/3 2/..#/.../#..|4/4 2/1 4/..../.#../..../##..": {"maybe (a-c)^2 + (b-d)^2 != 0"},
	"4/10 20 30 40":                                       {"a[n]"},
	"3/5/01001/3/000/7/1011101":                           {"repeat t:", "len(s) = n"},
	"2 4/1 4/S.../..#./1 2|3 2/3 1/S./../#./2 2":          {"1 <= a <= n", "1 <= b <= m"},
	"3/9 0/5 1 1/7 1 1|5/4 0/8 0/2 1 2/6 0/3 3 1 2 4":     {"b < position(m)"},
	"6/2 2 1 4 1 1|4/4 4 4 3":                             {"maybe a <= n"},
	"12:30|07:45|23:09":                                   {`matches(s, "[0-9]{2}:[0-9]{2}")`},
	"2/0.50 1.25|3/9.75 0.10 3.00":                        {"decimals(a) = 2"},
	"5/9/14/0|7/0":                                        {`repeat until "0":`},
	"3/1 2 3/4 5/6|5/9 8 7 6 5/1 1 2 3/4 4 4/2 7/9":       {"likesample()"},
}

func TestRulesFromAFewSamples(t *testing.T) {
	for inputs, lines := range samples {
		learnt := rules.Learn(examples(inputs), nil)
		text := learnt.String()
		for _, line := range lines {
			if !strings.Contains(text, line) {
				t.Errorf("the rules of %s lack %s:\n%s", inputs, line, text)
			}
		}
		read, err := rules.Parse(text)
		if err != nil || read.String() != text {
			t.Fatalf("%v in:\n%s", err, text)
		}
		for _, example := range examples(inputs) {
			if stretches, ok := read.Check(example); !ok || stretches != nil {
				t.Errorf("%q breaks %v of:\n%s", example, stretches, text)
			}
		}
		read.Borrow(examples(inputs))
		if a, b := first(60, learnt), first(60, read); !slices.EqualFunc(a, b, func(a, b rules.Input) bool { return string(a.Data) == string(b.Data) }) {
			t.Errorf("printing and reading changed the inputs of:\n%s", text)
		}
	}
}

func first(n int, r *rules.Rules) (inputs []rules.Input) {
	for input := range r.Inputs(1) {
		if inputs = append(inputs, input); len(inputs) == n {
			break
		}
	}
	return inputs
}

func TestAHuntStartsWithinTheGuessesAndThenStretchesThem(t *testing.T) {
	forbidden := map[string]bool{}
	for i, input := range first(400, rules.Learn(examples("3/50 70 60|4/9 1 80 2"), nil)) {
		if (input.Reach == rules.Within) != (input.Stretches == nil) || i < 20 && input.Reach != rules.Within {
			t.Fatalf("input %d is %+v", i, input)
		}
		for _, s := range input.Stretches {
			forbidden[s.Forbid] = true
		}
	}
	for _, line := range []string{"n >= 2", "distinct(a)", "a <= 80", "n <= 4"} {
		if !forbidden[line] {
			t.Errorf("no input is forbidden by %s; there are %v", line, forbidden)
		}
	}
}

func TestAGuessIsStretchedAsFarAsItIsDoubtful(t *testing.T) {
	for _, c := range []struct {
		samples, rule string
		want          rules.Reach // the least that breaks it
	}{
		{"3/50 70 60|4/9 1 80 2", "distinct(a)", rules.Near},
		{"6 6 4", "a <= b", rules.Far},
		{"3 9|10 10|2 7", "a <= b", rules.Unlikely},
		{"63|5|100", "a <= 100", rules.Unlikely},
		{"5 3/40 7 40 1 9|3 3/9 1 80", "a <= n", rules.Unlikely},
		{"4 4/1 2/2 3/1 3/3 4|6 5/1 6/2 6/3 4/4 5/2 5", "simple(b, c)", rules.Unlikely},
	} {
		least := rules.Unlikely + 1
		for _, input := range first(1000, rules.Learn(examples(c.samples), nil)) {
			if slices.ContainsFunc(input.Stretches, func(s rules.Stretch) bool { return s.Rule == c.rule }) {
				least = min(least, input.Reach)
			}
		}
		if least != c.want {
			t.Errorf("%s of %s is broken from the reach %d, not %d", c.rule, c.samples, least, c.want)
		}
	}
}

func TestWrittenRulesAreNeverStretched(t *testing.T) {
	r, err := rules.Parse("n k  # a comment\r\na[n]\r\nrepeat n-1:\r\n\tu v\r\nwhere:\r\n2 ≤ k ≤ n ≤ 2×10^5\r\n-5 <= a <= 5\r\ndistinct(a)\r\n" +
		"sum(a) % 2 == 0\r\n1 <= u < v <= n\r\ntree(u, v)\r\nmaybe 3 <= n")
	if err != nil {
		t.Fatal(err)
	}
	inputs := first(200, r)
	for _, input := range inputs {
		var numbers []int
		for word := range strings.FieldsSeq(string(input.Data)) {
			number, err := strconv.Atoi(word)
			if err != nil {
				t.Fatal(err)
			}
			numbers = append(numbers, number)
		}
		n, k := numbers[0], numbers[1]
		a, sets, sum := slices.Compact(slices.Sorted(slices.Values(numbers[2:2+n]))), rules.NewSets(n+1), 0
		legal := 2 <= k && k <= n && len(a) == n && a[0] >= -5 && a[n-1] <= 5 && len(numbers) == 3*n
		for _, value := range a {
			sum += value
		}
		for edge := range slices.Chunk(numbers[2+n:], 2) {
			legal = legal && 1 <= edge[0] && edge[0] < edge[1] && sets.Join(edge[0], edge[1])
		}
		if !legal || sum%2 != 0 {
			t.Fatalf("%q is illegal", input.Data)
		}
	}
	if len(inputs) < 200 {
		t.Errorf("there are only %d inputs", len(inputs))
	}
}

func TestAMistakeGetsItsLineAndColumn(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "line 1, column 1: expected the lines",
		"n\na[m]":                              "line 2, column 3: no line above has a value called m",
		"n\na[n*n]":                            "line 2, column 3: a count is",
		"a[]\ndistinct(a)":                     "line 2, column 1: a condition must come after",
		"n a\nWhere:\n  a_i <= 10**9":          "line 3, column 3: no line above has a value called a_i that can be used here; the names are a, n",
		"n\nwhere:\n  n <= 200,000":            "line 3, column 11: expected a comparison such as <=, but found \",\"; give each",
		"n n":                                  "line 1, column 3: the name n is taken",
		"n\nn >= 2":                            "line 2, column 1: a condition must come after",
		"n\nrepeat n:\na":                      "line 2, column 10: the lines that repeat",
		"n\nwhere:\n  n is at least 2":         "line 3, column 5: expected a comparison",
		"n\nwhere:\n  n >=":                    "line 3, column 7: expected a name or a number",
		"a[]\nwhere:\n  unique(a)":             "line 3, column 3: unique is unknown",
		"s\nwhere:\n  matches(s, \"[a\")":      "line 3, column 14: error parsing regexp",
		"n\n(u v)[n]\nwhere:\n  tree(u, v)":    "line 4, column 3: say which vertices u can name",
		"n m\na[n]\nb[m]\nwhere:\n  a <= b\n#": "line 5, column 3: a and b repeat in different ways",
	} {
		if _, err := rules.Parse(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func TestRulesQuoteNoSecretExample(t *testing.T) {
	r := rules.Learn(examples("2 5/ab/cd"), examples("3 73519/swordfish/swordfish/swordfish|4 48213/swordfish/swordfish/swordfish/swordfish"))
	var text strings.Builder
	text.WriteString(r.String())
	for _, input := range first(300, r) {
		text.Write(input.Data)
	}
	for range 50 {
		text.WriteString(string(r.Redraw(rand.New(rand.NewPCG(uint64(text.Len()), 0)), examples("1 73519/swordfish")[0])))
	}
	for _, secret := range []string{"73519", "48213", "sword"} {
		if strings.Contains(text.String(), secret) {
			t.Errorf("%s shows in the rules or their inputs:\n%s", secret, r)
		}
	}
}

func TestAnExcerptKeepsTheLayout(t *testing.T) {
	r, err := rules.Parse("n q\na[n]\ns\nrepeat q:\n i\nwhere:\nlen(s) = n\n1 <= i <= n")
	if err != nil {
		t.Fatal(err)
	}
	for where, want := range map[float64]string{0: "2 2\n10 20\nab\n1\n1\n", 1: "2 2\n40 50\nde\n1\n2\n"} {
		if got := r.Excerpt([]byte("5 3\r\n10 20 30 40 50\r\nabcde\r\n1\r\n5\r\n4\r\n"), 2, where); string(got) != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// Rules come from people, and examples from anywhere, so nothing may upset their use.
func FuzzRules(f *testing.F) {
	for inputs := range samples {
		f.Add(rules.Learn(examples(inputs), nil).String(), inputs)
	}
	f.Add("n\nrepeat n:\n repeat n:\n  a[n]\nwhere:\nn >= 10^18", "")
	f.Fuzz(func(t *testing.T, text, inputs string) {
		if len(inputs) > 150 {
			return
		}
		learnt := rules.Learn(examples(inputs), nil)
		if _, err := rules.Parse(learnt.String()); err != nil {
			t.Errorf("%v in:\n%s", err, learnt)
		}
		written, _ := rules.Parse(text)
		for _, r := range []*rules.Rules{learnt, written} {
			if r != nil {
				r.Borrow(examples(inputs))
				r.Check(examples(inputs)[0])
				r.Excerpt(examples(inputs)[0], 2, 0.5)
				r.Generate(rand.New(rand.NewPCG(1, 0)), 4)
			}
		}
	})
}
