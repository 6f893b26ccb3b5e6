package compare

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/contestarchive/contest-archive/internal/testing/property"
)

func compare(t *testing.T, args, answer, output string) *Difference {
	t.Helper()
	o, err := ParseArgs(strings.Fields(args))
	if err != nil {
		t.Fatal(err)
	}
	return Tokens([]byte(answer), []byte(output), o)
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		args, answer, output string
		want                 Kind
	}{
		{"", "", " \n", ""},
		{"", "a b\n", "\v\fA\r\n\tB", ""},
		{"", "2", "02", WrongToken},
		{"", "1.0", "1.00", WrongToken},
		{"", "é", "É", WrongToken},
		{"", "k", "\u212a", WrongToken}, // the Kelvin sign, which Unicode folds to k
		{"", "[", "{", WrongToken},
		{"", "a", "\ufeffa", WrongToken},
		{"", "a", "a\x00", WrongToken},
		{"", "a b", "a\u00a0b", WrongToken},
		{"", "a", "a\n\x1a", RunsOn},
		{"", "a b", "a\n", EndsEarly},
		{"case_sensitive", "Yes", "YES", WrongToken},
		{"space_change_sensitive", " a\n", " A\n", ""},
		{"space_change_sensitive", "a\n", "a", WrongSpace},
		{"space_change_sensitive", "a\n", "a\r\n", WrongSpace},
		{"space_change_sensitive", "a b", "a\tb", WrongSpace},
		{"space_change_sensitive", "a", " a", WrongSpace},
		{"space_change_sensitive", "a b\n", "a\n", EndsEarly},
		{"float_tolerance 0", "0.0314 1 5 0", "3.14E-2 +1. .5e+1 -0", ""},
		{"float_absolute_tolerance 0.5", "100", "100.5", ""},
		{"float_absolute_tolerance 0.5", "100", "100.6", WrongNumber},
		{"float_relative_tolerance 0.5", "-100", "-50", ""},
		{"float_relative_tolerance 0.5", "50", "100", WrongNumber},
		{"float_relative_tolerance 0.5", "0", "1e-300", WrongNumber},
		{"float_tolerance 0.1", "0 100", "0.1 109", ""},
		{"float_absolute_tolerance 1 float_relative_tolerance 0.1", "0 100", "1 109", ""},
		{"float_tolerance 9 float_tolerance 0.1", "0", "1", WrongNumber},
		{"float_tolerance 1", "1", "nan", NotANumber},
		{"float_tolerance 1", "1", "0x1p0", NotANumber},
		{"float_tolerance 1", "1", "1e999", NotANumber},
		{"float_tolerance 1", "1", "1,0", NotANumber},
		{"float_tolerance 1", "10", "1_0", NotANumber},
		{"float_tolerance 1", "1", "1e", NotANumber},
		{"float_tolerance 1", "inf Case", "INF case", ""},
		{"float_tolerance 1", "#1:", "#2:", WrongToken},
	} {
		var got Kind
		if d := compare(t, c.args, c.answer, c.output); d != nil {
			got = d.Kind
		}
		if got != c.want {
			t.Errorf("%q against %q with %q: got %q, want %q", c.output, c.answer, c.args, got, c.want)
		}
	}
}

