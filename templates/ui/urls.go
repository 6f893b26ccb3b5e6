package ui

import (
	"fmt"
	"net/url"
)

// ProblemURL returns the address of a problem's page.
func ProblemURL(slug string) string { return "/problems/" + url.PathEscape(slug) }

// AttemptURL returns the address of an attempt's page.
func AttemptURL(id int64) string { return fmt.Sprint("/attempts/", id) }

// AssignmentURL returns the address of an assignment's page.
func AssignmentURL(id int64) string { return fmt.Sprint("/assignments/", id) }

// ContestURL returns the address of a contest's page. Its id is its assignment's.
func ContestURL(id int64) string { return fmt.Sprint("/contests/", id) }

// HistoryOf returns the address of what an account has uploaded. Its name would not
// do, since work from before the account may carry the same one.
func HistoryOf(accountID int64) string { return fmt.Sprint("/submissions?account_id=", accountID) }

// SubmissionURL returns the address of a submission's page.
func SubmissionURL(id int64) string { return fmt.Sprint("/submissions/", id) }

// HistoryURL returns the address of the history with some filters.
func HistoryURL(filters url.Values) string { return WithQuery("/submissions", filters) }

// HistoryWhere is [HistoryURL] for filters given as names and values in turn.
func HistoryWhere(pairs ...string) string { return WithQuery("/submissions", nil, pairs...) }

// RejudgeURL returns the address of the page that follows a rejudge.
func RejudgeURL(id int64) string { return fmt.Sprint("/rejudges/", id) }
