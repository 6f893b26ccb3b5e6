package attemptview

import (
	"strings"
	"testing"
)

func TestEachLanguageIsColoured(t *testing.T) {
	for _, test := range []struct{ language, source, want string }{
		{"C", "int n; /* a\nb */", "keyword:int remark:/* a remark:b */"},
		{"C++", "return 0;", "keyword:return numeral:0"},
		{"Go", "func main() { format := 1 }", "keyword:func declared:main numeral:1"},
		{"Java", "class Main {}", "keyword:class declared:Main"},
		{"JavaScript", "let s = 'ab'", "keyword:let string:'ab'"},
		{"Kotlin", "val n = 1", "keyword:val numeral:1"},
		{"Python 3", "x = 7 // 2 # it's", "numeral:7 numeral:2 remark:# it's"},
		{"Rust", "fn f() {}", "keyword:fn declared:f"},
		{"Unheard-of", "begin end.", ""},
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