func TestMessages(t *testing.T) {
	long := strings.Repeat("é", 500)
	for _, c := range []struct{ args, answer, output, want string }{
		{"", "1\né 2\n", "1\n\né 3\n", `Line 3, column 3: expected "2", but got "3".`},
		{"", "a", "\xff\xfea\x00\x1b", `Line 1, column 1: expected "a", but got "\xff\xfea\x00\x1b".`},
		{"", "a", "", `The output is empty: expected "a" first.`},
		{"", "a\nb", "a", `The output ends early: expected "b" next, from line 2 of the answer.`},
		{"", "a", "a\nb", `Line 2, column 1: expected the output to end, but got "b".`},
		{"", long + "a", long + "b" + long, `Line 1, column 1: expected "…ééééééééééa", but got "…éééééééééébééééééééééé…".`},
		{"case_sensitive", "Yes", "YES", `Line 1, column 1: expected "Yes", but got "YES". Letter case matters in this problem.`},
		{"space_change_sensitive", "a\n", "a \n", `Line 1, column 2: expected the white space "\n", but got " \n". Spacing matters in this problem.`},
		{"float_tolerance 1", "1.5", "1,5", `Line 1, column 1: expected the number 1.5, but got "1,5".`},
		{"float_relative_tolerance 0.01", "0", "0.001", "Line 1, column 1: expected 0, but got 0.001. This number must be exact."},
		{"float_absolute_tolerance 1", "0", "1.0001", "Line 1, column 1: expected 0, but got 1.0001. The absolute error is 1.0001, and at most 1 is allowed."},
		{"float_tolerance 0.01", "2", "2.5", "Line 1, column 1: expected 2, but got 2.5. " +
			"The absolute error is 0.5, and at most 0.01 is allowed. The relative error is 0.25, and at most 0.01 is allowed."},
	} {
		if d := compare(t, c.args, c.answer, c.output); d == nil || d.Message != c.want {
			t.Errorf("got %+v\nwant %s", d, c.want)
		}
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	for _, args := range []string{"ignore_case", "float_tolerance", "float_tolerance case_sensitive", "float_tolerance -1", "float_tolerance nan"} {
		if _, err := ParseArgs(strings.Fields(args)); err == nil {
			t.Errorf("%q was accepted", args)
		}
	}
}

func TestAgreesWithAPlainModel(t *testing.T) {
	piece := rapid.SampledFrom([]string{"a", "A", " ", "\n", "\x80", strings.Repeat("\x80", 45), strings.Repeat("é", 25)})
	token := regexp.MustCompile(`[^ \n]+`)
	property.Check(t, func(t *rapid.T) {
		start := strings.Join(rapid.SliceOfN(piece, 0, 4).Draw(t, "start"), "")
		answer := start + strings.Join(rapid.SliceOfN(piece, 0, 2).Draw(t, "answer"), "")
		output := start + strings.Join(rapid.SliceOfN(piece, 0, 2).Draw(t, "output"), "")
		o := Options{CaseSensitive: rapid.Bool().Draw(t, "case"), SpaceChangeSensitive: rapid.Bool().Draw(t, "space")}
		split := func(text string) []string {
			if !o.CaseSensitive {
				text = strings.ReplaceAll(text, "A", "a")
			}
			if o.SpaceChangeSensitive {
				return []string{text}
			}
			return token.FindAllString(text, -1)
		}
		d := Tokens([]byte(answer), []byte(output), o)
		if (d == nil) != slices.Equal(split(answer), split(output)) || d != nil && !utf8.ValidString(d.Message) {
			t.Fatalf("got %+v", d)
		}
	})
}

var problemtoolsCases = flag.String("problemtools", "", "the `folder` tests/default_validator_tests of Kattis's problemtools")

// TestAgreesWithProblemtools compares verdicts only, since the messages are our own.
func TestAgreesWithProblemtools(t *testing.T) {
	if *problemtoolsCases == "" {
		t.Skip("needs -problemtools FOLDER")
	}
	folders, _ := filepath.Glob(filepath.Join(*problemtoolsCases, "test_*"))
	if len(folders) == 0 {
		t.Fatalf("%s holds no cases", *problemtoolsCases)
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			read := func(name string) string {
				text, err := os.ReadFile(filepath.Join(folder, name))
				if err != nil && name != "args.txt" {
					t.Fatal(err)
				}
				return string(text)
			}
			d := compare(t, read("args.txt"), read("judge.ans"), read("user.out"))
			if status := strings.TrimSpace(read("expected_exit_code.txt")); (d == nil) != (status == "42") {
				t.Errorf("got %+v, want exit status %s", d, status)
			}
			t.Logf("%+v", d)
		})
	}
}

func BenchmarkCompare(b *testing.B) {
	answer := []byte(strings.Repeat("123456 0.500000 Yes\n", 50_000))
	output := []byte(strings.Repeat("123456 0.5 YES\r\n", 50_000))
	b.SetBytes(int64(len(answer)))
	for b.Loop() {
		if d := Tokens(answer, output, Options{Floats: true}); d != nil {
			b.Fatal(d.Message)
		}
	}
}
