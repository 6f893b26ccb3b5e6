//go:build unix

package packaged

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/problem/load"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/internal/tester/cause"
)

const listRules = "n\na[n]\nwhere:\n  1 <= n <= 200000\n  1 <= a <= 1000000000\n"

// randomList returns an input with its sum, and its product modulo 998244353.
func randomList(n int) (input string, answers map[string]int64) {
	random, text, sum, product := rand.New(rand.NewPCG(1, uint64(n))), fmt.Appendln(nil, n), int64(0), int64(1)
	for range n {
		x := 1 + random.Int64N(1e9)
		text, sum, product = fmt.Append(text, x, " "), sum+x, product*x%998244353
	}
	return strings.TrimSpace(string(text)) + "\n", map[string]int64{"sum": sum, "product": product}
}

// folderTester tries a source on a plain folder, or skips if its language is not installed.
func folderTester(t testing.TB, runner *program.Runner, files icpctest.Files, name string, text []byte) tester.Tester {
	t.Helper()
	pkg, opener, closer, err := load.Load(t.Context(), files.Dir(t, "folder"), load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { closer.Close() })
	p := must(Open(t.Context(), pkg, opener, runner))
	for _, language := range []string{"reference.c", name} {
		if l, _ := runner.LanguageOf(language); !l.Installed && os.Getenv("CI") == "" {
			t.Skip(l.Name, "is not installed")
		}
	}
	built := must(p.Build(t.Context(), program.Source{Name: name, Files: []program.File{{Name: name, Data: text}}}))
	return tester.Tester{Problem: p, Program: built, ShrinkTime: time.Hour}
}

func markedLine(source []byte) int {
	return 1 + slices.IndexFunc(strings.Split(string(source), "\n"), func(line string) bool { return strings.HasSuffix(line, "HERE") })
}

func TestCauses(t *testing.T) {
	runner, err := program.New(t.Context(), program.Options{CacheDir: t.TempDir(), Sandbox: true})
	if err != nil {
		runner = must(program.New(t.Context(), program.Options{CacheDir: t.TempDir()}))
	}
	references := map[string]string{}
	for _, f := range must(txtar.ParseFile("testdata/causes.txtar")).Files {
		parts := strings.Split(f.Name, "/")
		if len(parts) == 2 {
			references[parts[0]] = string(f.Data)
			continue
		}
		files := icpctest.Files{"rules.txt": listRules, "reference.c": references[parts[0]], "problem.yaml": "limits:\n  time_limit: 1\n"}
		for _, n := range []int{1, 3, 8, 40, 2500} {
			input, answers := randomList(n)
			files[fmt.Sprint(n, ".in")], files[fmt.Sprint(n, ".out")] = input, fmt.Sprintln(answers[parts[0]])
		}
		files["2.in"], files["2.out"] = "2\n1 1\n", map[string]string{"sum": "2\n", "product": "1\n"}[parts[0]]
		t.Run(f.Name, func(t *testing.T) {
			t.Parallel()
			tt := folderTester(t, runner, files, parts[2], f.Data)
			tt.Program = tt.Program.Plain()
			r := explain(t, tt)
			first := append(r.Causes, cause.Cause{Kind: "none"})[0]
			named := slices.ContainsFunc(r.Causes, func(c cause.Cause) bool { return c.Kind == first.Kind && c.Line == markedLine(f.Data) })
			if r.Smallest == nil || first.Kind != parts[1] || len(r.Causes) > 0 && !named || !strings.HasPrefix(r.Explanation(), first.Message) {
				t.Fatalf("got:\n%s", r.Text())
			}
			for _, says := range regexp.MustCompile(`says: (.*)`).FindAllSubmatch(f.Data, -1) {
				if !strings.Contains(r.Explanation(), string(says[1])) {
					t.Errorf("%q is not in:\n%s", says[1], r.Explanation())
				}
			}
		})
	}
}

