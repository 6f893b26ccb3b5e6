package catalog

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/contestarchive/contest-archive/store/problemdb"
)

// Summarise counts what became of the packages, and gives each warning once,
// with the problems that it is about.
func Summarise(outcomes []problemdb.Outcome) problemdb.Summary {
	var summary problemdb.Summary
	counts, warned := make(map[problemdb.Status]int), 0
	for _, o := range outcomes {
		counts[o.Status]++
		warned += min(1, len(o.Warnings))
		for _, text := range o.Warnings {
			i := slices.IndexFunc(summary.Warnings, func(w problemdb.Warning) bool { return w.Text == text })
			if i < 0 {
				i, summary.Warnings = len(summary.Warnings), append(summary.Warnings, problemdb.Warning{Text: text})
			}
			summary.Warnings[i].Slugs = append(summary.Warnings[i].Slugs, o.Problem.Slug)
		}
	}
	var parts []string
	for _, status := range []problemdb.Status{problemdb.Added, problemdb.Updated, problemdb.Converted, problemdb.Unchanged, problemdb.Refused} {
		if counts[status] > 0 {
			parts = append(parts, fmt.Sprint(counts[status], " ", status))
		}
	}
	summary.Counts = strings.Join(parts, ", ")
	if warned > 0 {
		summary.Counts += fmt.Sprintf("; %d %s attention", warned, english.PluralWord(warned, "needs", "need"))
	}
	return summary
}
