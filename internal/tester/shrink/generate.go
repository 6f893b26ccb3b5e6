package shrink

import (
	"math/rand/v2"
	"slices"
)

// maxGenerated is the largest size that shrinking asks Generate for.
const maxGenerated = 10

// Generate returns a random input with at most about size items in each list,
// or nil if the shape has no examples.
//
// It cuts an example down and changes its values, so that the input keeps even
// some rules that the shape does not describe. Most inputs fit the shape. Some
// are smaller than any example, or break one of its rules, on purpose: tests
// that never have n = 1 or two equal values miss the bugs that show there. So
// the caller must check each input, with a validator or with [Shape.Fits].
func (s *Shape) Generate(random *rand.Rand, size int) []byte {
	seeds := s.seeds()
	if len(seeds) == 0 {
		return nil
	}
	g := generator{random: random, doc: seeds[random.IntN(len(seeds))], inRange: random.IntN(3) > 0}
	g.cutDown(func() int { return 1 + max(random.IntN(size), random.IntN(size)) })
	for range random.IntN(3 * len(g.doc.shape.fields)) {
		g.try(g.doc.edit(g.mutate), !g.inRange && random.IntN(8) == 0)
	}
	return []byte(g.doc.source)
}

// seedExamples picks the examples that Generate starts from, given all by size.
func seedExamples(docs []*document) []*document {
	const enough, smallBytes = 3, 64 << 10
	n := 0
	for n < len(docs) && (n < enough || len(docs[n].source) <= smallBytes) {
		n++
	}
	return slices.Clone(docs[:n])
}

// cutSeeds cuts the examples down once, so that generating is quick.
func cutSeeds(docs []*document) []*document {
	const size = 60
	seeds := make([]*document, len(docs))
	for i, d := range docs {
		g := generator{random: rand.New(rand.NewPCG(0, uint64(i))), doc: d}
		g.cutDown(func() int { return size })
		seeds[i] = g.doc
	}
	return seeds
}

// A generator changes a document at random, step by step.
type generator struct {
	random  *rand.Rand
	doc     *document
	inRange bool // stay within the ranges of the examples
}

// try keeps the result of an edit if it has the layout and, unless they may be
// broken, keeps the rules.
func (g *generator) try(e Edit, breakRules bool) {
	d := g.doc.shape.parse(split(string(e())))
	if d != nil && (!g.inRange || d.inRange()) && (breakRules || d.keepsRules()) {
		g.doc = d
	}
}

// cutDown removes random items until no dimension has more than it is allowed.
func (g *generator) cutDown(allowed func() int) {
	const maxTries, maxFailures = 100, 12
	limit, failures := allowed(), 0
	all := g.doc.dimensions()
	for range maxTries {
		large := slices.DeleteFunc(slices.Clone(all.all), func(dim *dimension) bool { return dim.size <= max(limit, g.fewest(dim)) })
		if len(large) == 0 || failures == maxFailures {
			return
		}
		// After a failure, try another dimension and a gentler cut.
		dim := large[failures%len(large)]
		keep := max(min(allowed(), limit), g.fewest(dim))
		if failures >= 2*len(large) {
			keep += g.random.IntN(dim.size - keep)
		}
		gone := slices.Repeat([]bool{true}, dim.size)
		kept := g.random.Perm(dim.size)[:keep]
		if g.random.IntN(2) == 0 { // neighbours, which are more likely to refer to each other
			kept = dim.order()[g.random.IntN(2)*g.random.IntN(dim.size-keep):][:keep]
		}
		for _, item := range kept {
			gone[item] = false
		}
		policies := dim.policies()
		p := policies[g.random.IntN(len(policies))]
		before := g.doc
		g.try(before.edit(func(d *draft) { d.remove(all, dim, gone, p) }), !g.inRange && failures > len(large))
		if len(g.doc.source) < len(before.source) {
			all, failures = g.doc.dimensions(), 0
		} else {
			g.doc = before
			failures++
		}
	}
}

// fewest returns the number of items that a dimension must keep.
func (g *generator) fewest(dim *dimension) int {
	if g.inRange && dim.count != none {
		return int(g.doc.places[dim.count].field.values.low)
	}
	return 1
}
