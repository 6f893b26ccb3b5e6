package main

import (
	"strings"
	"testing"
)

func TestAPasswordReadsTheSameHoweverItWasSaved(t *testing.T) {
	for _, saved := range []string{
		" é b", " é b\n", " é b\r\n", "\xef\xbb\xbf é b\r\nmore\r\n", "\xff\xfe \x00\xe9\x00 \x00b\x00\r\x00\n\x00",
	} {
		if got, err := readPasswordLine(strings.NewReader(saved)); got != " é b" || err != nil {
			t.Errorf("%q: %q, %v", saved, got, err)
		}
	}
}
