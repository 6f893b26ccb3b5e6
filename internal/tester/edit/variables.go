package edit

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// A variable is a name, and the tokens between which it can be used.
type variable struct {
	name        string
	first, last int
	// shape is the same for variables that may stand in for each other: "" for a number.
	shape string
	uses  []int
}

var numericTypes = []string{"int", "long", "short", "double", "float", "unsigned", "ll", "LL", "int64_t", "size_t", "auto", "var"}

func (s *Source) findVariables() {
	named := map[string][]int{} // places in s.variables
	for i, t := range s.tokens {
		if t.class != word || s.at(i-1).is(".", "->", "::") {
			continue
		}
		place := -1
		for _, p := range named[t.text] {
			if i <= s.variables[p].last {
				place = p
			}
		}
		if v, ok := s.declaration(i, place >= 0); ok {
			place = len(s.variables)
			named[t.text], s.variables = append(named[t.text], place), append(s.variables, v)
		}
		if place >= 0 {
			v := &s.variables[place]
			if v.uses = append(v.uses, i); s.at(i+1).is("[", ".") && !strings.HasSuffix(v.shape, "[]") {
				v.shape += "[]"
			}
		}
	}
}

// declaration returns the variable that a word brings in, if it does.
func (s *Source) declaration(i int, known bool) (v variable, ok bool) {
	t, before, after := s.at(i), s.at(i-1), s.at(i+1)
	v = variable{name: t.text, first: i, last: len(s.tokens)}
	if s.language == python {
		start := s.until(i-1, -1, "\n", ";", ":", "for", "in", "=", "lambda")
		assigned := t.parent < 0 && s.at(s.until(i, 1, "\n", ";", ":", "=")).is("=") && after.is(",", "=")
		return v, !known && (assigned || s.at(start).is("for", "lambda") || s.at(t.parent-2).is("def"))
	}

	open := s.at(t.parent)
	if open.is("{") {
		v.last = open.partner
	} else if open.is("(") { // a parameter, or a loop's counter
		v.last = s.at(s.until(open.partner+1, 1, ";", "{")).partner
	}
	if before.is("&", "*") && s.at(i-2).class == typeName {
		before = s.at(i - 2)
	}
	switch {
	case !after.is("=", ";", ",", ")", "[", ":", "(", "{") || after.is("(") && !s.at(after.partner+1).is(";", ","):
		return v, false
	case before.class == typeName || before.class == word || before.is("auto", "var") || before.is("]") && s.at(i-2).is("["):
		if !before.is(numericTypes...) {
			v.shape = before.text
		}
		return v, true
	case before.is(",") && !known && !open.is("(") && len(s.variables) > 0: // int a, b;
		v.shape = strings.TrimSuffix(s.variables[len(s.variables)-1].shape, "[]")
		return v, true
	}
	return v, s.language == c && !known && before.is("(") && after.is(",") // a macro's counter: rep(i, n)
}

// neighbours returns the other variables of a shape that a token can use, those that
// are used closest to it first.
func (s *Source) neighbours(i int, shape string) []string {
	const most = 12
	distances := map[string]int{}
	for _, v := range s.variables {
		// In Python a counter may be used before it is named: [x for x in a].
		if v.shape != shape || v.name == s.at(i).text || v.name == "_" || i > v.last || v.first > i && (s.language != python || v.first > i+30) {
			continue
		}
		next, _ := slices.BinarySearch(v.uses, i)
		distance := len(s.tokens)
		for _, use := range v.uses[max(next-1, 0):min(next+1, len(v.uses))] {
			distance = min(distance, max(i-use, use-i))
		}
		distances[v.name] = distance
	}
	names := slices.SortedFunc(maps.Keys(distances), func(a, b string) int { return cmp.Or(distances[a]-distances[b], cmp.Compare(a, b)) })
	return names[:min(len(names), most)]
}

// variableAt returns the variable that a token uses, and does not declare.
func (s *Source) variableAt(i int) (variable, bool) {
	for _, v := range s.variables {
		if v.name != s.at(i).text || v.first == i {
			continue
		}
		if _, found := slices.BinarySearch(v.uses, i); found {
			return v, true
		}
	}
	return variable{}, false
}

func (m *maker) swapVariable(i int) {
	const near = 4
	v, ok := m.variableAt(i)
	if !ok {
		return
	}
	for rank, name := range m.neighbours(i, v.shape) {
		k := farVariable
		if rank < near {
			k = nearVariable
		}
		m.replace(k, i, i, name)
	}
	if m.language != python || m.at(i+1).is(assignments...) {
		return
	}
	// Python does not declare a variable, so its shape is only a guess.
	others := m.neighbours(i, map[string]string{"": "[]"}[v.shape])
	for _, name := range others[:min(len(others), near)] {
		if m.replace(unlikeVariable, i, i, name); v.shape == "" {
			m.replace(lookUp, i, i, name+"["+v.name+"]")
		}
	}
}
