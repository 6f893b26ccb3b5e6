package templates

import (
	"fmt"
	"maps"
	"net/url"

	"github.com/contestarchive/contest-archive/internal/archive"
)

// SubmissionURL returns the address of a submission's page.
func SubmissionURL(s archive.Submission) string { return fmt.Sprint("/submissions/", s.ID) }

// HistoryURL returns the address of the history with some filters.
func HistoryURL(filters url.Values) string { return withQuery("/submissions", filters) }

// historyWhere returns the address of the history with filters given as names
// and values in turn.
func historyWhere(pairs ...string) string { return withQuery("/submissions", nil, pairs...) }

// withQuery adds a query to a path, with more names and values given in turn.
// An empty value adds nothing.
func withQuery(path string, query url.Values, pairs ...string) string {
	all := url.Values{}
	maps.Copy(all, query)
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			all.Set(pairs[i], pairs[i+1])
		}
	}
	if len(all) == 0 {
		return path
	}
	return path + "?" + all.Encode()
}
