package intake

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Detect returns the problem that the document is for. It goes by the content if
// that can be read, and otherwise by the file's name, then by the look of the
// content, so that a broken file gets its own problem's message.
func (doc *Document) Detect(name string) (puzzle.Problem, bool) {
	named := func(p puzzle.Problem) bool {
		return strings.Contains(letters(name), letters(p.Describe().Slug))
	}
	if p, ok := only(doc.known, doc.isClean); ok {
		return p, true
	}
	if doc.prepare() != nil {
		return only(doc.known, named)
	}
	passesHeader := func(p puzzle.Problem) bool {
		err := doc.read(p, Options{}).err
		return err != nil && err.Line > 2
	}
	fits := func(p puzzle.Problem) bool { return doc.read(p, Options{}).fits() }
	for _, test := range []func(puzzle.Problem) bool{
		func(p puzzle.Problem) bool { return fits(p) && !doc.read(p, Options{}).late },
		// Digits alone can fit a fallback format of every problem.
		func(p puzzle.Problem) bool { return fits(p) && !doc.isAllDigits() },
		named,
		func(p puzzle.Problem) bool { return fits(p) && doc.resembles(p.Describe(), 0) },
		func(p puzzle.Problem) bool { return fits(p) && !doc.isUnlikelyClues(p) },
		doc.isLetterBoard,
		func(p puzzle.Problem) bool {
			return doc.read(p, Options{}).late && !doc.isAllDigits() && doc.readsFurthest(p)
		},
		func(p puzzle.Problem) bool { return doc.isOutput(p.Describe()) },
		func(p puzzle.Problem) bool { return doc.resembles(p.Describe(), 8) },
		func(p puzzle.Problem) bool { return detects(p, doc.tidy.text, 0) },
		passesHeader,
		func(p puzzle.Problem) bool { return doc.resembles(p.Describe(), 4) && passesHeader(p) },
	} {
		if p, ok := only(doc.known, test); ok {
			return p, true
		}
	}
	return nil, false
}

// isUnlikelyClues reports whether p reads the document as clues in every cell, none
// of them 0. Such digits are far likelier to be tiles.
func (doc *Document) isUnlikelyClues(p puzzle.Problem) bool {
	f := doc.read(p, Options{}).format
	return f != nil && f.CluesOnly && doc.isAllDigits() && !bytes.Contains(doc.tidy.text, []byte("0"))
}

// readsFurthest reports whether every other problem fails earlier in the text than p.
func (doc *Document) readsFurthest(p puzzle.Problem) bool {
	own := doc.read(p, Options{}).err
	return own != nil && !slices.ContainsFunc(doc.known, func(other puzzle.Problem) bool {
		err := doc.read(other, Options{}).err
		return other.Describe().Slug != p.Describe().Slug && (err == nil || !before(err, own))
	})
}

// only returns the problem that fits, if just one does.
func only(known puzzle.Problems, fits func(puzzle.Problem) bool) (puzzle.Problem, bool) {
	fitting := slices.DeleteFunc(slices.Clone(known), func(p puzzle.Problem) bool { return !fits(p) })
	if len(fitting) != 1 {
		return nil, false
	}
	return fitting[0], true
}

// letters makes "Flood-It" and "flood_it" the same name.
func letters(name string) string {
	return strings.Map(func(c rune) rune {
		if !unicode.IsLetter(c) {
			return -1
		}
		return unicode.ToLower(c)
	}, name)
}

// resembles reports whether the document has the mix of characters that the
// sample input has, and enough of them to tell: every header is all digits.
func (doc *Document) resembles(d puzzle.Description, enough float64) bool {
	const alike = 0.6 // the cosine between the two mixes
	a, b := characterMix(head(doc.tidy.text)), characterMix(head([]byte(d.SampleInput)))
	var total, ab, aa, bb float64
	for i := range a {
		total, ab, aa, bb = total+a[i], ab+a[i]*b[i], aa+a[i]*a[i], bb+b[i]*b[i]
	}
	return total >= enough && ab/math.Sqrt(aa*bb) >= alike
}

// characterMix counts the visible characters, with all digits as one kind and
// all letters as another.
func characterMix(text []byte) (mix [128]float64) {
	for _, c := range text {
		switch {
		case isDigit(c):
			mix['0']++
		case c > '~' || unicode.IsLetter(rune(c)):
			mix['a']++
		case c > ' ':
			mix[c]++
		}
	}
	return mix
}
