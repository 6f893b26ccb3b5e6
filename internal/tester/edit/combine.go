package edit

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Selector is the environment variable that tells a [Combined] program which edit to run.
const Selector = "ARCHIVE_EDIT"

// A body is the bytes between the braces of a function.
type body struct{ start, end int }

// uncopyable matches a function whose body cannot stand twice in one function.
var uncopyable = regexp.MustCompile(`\b(goto|constexpr|record)\b|\b(this|super)\s*\(`)

func (s *Source) findBodies() {
	for i := 0; i < len(s.tokens); i++ {
		if !s.at(i).is("{") || s.at(i).partner == i {
			continue
		}
		before := i - 1
		for s.at(before).is("const", "noexcept", "throws", ",", ".") || s.language == java && s.at(before).class == word {
			before--
		}
		if !s.at(before).is(")") {
			continue
		}
		open := s.at(i)
		b := body{open.end, s.at(open.partner).start}
		if !uncopyable.MatchString(s.text[s.lineStarts[s.lineAt(s.at(before).start)-1]:b.end]) {
			s.bodies = append(s.bodies, b)
		}
		i = open.partner
	}
}

func (s *Source) bodyAt(offset int) (int, bool) {
	i := slices.IndexFunc(s.bodies, func(b body) bool { return b.start <= offset && offset <= b.end })
	return i, i >= 0
}

// A Combined is one program that holds many edits, so that they share the cost of a build.
// Each function has a copy of its whole body for each edit in it, and chooses one as it starts.
// It is only for ruling edits out: one that passes must be built by itself.
type Combined struct {
	Text string
	// Holds lists the edits that it has, by their places. Selector is set to one of these.
	Holds []int
	lines []int // for each line of the text, the edit whose copy it is in, or -1
}

// Combine returns a program with the edits that lie within one function each, as many as fit,
// but for those at some places.
func (s *Source) Combine(edits []Edit, except map[int]bool) (combined Combined) {
	const mostBytes = 80 << 10 // Java allows a method only 64 KiB of code
	type variant struct {
		place int
		text  string
	}
	variants, size := make([][]variant, len(s.bodies)), make([]int, len(s.bodies))
	for place, e := range edits {
		if except[place] || len(s.bodies) == 0 {
			continue
		}
		text := s.Apply(e)
		for i, b := range s.bodies {
			rest, samePrefix := strings.CutPrefix(text, s.text[:b.start])
			if inner, sameSuffix := strings.CutSuffix(rest, s.text[b.end:]); samePrefix && sameSuffix && size[i] < mostBytes {
				variants[i], size[i] = append(variants[i], variant{place, inner}), size[i]+len(inner)
				combined.Holds = append(combined.Holds, place)
				break
			}
		}
	}

	var text strings.Builder
	write := func(place int, piece string) {
		text.WriteString(piece)
		combined.lines = append(combined.lines, slices.Repeat([]int{place}, strings.Count(piece, "\n"))...)
	}
	done, selected := 0, "ArchiveEdit.SELECTED"
	if s.language == c {
		// This header must stay first, or it is not precompiled.
		if match := allHeaders.FindStringIndex(s.text); match != nil && len(s.bodies) > 0 && match[1] < s.bodies[0].start {
			done = match[1]
		}
		write(-1, s.text[:done]+cSelector)
		selected = "archive_edit()"
	}
	for i, b := range s.bodies {
		write(-1, s.text[done:b.start]+"\n")
		for _, v := range variants[i] {
			write(v.place, fmt.Sprintf("if (%s == %d) {%s\n} else\n", selected, v.place, v.text))
		}
		write(-1, "{"+s.text[b.start:b.end]+"\n}")
		done = b.end
	}
	if write(-1, s.text[done:]); s.language == java {
		write(-1, javaSelector)
	}
	combined.Text = text.String()
	return combined
}

const (
	cSelector = `#include <stdlib.h>
#pragma GCC optimize("O0")
static int archive_edit(void) { static int n = -1; return n >= 0 ? n : (n = atoi(getenv("` + Selector + `"))); }
`
	javaSelector = `
final class ArchiveEdit { static final int SELECTED = java.lang.Integer.parseInt(java.lang.System.getenv("` + Selector + `")); }
`
)

var (
	allHeaders = regexp.MustCompile(`#[ \t]*include[ \t]*[<"]bits/stdc\+\+\.h.*\n`)
	errorLine  = regexp.MustCompile(`(?m)^[^:\n]+\.\w+:(\d+):(?:\d+:)? +(?:error|required from here)`)
)

// Blame returns the places of the edits in whose copies a compiler reports errors.
func (c Combined) Blame(compilerOutput string) (places []int) {
	for _, match := range errorLine.FindAllStringSubmatch(compilerOutput, -1) {
		if line, err := strconv.Atoi(match[1]); err == nil && line >= 1 && line <= len(c.lines) && c.lines[line-1] >= 0 {
			places = append(places, c.lines[line-1])
		}
	}
	return places
}
