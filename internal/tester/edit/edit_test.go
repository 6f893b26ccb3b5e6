package edit

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func inMain(code string) string { return "int main() {\n" + code + "\n}\n" }

func inClass(code string) string {
	return "class Main { public static void main(String[] args) throws Exception {\n" + code + "\n} }\n"
}

var mistakes = []struct {
	language, wrong, right string
	hints                  Hints
}{
	{language: "Python 3", wrong: "if a < b: print(a)", right: "if a <= b: print(a)"},
	{language: "Python 3", wrong: "for i in range(1,n):\n  s+=i", right: "for i in range(1,n+1):\n  s+=i"},
	{language: "Python 3", wrong: "for i in range(1, n):\n  s += i", right: "for i in range(n):\n  s += i"},
	{language: "Python 3", wrong: "n, m = 1, 2\nprint(f'{n}!')", right: "n, m = 1, 2\nprint(f'{m}!')"},
	{language: "Python 3", wrong: "x = a / 2  # half", right: "x = a // 2  # half"},
	{language: "Python 3", wrong: "p = 7\nprint(a + b)\nc %= p", right: "p = 7\nprint((a + b) % p)\nc %= p"},
	{language: "Python 3", wrong: "best = 0\nfor x in a:\n\tbest = x", right: "best = 0\nfor x in a:\n\tbest = max(best, x)"},
	{language: "Python 3", wrong: "for x in a:\n  s += x\n  print(s)\n", right: "for x in a:\n  s += x\nprint(s)\n"},
	{language: "Python 3", wrong: "best = 0\nbest = max(best, x)", right: "best = -1000000000\nbest = max(best, x)"},
	{language: "Python 3", wrong: "print(a)\nprint(b)", right: "\nprint(b)"},
	{language: "Python 3", wrong: "if a and f(b, c): x = 1", right: "if a: x = 1"},
	{language: "Python 3", wrong: "print('é', a)\r\nprint(b)\r\n", right: "print('é', a)\nprint(*b)\n"},
	{"Python 3", "print('Yse')", "print('Yes')", Hints{Expected: "Yes\n", Given: "Yse\n"}},
	{"Python 3", "print('YES\\n' if a else 'NO')", "print('Yes\\n' if a else 'No')", Hints{Expected: "No\n", Given: "NO\n"}},
	{language: "Java", wrong: inClass("int x = in.nextInt();"), right: inClass("long x = in.nextLong();")},
	{language: "Java", wrong: inClass("long p = q + a * b;"), right: inClass("long p = q + (long) a * b;")},
	{language: "Java", wrong: inClass("x = Math.min(a, b);"), right: inClass("x = Math.max(a, b);")},
	{language: "C", wrong: inMain("int n, k;\nint s;\nprintf(\"%d%% %d\", n, s);"), right: inMain("int n, k;\nlong long s;\nprintf(\"%d%% %lld\", n, s);")},
	{language: "C", wrong: "#define N 100\n" + inMain(""), right: "#define N 1000\n" + inMain("")},
	{language: "C++", wrong: inMain("int n, m;\nrep(i, n) cout << i;"), right: inMain("int n, m;\nrep(i, m) cout << i;")},
	{language: "C++", wrong: inMain("vector<int> a(n);"), right: inMain("vector<long long> a(n);")},
	{language: "C++", wrong: inMain("x = 1 << k;"), right: inMain("x = 1LL << k;")},
}

func TestCommonMistakesHaveTheirEdits(t *testing.T) {
	for _, m := range mistakes {
		s := Parse(t.Context(), m.language, []byte(m.wrong))
		if !slices.ContainsFunc(s.Edits(m.hints), func(e Edit) bool { return s.Apply(e) == m.right }) {
			t.Errorf("no edit makes %q of %q", m.right, m.wrong)
		}
	}
}

func TestWhatIsLeftAlone(t *testing.T) {
	for _, c := range []struct{ language, source, never string }{
		{"Python 3", "x = 'a < b'  # a < b\n", "<="},
		{"C++", "#include <map>\n" + inMain("map<int, vector<ll>> m; /* a < b */"), "<="},
		{"C++", inMain("int n; string text; f(n);"), "f(text)"},
		{"Java", inClass("int n; for (int i = 0; i < 3; i++) { f(); } g(n);"), "g(i)"},
	} {
		s := Parse(t.Context(), c.language, []byte(c.source))
		for _, e := range s.Edits(Hints{}) {
			if strings.Contains(s.Apply(e), c.never) {
				t.Errorf("%q has the edit %v", c.source, e.Changes)
			}
		}
	}
}

func TestSuspiciousLinesComeFirst(t *testing.T) {
	s := Parse(t.Context(), "Python 3", []byte("x = a < b\ny = a < b\nz = a < b\n"))
	edits := s.Edits(Hints{Suspicion: func(line int) float64 { return []float64{0.5, 1, 0}[line-1] }})
	if edits[0].Changes[0].After != "y = a <= b" || slices.ContainsFunc(edits, func(e Edit) bool { return e.Changes[0].Line == 3 }) {
		t.Error(edits)
	}
}

func TestAnErrorInACombinedProgramNamesItsEdit(t *testing.T) {
	s := Parse(t.Context(), "C", []byte("int g = 1;\n"+inMain("f(2);")))
	edits := []Edit{
		{Changes: []Change{{Line: 1, After: "int g = 2;"}}},
		{Changes: []Change{{Line: 3, After: "f(3);"}}},
		{Changes: []Change{{Line: 3, After: "broken"}}},
	}
	combined := s.Combine(edits, nil)
	line := slices.Index(strings.Split(combined.Text, "\n"), "broken") + 1
	blamed := combined.Blame(fmt.Sprintf("./a.c:1:1: error: elsewhere\n./a.c:%d:1: error: undeclared\n", line))
	if !slices.Equal(combined.Holds, []int{1, 2}) || !slices.Equal(blamed, []int{2}) {
		t.Errorf("it holds %v, and blames %v:\n%s", combined.Holds, blamed, combined.Text)
	}
}

// The server edits whatever compiles, and a macro can make almost any text do that.
func TestEditsOfScrambledSourcesMatchTheirLines(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		var text strings.Builder
		for range 1 + random.IntN(12) {
			piece := mistakes[random.IntN(len(mistakes))].wrong
			start := random.IntN(len(piece))
			text.WriteString(piece[start : start+1+random.IntN(min(len(piece)-start, 1<<random.IntN(7)))])
		}
		s := Parse(t.Context(), []string{"Python 3", "Java", "C++"}[random.IntN(3)], []byte(text.String()))
		edits := s.Edits(Hints{Input: "ab é", Expected: "Yes", Given: "YES"})
		s.Combine(edits, nil)
		for _, e := range edits {
			for _, c := range e.Changes {
				if c.Before != s.lines[c.Line-1] || c.After == c.Before || strings.Contains(c.After, "\n") {
					t.Fatalf("%q has the edit %v", text.String(), e.Changes)
				}
			}
		}
	}
}
