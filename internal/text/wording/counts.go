package wording

import (
	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// Number writes a count with commas between its thousands.
func Number(n int) string { return humanize.Comma(int64(n)) }

// Counted writes a count with its noun, such as "1 case" or "100,000 cases".
func Counted(n int, noun string) string { return Number(n) + " " + english.PluralWord(n, noun, "") }

// Counts lists how many there are of each noun, such as "2 runs and 1 account". It
// leaves out those of which there are none, and so may be empty.
func Counts(nouns []string, counts ...int) string {
	var parts []string
	for i, n := range counts {
		if n > 0 {
			parts = append(parts, Counted(n, nouns[i]))
		}
	}
	return english.WordSeries(parts, "and")
}