func TestAHuntEndsWhenAllThatIsLeftIsTooSlowForTheReference(t *testing.T) {
	t.Parallel()
	const source = `#include <stdio.h>
int main() { int n; scanf("%d", &n); for (volatile int i = 0; n > 9; i = !i); printf("%d\n", n); }`
	tt := folderTester(t, plainRunner(t), icpctest.Files{"reference.c": source, "1.in": "3\n", "1.out": "3\n"}, "same.c", []byte(source))
	if r, _, err := tt.Hunt(t.Context(), tester.Hunt{Seed: 1, Inputs: 1000}); err != nil || r.Verdict != tester.NoFailure || !r.Tried.Exhausted {
		t.Errorf("got %s after %+v (%v)", r.Verdict, r.Tried, err)
	}
}

// A student's program that is slow on a secret test is explained with an input of our own.
func TestSlownessIsExplainedWithoutTheSecretTest(t *testing.T) {
	t.Parallel()
	input, answers := randomList(123_457)
	sources := must(txtar.ParseFile("testdata/causes.txtar")).Files
	tt := folderTester(t, must(program.New(t.Context(), program.Options{CacheDir: t.TempDir()})), icpctest.Files{
		"rules.txt": listRules, "reference.c": string(sources[0].Data), "problem.yaml": "limits:\n  time_limit: 1\n",
		"sample.in": "2\n1 1\n", "sample.out": "2\n", "large.in": input, "large.out": fmt.Sprintln(answers["sum"]),
	}, "slow.c", []byte(`#include <stdio.h>
int main() { long long n, x, sum = 0; scanf("%lld", &n);
  for (int i = 0; i < n; i++) { scanf("%lld", &x), sum += x; for (volatile int j = 0; j < i; j++); }
  printf("%lld\n", sum); }`))
	tt.KeepSecrets = true
	r := explain(t, tt)
	shown := string(must(json.Marshal([]any{r.Smallest, r.Causes, r.Notes})))
	if r.Smallest.Origin != tester.FromGenerator || r.Smallest.Summary == "" || strings.Contains(shown, "123,457") || strings.Contains(shown, input[:40]) {
		t.Errorf("got:\n%s", r.Explanation())
	}
}

// BenchmarkGrowth fails if a program's power is given wrongly by a half, or the wrong line is
// named. Give -benchtime 1x, and -v to read the explanations.
func BenchmarkGrowth(b *testing.B) {
	list, _ := randomList(200_000)
	path := []byte("100000\n")
	for v := 1; v < 100_000; v++ {
		path = fmt.Appendln(path, v, v+1)
	}
	inputs := map[string][2]string{
		"list":   {listRules, list},
		"path":   {"n\nrepeat n-1:\n  a b\nwhere:\n  1 <= a <= n\n  1 <= b <= n\n  tree(a, b)\n", string(path)},
		"word":   {"s\nwhere:\n  matches(s, \"[a-z]+\")\n", strings.Repeat("abracadabra", 18_000) + "\n"},
		"number": {"n\n", "1000000000000\n"},
		"forty":  {"n\n", "45\n"},
	}
	runner := must(program.New(b.Context(), program.Options{CacheDir: b.TempDir()}))
	for _, f := range must(txtar.ParseFile("testdata/growth.txtar")).Files {
		parts := strings.Split(f.Name, "/")
		input, power := inputs[parts[0]], must(strconv.ParseFloat(parts[1], 64))
		b.Run(f.Name, func(b *testing.B) {
			files := icpctest.Files{"rules.txt": input[0], "1.in": input[1], "1.out": "?\n", "problem.yaml": "limits:\n  time_limit: 1\n"}
			tt := folderTester(b, runner, files, parts[2], f.Data)
			tt.ExpectTimeOut = true
			r := must(tt.Judge(b.Context()))
			for b.Loop() {
				r = must(tt.Explain(b.Context(), r))
			}
			found := append(r.Causes, cause.Cause{})[0]
			if b.Log(found.Message, found.Evidence); found.Kind != cause.Growth {
				b.ReportMetric(1, "silent")
				return
			}
			b.ReportMetric(found.Exponent, "exponent")
			// A loop's head and its body run equally often.
			if away := markedLine(f.Data) - found.Line; math.Abs(found.Exponent-power) >= 0.5 || found.Line > 0 && away != 0 && away != 1 {
				b.Errorf("want the power %v, and line %d", power, markedLine(f.Data))
			}
		})
	}
}
