package wording

import (
	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// Counts lists how many there are of each noun, such as "2 runs and 1 account". It
// leaves out those of which there are none, and so may be empty.
func Counts(nouns []string, counts ...int) string {
	var parts []string
	for i, n := range counts {
		if n > 0 {
			parts = append(parts, humanize.Comma(int64(n))+" "+english.PluralWord(n, nouns[i], ""))
		}
	}
	return english.WordSeries(parts, "and")
}
