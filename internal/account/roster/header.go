package roster

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/contestarchive/contest-archive/internal/text/typed"
)

// A field is what a column holds, in the words of a message.
type field string

const (
	name      field = "name"
	firstName field = "first name"
	lastName  field = "last name"
	number    field = "student number"
	login     field = "login"
	email     field = "email address"
	canvasID  field = "Canvas ID"
	section   field = "section"
	group     field = "group"
	groups    field = "groups" // with commas between them
)

// headings lists what each field is called, in letters alone.
var headings = map[field][]string{
	name:      {"name", "fullname", "student", "studentname", "person", "displayname", "participant", "firstnamelastname", "firstnamesurname"},
	firstName: {"firstname", "givenname", "givennames", "forename", "first"},
	lastName:  {"lastname", "surname", "familyname", "last"},
	number: {
		"studentnumber", "studentno", "studentnr", "studentid", "studentidnumber", "idnumber", "id", "number",
		"sisuserid", "sisid", "studentsisid", "userid", "matriculationnumber", "rollnumber",
	},
	login:    {"login", "loginid", "sisloginid", "username", "netid"},
	email:    {"email", "emailaddress", "mail", "studentemail"},
	canvasID: {"canvasid", "canvasuserid"},
	section:  {"section", "sections", "sectionname"},
	group:    {"group", "groupname", "class", "tutorial", "lab"},
	groups:   {"groups"},
}

// numbered matches the headings that may have a number, such as Moodle's "group1".
var numbered = regexp.MustCompile(`(?i)^\s*(group|e-?mail( address)?|(first|last|given|family) ?name|surname) ?\d\s*$`)

// headerRows is how far down a sheet its headings may be, below a title.
const headerRows = 20

// A header says what each column of a sheet holds.
type header struct {
	row    int
	fields []field // empty for a column that is not read
	known  int
	strict bool // a cell past the last heading means that a text was split
}

// bestHeader returns the row that has the most known headings, with its sheet.
func bestHeader(sheets []sheet) (best sheet, h header) {
	for _, s := range sheets {
		for i, r := range s.rows[:min(len(s.rows), headerRows)] {
			next := headerOf(r.cells)
			if next.known > h.known || next.known == h.known && i == h.row && s.split && len(next.fields) > len(h.fields) {
				best, h = s, next
				h.row, h.strict = i, s.split
			}
		}
	}
	return best, h
}

func headerOf(cells []string) header {
	keys := make([]string, len(cells))
	for i, cell := range cells {
		keys[i] = strings.Map(lettersOnly, typed.Fold(cell))
	}
	// Where Canvas gives the school's number, a plain "ID" is Canvas's own. Its gradebook
	// leaves that number out for some teachers, and is then known by its shape.
	has := func(key string) bool { return slices.Contains(keys, key) }
	fromCanvas := has("sisuserid") || has("studentsisid") || has("sisloginid") ||
		len(cells) >= 3 && slices.Equal(cells[:3], []string{"Student", "ID", "Section"})

	h := header{fields: make([]field, len(cells))}
	for i, key := range keys {
		for f, names := range headings {
			if slices.Contains(names, key) {
				h.fields[i] = f
			}
		}
		switch {
		case fromCanvas && (key == "id" || key == "studentid"):
			h.fields[i] = canvasID
		case (key == "id" || key == "number" || key == "userid") && slices.ContainsFunc(keys, namesStudentNumber):
			h.fields[i] = "" // it only counts the rows
		case strings.ContainsFunc(cells[i], unicode.IsDigit) && !numbered.MatchString(cells[i]):
			h.fields[i] = "" // "Lab 1" and "Section 2.1 (5512)" head columns of grades
		}
		if h.fields[i] != "" {
			h.known++
		}
	}
	if !slices.ContainsFunc(h.fields, func(f field) bool { return f != "" && f != group && f != groups && f != section }) {
		return header{}
	}
	return h
}

func namesStudentNumber(key string) bool {
	return key != "id" && key != "number" && key != "userid" && slices.Contains(headings[number], key)
}

func lettersOnly(r rune) rune {
	if unicode.IsLetter(r) {
		return r
	}
	return -1
}
