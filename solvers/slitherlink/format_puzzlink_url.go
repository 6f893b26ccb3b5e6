package slitherlink

import (
	"bytes"
	"errors"
	"net/url"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// siteNames are the names that puzz.link has for Slitherlink.
var siteNames = []string{"slither", "slitherlink", "slither_edit", "slither_play", "slitherlink_edit", "slitherlink_play"}

func startsWithSiteName(t puzzle.Token) bool {
	name, _, more := t.Cut("/")
	return more && slices.Contains(siteNames, string(name.Text))
}

// query returns the part of a URL that holds the puzzle. The host is of no
// account: the site has mirrors, and the URL is never fetched.
func query(link puzzle.Token) (q puzzle.Token, isURL bool) {
	q = link
	// The puzzle may be in a URL inside the URL, so each question mark is tried.
	for rest := link; !startsWithSiteName(q) && !bytes.HasPrefix(q.Text, []byte("pzprv3")); {
		page, after, ok := rest.Cut("?")
		if !ok {
			break
		}
		rest = withoutOptions(after)
		if bytes.HasSuffix(page.Text, []byte("/p")) || bytes.HasSuffix(page.Text, []byte("/p.html")) || startsWithSiteName(rest) {
			q, isURL = rest, true
		}
	}
	// Social sites add parameters, and "=" before them. Mail and chat add brackets.
	if end := bytes.IndexAny(q.Text, "&?#"); end >= 0 {
		q = q.Slice(0, end)
	}
	q.Text = bytes.TrimRight(q.Text, "=>)")
	return q, isURL
}

// withoutOptions removes each "key=value&" from the start of a query.
func withoutOptions(q puzzle.Token) puzzle.Token {
	for {
		end := bytes.IndexAny(q.Text, "&/?")
		if end < 0 || q.Text[end] != '&' || !bytes.Contains(q.Text[:end], []byte("=")) {
			return q
		}
		q = q.Slice(end+1, len(q.Text))
	}
}

// unescape undoes the escapes in a URL, which is escaped twice when it has been
// inside another. It reports false if there are none.
func unescape(link puzzle.Token) ([]byte, bool) {
	if !bytes.Contains(link.Text, []byte("%")) {
		return link.Text, false
	}
	text, err := url.QueryUnescape(string(link.Text))
	if err != nil {
		return link.Text, false
	}
	if again, err := url.PathUnescape(text); err == nil {
		text = again
	}
	return []byte(text), true
}

func detectURL(r *puzzle.Reader) bool {
	link, err := r.Token("")
	link.Text, _ = unescape(link)
	q, isURL := query(link)
	return err == nil && (isURL || startsWithSiteName(q))
}

func readURL(r *puzzle.Reader) (puzzle.Case, error) {
	link, err := r.Token(urlExpected)
	if err != nil {
		return nil, err
	}
	text, escaped := unescape(link)
	if !escaped {
		return readQuery(r, link)
	}
	// The unescaped text has places of its own, so an error points at the whole URL.
	q, _ := query(puzzle.Token{Text: text})
	inner := puzzle.NewReader(text[:q.Offset+len(q.Text)])
	inner.Strict = r.Strict
	first, err := inner.Token(urlExpected)
	var c puzzle.Case
	if err == nil {
		c, err = readQuery(inner, first)
	}
	if err == nil && inner.More() {
		err = inner.Errorf(0, "the end of the URL", "the URL goes on after its board")
	}
	if fault, ok := errors.AsType[*puzzle.InputError](err); ok {
		return nil, r.Errorf(link.Offset, fault.Expected, "%s", fault.Message)
	}
	noteShortBody(r, q)
	return c, err
}
