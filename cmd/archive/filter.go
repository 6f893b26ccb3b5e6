package main

import (
	"net/url"
	"strings"

	"github.com/spf13/cobra"
)

// addFilterFlags adds the history's filters as flags. The function that it
// returns gives those that were set, as [history.Browser.ParseFilter] takes them.
func addFilterFlags(cmd *cobra.Command) func() url.Values {
	given := map[string]*[]string{}
	for _, f := range []struct{ name, usage string }{
		{"problem", "only submissions of this `problem`"},
		{"verdict", "only those with this `verdict`, such as invalid or malformed"},
		{"answer", "only those whose program's output was this `answer`: accepted or wrong-answer"},
		{"submitter", "only those by this `name`"},
		{"account_id", "only those uploaded by the account with this `id`"},
		{"blank", "`which` blank puzzles: only, or exclude (default all)"},
		{"tag", "only those with this `tag`"},
		{"q", "only those with these `words` in their name, note, submitter or tags"},
		{"since", "only those from this `date` on, such as 2026-03-31"},
		{"until", "only those up to this `date`, inclusive"},
		{"tz", "the time `zone` of the dates, such as Europe/Oslo (default UTC)"},
		{"hidden", "`which` hidden submissions: include, or only (default none)"},
		{"id", "only the submissions with these `ids`, between commas"},
	} {
		given[f.name] = cmd.Flags().StringArray(flagFor(f.name), nil, f.usage)
	}
	return func() url.Values {
		values := url.Values{}
		for name, texts := range given {
			if len(*texts) > 0 {
				values[name] = *texts
			}
		}
		return values
	}
}

func flagFor(filter string) string { return strings.ReplaceAll(filter, "_", "-") }
