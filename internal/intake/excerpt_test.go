package intake_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/testing/pack"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func ExampleDocument_Excerpt() {
	data := []byte("1\r\n3\r\n１２\x003\r\n")
	_, err := intake.Read(known, flood, data, intake.Options{})
	if malformed, ok := errors.AsType[*puzzle.InputError](err); ok {
		excerpt, _ := intake.Open(known, data).Excerpt(malformed)
		fmt.Printf("%v\n%v\n", err, excerpt)
	}
	// Output:
	// line 3, column 3, case 1: a colour expected, found a NUL character (U+0000)
	//     3 | １２⟨NUL⟩3
	//       |     ^^^^^
}

func TestExcerptOf(t *testing.T) {
	long := strings.Repeat("é", 1000)
	for _, test := range []struct {
		text   string
		column int
		want   intake.Excerpt
	}{
		{"12\n", 3, intake.Excerpt{Line: 1, Before: "12", Mark: " "}},
		{"\u00A01\u202E", 1, intake.Excerpt{Line: 1, Mark: "⟨no-break space⟩", After: "1⟨U+202E⟩"}},
		{long + "x" + long, 1001, intake.Excerpt{Line: 1, Before: "…" + long[:90], Mark: "x", After: long[:90] + "…"}},
	} {
		if got, _ := intake.Open(known, []byte(test.text)).Excerpt(&puzzle.InputError{Line: 1, Column: test.column}); got != test.want {
			t.Errorf("got %#v, want %#v", got, test.want)
		}
	}
}

func TestText(t *testing.T) {
	if text, ok := intake.Open(nil, pack.Gzip([]byte("\xFF\xFE1\x00\r\x00\n\x002\x00\r\x00"))).Text(); string(text) != "1\n2\n" || !ok {
		t.Errorf("packed UTF-16 gives %q, %v", text, ok)
	}
	if text, ok := intake.Open(nil, []byte("%PDF-1.7")).Text(); string(text) != "" || ok {
		t.Errorf("a PDF gives %q, %v", text, ok)
	}
}
