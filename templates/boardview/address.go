package boardview

import (
	"fmt"
	"maps"
	"net/url"
	"strconv"

	"github.com/contestarchive/contest-archive/store/submissiondb"
	"github.com/contestarchive/contest-archive/templates/ui"
)

// An Address is a page, with the parts of its query that say what it shows.
type Address struct {
	Path  string
	Query url.Values
}

// CaseAddress returns the address of case n of a submission.
func CaseAddress(s submissiondb.Submission, n int) Address {
	return Address{Path: fmt.Sprint(ui.SubmissionURL(s.ID), "/cases/", n)}
}

// BoardAddress returns the address of a board's own page.
func BoardAddress(id int64) Address { return Address{Path: fmt.Sprint("/boards/", id)} }

// With returns the address with one part of its query set.
func (a Address) With(name, value string) Address {
	query := url.Values{}
	maps.Copy(query, a.Query)
	query.Set(name, value)
	return Address{a.Path, query}
}

// under returns the address of something that belongs to the page.
func (a Address) under(name string) Address { return Address{a.Path + "/" + name, a.Query} }

func (a Address) String() string { return ui.WithQuery(a.Path, a.Query) }

func (a Address) atStep(step int) string { return a.With("step", strconv.Itoa(step)).String() }

// plain returns the page's address without what was chosen on it.
func (a Address) plain() Address {
	plain := Address{Path: a.Path}
	if judgement := a.Query.Get("judgement"); judgement != "" {
		return plain.With("judgement", judgement)
	}
	return plain
}
