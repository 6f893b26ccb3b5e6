package templates

import (
	"fmt"
	"net/url"

	"github.com/contestarchive/contest-archive/store/submissiondb"
	"github.com/contestarchive/contest-archive/templates/ui"
)

// SubmissionURL returns the address of a submission's page.
func SubmissionURL(s submissiondb.Submission) string { return fmt.Sprint("/submissions/", s.ID) }

// HistoryURL returns the address of the history with some filters.
func HistoryURL(filters url.Values) string { return ui.WithQuery("/submissions", filters) }

// historyWhere returns the address of the history with filters given as names
// and values in turn.
func historyWhere(pairs ...string) string { return ui.WithQuery("/submissions", nil, pairs...) }
