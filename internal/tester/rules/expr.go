package rules

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A number is a whole number, exactly, or else a real one, nearly.
type number struct {
	whole   int64
	real    float64
	isWhole bool
}

func whole(n int64) number { return number{n, float64(n), true} }

func (a number) compare(b number) int {
	if a.isWhole && b.isWhole {
		return cmp.Compare(a.whole, b.whole)
	}
	return cmp.Compare(a.real, b.real)
}

func (a number) String() string {
	if a.isWhole {
		return strconv.FormatInt(a.whole, 10)
	}
	return strconv.FormatFloat(a.real, 'f', -1, 64)
}

// largest is the largest whole number in use. It leaves room to add and subtract.
const largest = 4e18

// rounded returns the number as a whole one, within ±largest.
func (a number) rounded(round func(float64) float64) int64 {
	if a.isWhole {
		return min(max(a.whole, -largest), largest)
	}
	return int64(min(max(round(a.real), -largest), largest))
}

// outwards is rounded for a limit that is learnt: a whole number stays as it is, however large.
func (a number) outwards(round func(float64) float64) int64 {
	if a.isWhole {
		return a.whole
	}
	return a.rounded(round)
}

// calculate applies an operator. Whole numbers divide as in C.
func calculate(a number, operator string, b number) (number, bool) {
	var result number
	switch operator {
	case "+":
		result = number{whole: a.whole + b.whole, real: a.real + b.real}
	case "-":
		result = number{whole: a.whole - b.whole, real: a.real - b.real}
	case "*":
		result = number{whole: a.whole * b.whole, real: a.real * b.real}
	case "^":
		result = number{whole: 1, real: math.Pow(a.real, b.real)}
		for range min(b.whole, 64) {
			result.whole *= a.whole
		}
		b.isWhole = b.isWhole && 0 <= b.whole && b.whole <= 64
	case "/":
		result = number{whole: a.whole / cmp.Or(b.whole, 1), real: a.real / b.real}
	case "%":
		result = number{whole: a.whole % cmp.Or(b.whole, 1), real: math.Mod(a.real, b.real)}
	}
	if a.isWhole && b.isWhole && math.Abs(result.real) < 9e18 {
		return whole(result.whole), true
	}
	return result, !math.IsNaN(result.real)
}

// A term is something that can be measured of a field.
type term struct {
	function string // one of measures, or "" for the field's value
	field    *Field
	mark     string // what "count" counts
}

// measures are the functions that a term can have, and whether each takes in a whole list.
var measures = map[string]bool{"len": false, "decimals": false, "position": false, "size": true, "sum": true, "count": true}

// isSize reports whether a larger value makes a larger input.
func (t term) isSize() bool {
	return t.function == "len" || t.function == "size" || t.function == "" && t.field != nil && t.field.Counts
}

// An expr is an operator with two operands, or else a term, or else a constant.
type expr struct {
	text        string
	operator    string
	left, right *expr
	term
	constant number
}

func (e *expr) terms() []term {
	switch {
	case e.operator != "":
		return append(e.left.terms(), e.right.terms()...)
	case e.field != nil:
		return []term{e.term}
	}
	return nil
}

// eval returns the value of an expression, given those of its terms.
func (e *expr) eval(valueOf func(term) (number, bool)) (number, bool) {
	switch {
	case e.operator != "":
		a, okA := e.left.eval(valueOf)
		b, okB := e.right.eval(valueOf)
		result, ok := calculate(a, e.operator, b)
		return result, ok && okA && okB
	case e.field != nil:
		return valueOf(e.term)
	}
	return e.constant, true
}

// fixed returns the value of an expression that has no terms.
func (e *expr) fixed() (number, bool) {
	return e.eval(func(term) (number, bool) { return number{}, false })
}

// linear returns the expression as scale × a field + offset, if it is one.
func (e *expr) linear() (f *Field, scale, offset int, ok bool) {
	terms := e.terms()
	if len(terms) != 1 || terms[0].function != "" {
		return nil, 0, 0, false
	}
	at := func(n int64) int {
		value, _ := e.eval(func(term) (number, bool) { return whole(n), true })
		return int(value.whole)
	}
	scale, offset = at(1)-at(0), at(0)
	return terms[0].field, scale, offset, 0 < scale && scale < 100 && -100 < offset && offset < 100 && at(1000) == 1000*scale+offset
}

// measure returns the value that a term has for token at.
func (d *Document) measure(t term, at int) (number, bool) {
	i := None
	if at != None {
		i = d.LookUp(t.field, at)
	}
	if i == None {
		return whole(0), measures[t.function] // an empty list
	}
	switch t.function {
	case "len":
		return whole(int64(utf8.RuneCountInString(d.Word(i)))), true
	case "decimals":
		_, places, _ := ParseDecimal(d.Word(i))
		return whole(int64(places)), true
	case "position":
		return whole(int64(d.Places[i].Item + 1)), true
	case "size":
		return whole(int64(len(d.columnUpTo(i)))), true
	case "sum", "count":
		total := whole(0)
		for _, j := range d.columnUpTo(i) {
			part, _ := d.number(j)
			if t.function == "count" {
				part = whole(int64(strings.Count(d.Word(j), t.mark)))
			}
			total, _ = calculate(total, "+", part)
		}
		return total, true
	}
	return d.number(i)
}

func (d *Document) number(i int) (number, bool) {
	if d.Tokens[i].isInt() {
		return whole(d.Tokens[i].Value), true
	}
	value, _, ok := ParseDecimal(d.Word(i))
	return number{real: value}, ok
}
