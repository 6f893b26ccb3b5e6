package account

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/account/roster"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/accountdb"
)

// A directory tells which account a roster's entry is. Identifiers decide where both
// have one of a kind, and the name only where they have none in common.
type directory struct {
	byIdentifier [identifierKinds]map[string]*listed
	byFullName   map[string][]*listed
	taken        map[string]bool // the keys of the accounts' names
}

// listed is an account, or one that the roster will make.
type listed struct {
	accountdb.Person
	line      int // that first named it, or 0
	byName    bool
	enrolment int // its place among the enrolments, or -1
}

const identifierKinds = 4

var identifierNames = [identifierKinds]string{"student number", "Canvas ID", "login", "email address"}

// identifiers returns a person's, the surest first, in a form to compare. A spreadsheet
// that has opened a roster drops the leading zeros of its numbers.
func identifiers(i accountdb.Identity) [identifierKinds]string {
	return [...]string{cmp.Or(strings.TrimLeft(typed.Fold(i.Number), "0"), i.Number), i.CanvasID, typed.Fold(i.Login), typed.Fold(i.Email)}
}

func newDirectory(people []accountdb.Person) *directory {
	d := &directory{byFullName: map[string][]*listed{}, taken: map[string]bool{}}
	for kind := range d.byIdentifier {
		d.byIdentifier[kind] = map[string]*listed{}
	}
	for _, p := range people {
		d.add(&listed{Person: p, enrolment: -1})
	}
	return d
}

func (d *directory) add(l *listed) {
	key := typed.NameKey(cmp.Or(l.FullName, l.Name))
	d.taken[typed.NameKey(l.Name)], d.byFullName[key] = true, append(d.byFullName[key], l)
	d.index(l)
}

func (d *directory) index(l *listed) {
	for kind, id := range identifiers(l.Identity) {
		if id != "" && d.byIdentifier[kind][id] == nil {
			d.byIdentifier[kind][id] = l
		}
	}
}

// enter returns the account of an entry, with what the entry adds to it.
func (d *directory) enter(e roster.Entry) (*listed, error) {
	l, err := d.find(e)
	if err != nil {
		return nil, err
	}
	if l == nil {
		l = &listed{Person: accountdb.Person{Identity: e.Identity}, enrolment: -1}
		if l.Name = d.freeName(e.Identity); l.Name == "" {
			return nil, fmt.Errorf("%q has no letter or digit to name an account by", e.FullName)
		}
		d.add(l)
	}
	l.line = cmp.Or(l.line, e.Line)
	l.Identity = accountdb.Identity{
		FullName: cmp.Or(e.FullName, l.FullName), Number: cmp.Or(l.Number, e.Number), Login: cmp.Or(e.Login, l.Login),
		Email: cmp.Or(e.Email, l.Email), CanvasID: cmp.Or(e.CanvasID, l.CanvasID), Section: cmp.Or(e.Section, l.Section),
	}
	d.index(l)
	return l, nil
}

// compare returns the surest kind of identifier that two people both have, or -1, and
// whether it is the same.
func compare(a, b accountdb.Identity) (kind int, same bool) {
	others := identifiers(b)
	for kind, id := range identifiers(a) {
		if id != "" && others[kind] != "" {
			return kind, id == others[kind]
		}
	}
	return -1, false
}

func (d *directory) find(e roster.Entry) (*listed, error) {
	for kind, id := range identifiers(e.Identity) {
		l := d.byIdentifier[kind][id]
		if l == nil {
			continue
		}
		if _, same := compare(e.Identity, l.Identity); !same {
			continue // such as two children with one parent's email address
		}
		// A new name alone is a change of name. Within one roster, or with another
		// login or address too, it is more likely someone else.
		renamed := e.FullName != "" && l.FullName != "" && typed.NameKey(e.FullName) != typed.NameKey(l.FullName)
		surest, others := e.Identity, l.Identity
		surest.Number, others.Number = "", ""
		if next, same := compare(surest, others); renamed && (l.line != 0 || !same && (next >= 0 || kind == 0)) {
			return nil, fmt.Errorf("%s has the %s of %s: correct it, or make the names the same", e.FullName, identifierNames[kind], l.FullName)
		}
		return l, nil
	}

	namesakes := slices.DeleteFunc(slices.Clone(d.byFullName[typed.NameKey(cmp.Or(e.FullName, e.Login, e.Email, e.Number))]), func(l *listed) bool {
		kind, _ := compare(e.Identity, l.Identity)
		return kind >= 0
	})
	switch {
	case len(namesakes) == 0:
		return nil, nil
	case len(namesakes) > 1 || namesakes[0].line != 0:
		return nil, fmt.Errorf("more than one person is called %s: tell them apart by a student number or an email address", namesakes[0].Name)
	}
	namesakes[0].byName = namesakes[0].Identity == accountdb.Identity{}
	return namesakes[0], nil
}

// freeName names an account after its person. A namesake gets a digit, and not an
// identifier, since classmates see the name.
func (d *directory) freeName(i accountdb.Identity) string {
	for _, wanted := range []string{i.FullName, i.Login, i.Email, i.Number} {
		runes := []rune(strings.TrimLeftFunc(typed.OneLine(strings.Map(func(r rune) rune {
			if isStray(r) {
				return ' '
			}
			return r
		}, wanted)), func(r rune) bool { return !startsName(r) }))
		base := strings.TrimSpace(string(runes[:min(len(runes), typed.MaxPerson-len(" 9999"))]))
		if base == "" {
			continue
		}
		name := base
		for n := 2; d.taken[typed.NameKey(name)]; n++ {
			name = fmt.Sprint(base, " ", n)
		}
		return name
	}
	return ""
}
