package wording

import "testing"

func TestWording(t *testing.T) {
	for _, c := range [][2]string{
		{Size(1 << 20), "1 MiB"}, {Size(1536), "1.5 KiB"}, {Capital("été"), "Été"}, {Capital(""), ""},
		{Printable("a\x1b\tb\n"), "a\tb\n"}, {PrintableLine("a\x1b\tb\n"), "ab"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
