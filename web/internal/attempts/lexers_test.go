package attempts

import (
	"strings"
	"testing"
)

func TestEachLanguageIsColoured(t *testing.T) {
	for _, test := range []struct{ language, source, want string }{
		{"C", "#include <stdio.h>\nint n = 1e+9; /* a\nb */", "keyword:#include keyword:int numeral:1e+9 remark:/* a remark:b */"},
		{"C++", `auto s = R"(a"b)"; char c = '"'; // if`, `keyword:auto string:R"(a"b)" keyword:char string:'"' remark:// if`},
		{"Go", "func main() { format := `a` }", "keyword:func declared:main string:`a`"},
		{"Java", `class Main { String s = "a\"b"; }`, `keyword:class declared:Main string:"a\"b"`},
		{"JavaScript", "let s = 'ab'", "keyword:let string:'ab'"},
		{"Kotlin", "for (i in 1..9)", "keyword:for keyword:in numeral:1 numeral:9"},
		{"Python 3", "x = 7 // 2 # it's\nprint(f'{x}')", "numeral:7 numeral:2 remark:# it's string:f'{x}'"},
		{"Rust", "fn f<'a>(s: &'a str)", "keyword:fn declared:f"},
		{"Pascal", "begin end.", ""},
	} {
		var coloured []string
		var whole strings.Builder
		for _, l := range highlight(test.language, test.source+"\n") {
			for _, piece := range l.Tokens {
				if whole.WriteString(piece.Text); piece.Class != "" {
					coloured = append(coloured, piece.Class+":"+strings.TrimSpace(piece.Text))
				}
			}
		}
		if got := strings.Join(coloured, " "); got != test.want || whole.String() != test.source+"\n" {
			t.Errorf("%s: got %s in %q, want %s", test.language, got, whole.String(), test.want)
		}
	}
}
