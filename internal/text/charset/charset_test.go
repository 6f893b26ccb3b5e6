package charset_test

import (
	"io"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/text/charset"
)

func TestOnlyAMarkNamesAnEncoding(t *testing.T) {
	for data, refusal := range map[string]string{
		"a\né":                          "",
		"\uFEFFa\né":                    "",
		"\xFF\xFEa\x00\n\x00\xE9\x00":   "",
		"\xFE\xFF\x00a\x00\n\x00\xE9":   "",
		"a\n\xE9":                       "line 2 ",
		"a\x00\n\x00":                   "line 1 ",
		"\xFF\xFE\x00\x00a\x00\x00\x00": "line 1 ",
	} {
		text := charset.Decode([]byte(data))
		if streamed, err := io.ReadAll(charset.NewReader(strings.NewReader(data))); err != nil || string(streamed) != string(text) {
			t.Errorf("%q is %q, but as a stream %q, %v", data, text, streamed, err)
		}
		switch err := charset.Check(text); {
		case refusal == "" && (err != nil || string(text) != "a\né"):
			t.Errorf("%q gives %q, %v", data, text, err)
		case refusal != "" && (err == nil || !strings.Contains(err.Error(), refusal)):
			t.Errorf("%q gives %v, want a refusal of %s", data, err, refusal)
		}
	}
}
