// Package roster reads a class list as Canvas, Moodle or a spreadsheet saves it: CSV
// or XLSX, with a row of headings and then a row for each person.
package roster

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/accountdb"
)

// Limits on a roster.
const (
	MaxBytes  = 4 << 20
	maxPeople = 5000
)

// An Entry is one person in a roster.
type Entry struct {
	Line int
	accountdb.Identity
	Groups []string
}

// Read returns the people in a roster, or says which line is at fault.
func Read(data []byte) ([]Entry, error) {
	if len(data) > MaxBytes {
		return nil, errs.Errorf(errs.TooLarge, "a roster may have %d MiB", MaxBytes>>20)
	}
	sheets, err := readSheets(data)
	if err != nil {
		return nil, err
	}
	s, h := bestHeader(sheets)
	if h.known == 0 {
		return nil, errs.Errorf(errs.Invalid, "the roster has no row of headings: put one above the people, such as Name, Email, Student number, Group")
	}
	if s.err != nil {
		return nil, s.err
	}
	var entries []Entry
	for _, r := range s.rows[h.row+1:] {
		e, err := h.entry(r)
		switch {
		case err != nil:
			return nil, errs.Errorf(errs.Invalid, "line %d of the roster: %w", r.line, err)
		case !slices.Equal(r.cells, s.rows[h.row].cells) && isPerson(e):
			entries = append(entries, e)
		}
	}
	if len(entries) == 0 || len(entries) > maxPeople {
		return nil, errs.Errorf(errs.Invalid, "the roster has %d people below its headings, and may have from 1 to %d", len(entries), maxPeople)
	}
	return entries, nil
}

var (
	// Sum and Count also begin names, so they must stand alone.
	summary = regexp.MustCompile(`(?i)^((points possible|(grand )?total|(overall )?average)\b|(sum|count)\PL*$)`)
	// Canvas gives the student of its Student View a login of random hexadecimal digits.
	testLogin = regexp.MustCompile(`^([0-9a-f]{32,})?$`)
	rounded   = regexp.MustCompile(`^\d([.,]\d+)?[Ee]\+\d+$`)
)

// isPerson tells people from the other rows that gradebooks and spreadsheets have.
func isPerson(e Entry) bool {
	switch {
	case e.FullName == "Test Student" && e.CanvasID != "":
		return e.Number != "" || !testLogin.MatchString(e.Login)
	case summary.MatchString(cmp.Or(e.FullName, e.Number, e.Login, e.Email)):
		return e.CanvasID != "" || strings.Contains(e.Email, "@")
	}
	return strings.ContainsFunc(e.FullName+e.Number+e.Login+e.Email, func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Digit) })
}

func (h header) entry(r row) (Entry, error) {
	var (
		e      = Entry{Line: r.line}
		values = map[field]string{}
	)
	for i, cell := range r.cells {
		text := typed.OneLine(cell)
		if text == "" || text == "-" {
			continue
		}
		if i >= len(h.fields) && h.strict {
			return e, errs.Errorf(errs.Invalid, "it has more cells than there are headings: put quotes around a text that has a separator in it")
		} else if i >= len(h.fields) || h.fields[i] == "" {
			continue
		}
		f := h.fields[i]
		if _, err := typed.CheckLength(string(f), text, typed.MaxName); err != nil && f != groups {
			return e, err
		}
		if f != name && rounded.MatchString(text) {
			return e, errs.Errorf(errs.Invalid, "a spreadsheet has rounded the %s to %s: format that column as text, and fill it in again", f, text)
		}
		switch f {
		case groups:
			for group := range strings.SplitSeq(text, ",") {
				e.Groups = append(e.Groups, strings.TrimSpace(group))
			}
		case group, section:
			e.Groups = append(e.Groups, text)
		}
		values[f] = cmp.Or(values[f], text)
	}
	e.Groups = slices.DeleteFunc(e.Groups, func(g string) bool { return g == "" || g == "No groups" })
	e.Identity = accountdb.Identity{
		FullName: fullName(values), Number: asText(values[number]), Login: asText(values[login]),
		Email: values[email], CanvasID: values[canvasID], Section: values[section],
	}
	return e, nil
}

// fullName puts the given name first, also where a roster sorts by "Silva, Ana".
func fullName(values map[field]string) string {
	parts := strings.TrimSpace(values[firstName] + " " + values[lastName])
	if values[name] == "" || values[firstName] != "" && values[lastName] != "" {
		return parts
	}
	last, first, sorted := strings.Cut(values[name], ",")
	first, suffix, _ := strings.Cut(first, ",")
	if !sorted || slices.Contains([]string{"Jr", "Sr", "II", "III", "IV"}, strings.Trim(first, " .")) {
		return typed.OneLine(strings.ReplaceAll(values[name], ",", " ") + " " + values[lastName])
	}
	return typed.OneLine(first + " " + last + " " + suffix)
}

// asText removes what people put around a number to keep its leading zeros in Excel.
func asText(text string) string {
	if inner, ok := strings.CutPrefix(text, `="`); ok {
		return strings.TrimSuffix(inner, `"`)
	}
	return strings.TrimPrefix(text, "'")
}
