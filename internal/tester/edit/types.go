package edit

import (
	"regexp"
	"slices"
)

func (s *Source) wideType() string {
	if s.language == java {
		return "long"
	}
	return "long long"
}

// wider returns what takes a token's place in a program with wider numbers, or "".
func (s *Source) wider(i int) string {
	switch t := s.at(i); {
	case t.is("int") && !s.at(i-1).is("long", "short") && !s.at(i+1).is("main") && s.callOf(i) != "main":
		return s.wideType()
	case t.is("float"):
		return "double"
	case s.language == java && t.class != quoted:
		return map[string]string{"Integer": "Long", "nextInt": "nextLong", "parseInt": "parseLong"}[t.text]
	}
	return ""
}

// widen adds the edits against overflow: of each product, of each declaration, and of all at once.
func (m *maker) widen() {
	if m.language == python {
		return
	}
	one := map[language]string{java: "1L", c: "1LL"}[m.language]
	var all []splice
	for i, t := range m.tokens {
		operands := m.operands(i)
		for j, o := range operands {
			startsProduct := m.at(o.last+1).is("*") && (j == 0 || m.at(o.first-1).is("+", "-"))
			if (startsProduct || j == 0 && m.at(o.last+1).is("+") && m.at(o.last+2).class == word) && m.at(o.first).class != quoted && !m.at(t.parent).is("[") {
				m.replace(widerProduct, o.first, o.last, "("+m.wideType()+") "+m.span(o.first, o.last))
			}
		}
		if t.is("1") && m.at(i+1).is("<<") {
			m.replace(widerProduct, i, i, one)
		}
		if t.class == typeName && m.wider(i) != "" {
			splices := m.widenDeclaration(i)
			if m.callOf(i) != "for" {
				all = append(all, splices...)
			}
			m.add(widerVariable, splices...)
		}
	}
	m.add(allWider, all...)
}

// widenDeclaration widens a type, the rest of its statement, and the formats that read or print its variables.
func (s *Source) widenDeclaration(first int) (splices []splice) {
	last := s.until(first, 1, ";", "{")
	if call := s.callOf(first); call != "" && call != "for" {
		last = s.until(first, 1, ",") // one parameter
	}
	for i := first; i < last; i++ {
		if wider := s.wider(i); wider != "" {
			splices = append(splices, splice{s.at(i).start, s.at(i).end, wider})
		}
	}
	for _, v := range s.variables {
		if s.language != c || v.first < first || v.first > last {
			continue
		}
		for _, use := range v.uses {
			splices = append(splices, s.widenFormat(use)...)
		}
	}
	return splices
}

var conversion = regexp.MustCompile(`%%|%[\d.]*[a-zA-Z]`)

// widenFormat changes the conversion of printf or scanf whose argument has a token.
func (s *Source) widenFormat(use int) []splice {
	open, call := s.at(use).parent, s.callOf(use)
	if call != "printf" && call != "scanf" {
		return nil
	}
	format, place := s.at(open+1), -1
	for i := s.until(open+1, 1, ","); i < use; i = s.until(i+1, 1, ",") {
		place++
	}
	matches := slices.DeleteFunc(conversion.FindAllStringIndex(format.text, -1), func(match []int) bool { return format.text[match[1]-1] == '%' })
	if place < 0 || place >= len(matches) {
		return nil
	}
	end := format.start + matches[place][1]
	switch letter := s.text[end-1]; {
	case letter == 'd':
		return []splice{{end - 1, end, "lld"}}
	case letter == 'f' && call == "scanf":
		return []splice{{end - 1, end, "lf"}}
	}
	return nil
}
