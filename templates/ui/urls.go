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

// HistoryOf returns the address of what an account has uploaded. Its name would not
// do, since work from before the account may carry the same one.
func HistoryOf(accountID int64) string { return fmt.Sprint("/submissions?account_id=", accountID) }
