package edit

import (
	"regexp"
	"slices"
	"strings"
)

var (
	arithmetic  = []string{"+", "-", "*", "/", "//", "%", "**"}
	comparisons = []string{"<", "<=", ">", ">=", "==", "!="}
	assignments = []string{"=", "+=", "-=", "*=", "/=", "//=", "%=", "|=", "&=", "^="}
	connectives = []string{"and", "or", "&&", "||"}
	// beforeExpression are the tokens that an expression may follow.
	beforeExpression = slices.Concat(comparisons, assignments, connectives,
		[]string{"(", "[", ",", ":", "?", "<<", ">>", "return", "in", "if", "elif", "while", "else"})
)

// operandEnd returns the last token of the operand that starts at i, such as -a[i].b(), or -1.
func (s *Source) operandEnd(i int) int {
	for s.at(i).is("-", "~", "!", "++", "--") || s.at(i).is("(") && s.at(i+1).class == typeName && s.at(s.at(i).partner-1).class == typeName {
		i = s.at(i).partner + 1
	}
	if t := s.at(i); t.class != word && t.class != number && t.class != quoted && !t.is("(", "[") {
		return -1
	}
	for i = s.at(i).partner; ; {
		switch next := s.at(i + 1); {
		case next.is("(", "[", "++", "--"):
			i = next.partner
		case next.is(".", "->", "::") && s.at(i+2).class == word:
			i += 2
		default:
			return i
		}
	}
}

// An operand is the tokens from first to last.
type operand struct{ first, last int }

// operands returns those of the arithmetic expression that starts at i, if one does.
func (s *Source) operands(i int) (all []operand) {
	const most = 30
	if !s.at(i - 1).is(beforeExpression...) {
		return nil
	}
	for len(all) < most {
		last := s.operandEnd(i)
		if last < 0 {
			break
		}
		all = append(all, operand{i, last})
		if next := s.at(last + 1); next.class == word || next.is(assignments...) {
			break // it is a declaration, or the target of an assignment
		} else if !next.is(arithmetic...) {
			return all
		}
		i = last + 2
	}
	return nil
}

// until returns the first token from i on, in one direction, that is one of some texts
// or a bracket round i. It passes over all that is within other brackets.
func (s *Source) until(i, step int, texts ...string) int {
	for ; s.at(i).class != ignored && !s.at(i).is(texts...) && (s.at(i).partner-i)*step >= 0; i += step {
		i = s.at(i).partner
	}
	return i
}

// callOf returns the name of the function that a token is directly an argument of, or "".
func (s *Source) callOf(i int) string {
	if open := s.at(i).parent; s.at(open).is("(") {
		return s.at(open - 1).text
	}
	return ""
}

var printing = regexp.MustCompile(`\b(print\w*|puts|cout|write)\b`)

// prints reports whether a token is on a line that prints.
func (s *Source) prints(i int) bool { return printing.MatchString(s.lineOf(i)) }

// markTypeArguments keeps the angle brackets of vector<int> from being taken for comparisons.
func (s *Source) markTypeArguments() {
	const longest = 40
	for i, t := range s.tokens {
		if t.class != symbol || t.text != "<" {
			continue
		}
		depth := 1
		for j := i + 1; j < i+longest && depth > 0; j++ {
			switch inner := s.at(j); {
			case inner.is("<"):
				depth++
			case inner.is(">", ">>", ">>>"):
				depth -= len(inner.text)
			case inner.class == ignored, inner.class == symbol && !inner.is(",", "::", ".", "*", "?") && !inner.is("[", "]"):
				j = i + longest
			}
			for k := max(i-1, 0); depth == 0 && k <= j; k++ {
				s.tokens[k].class = typeName
			}
		}
	}
}

// spaced returns an operator with spaces round it, unless the token's line does without them.
func (s *Source) spaced(i int, operator string) string {
	line := s.lineOf(i)
	if strings.Contains(line, " "+operator+" ") || !tightOperator.MatchString(line) {
		return " " + operator + " "
	}
	return operator
}

var tightOperator = regexp.MustCompile(`[\w\])][-+*/%=<,]=?[\w(]`)
