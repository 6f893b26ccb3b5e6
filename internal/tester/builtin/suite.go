package builtin

import (
	"context"
	"fmt"
	"hash/fnv"
	"iter"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/tester"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// recipes returns the generated tests of the suite, small boards first: a failure that
// starts small shrinks best. A problem without a generator has none.
func recipes(p puzzle.Problem) []recipe {
	usual, all := puzzle.Families(p), allFamilies(p)
	if len(usual) == 0 {
		return nil
	}
	list := []recipe{
		{name: "smallest", families: usual, sizes: []sides{{1, 1}}, cases: 1},
		{name: "tiny", families: all, sizes: []sides{{1, 3}}},
		{name: "small-1", families: all, sizes: []sides{{3, 4}}},
		{name: "small-2", families: all, sizes: []sides{{4, 5}}},
		{name: "small-3", families: all, sizes: []sides{{4, 7}}},
		{name: "medium", families: all, sizes: []sides{{6, 12}}},
		{name: "any-size", families: all, sizes: []sides{anySize}},
		// What a case leaves in an array shows when a smaller one follows.
		{name: "falling-sizes", families: all, sizes: []sides{{9, 9}, {6, 6}, {4, 4}, {3, 3}, {2, 2}}},
		{name: "large-then-small", families: all, sizes: []sides{largest, {1, 4}, {5, 19}, {1, 8}}},
		{name: "largest", families: all, sizes: []sides{largest}},
	}
	for _, family := range extremes(p) {
		list = append(list, recipe{name: family.Name, families: []puzzle.Family{family}, sizes: []sides{largest}})
	}
	return list
}

// suite returns the fixed tests of a problem. Another variant has other boards.
func suite(p puzzle.Problem, variant uint64) []tester.Test {
	d := p.Describe()
	tests := []tester.Test{tester.Test{Name: "sample"}.With(tester.Data{Input: []byte(d.SampleInput), Answer: []byte(d.SampleOutput)})}
	var makers []func() tester.Data
	// Making a test takes about as long as a quick program takes to answer it, so
	// the later ones are made while the first ones run.
	makeAll := sync.OnceFunc(func() {
		go func() {
			for _, data := range makers {
				data()
			}
		}()
	})
	for _, r := range recipes(p) {
		// Seeding by name keeps a test as it is when others are added.
		name := fnv.New64a()
		name.Write([]byte(r.name))
		data := sync.OnceValue(func() tester.Data { return dataOf(r.make(p, rand.New(rand.NewPCG(name.Sum64(), variant)))) })
		makers = append(makers, data)
		tests = append(tests, secretTest(r.name, func() tester.Data {
			makeAll()
			return data()
		}))
	}
	return tests
}

func secretTest(name string, data func() tester.Data) tester.Test {
	return tester.Test{Name: name, Secret: true,
		Input: tester.InMemory(func() []byte { return data().Input }), Answer: tester.InMemory(func() []byte { return data().Answer })}
}

// WithPrivateTests returns the problem with a few more tests, which only someone who
// knows the seed can make.
func (p Problem) WithPrivateTests(seed [32]byte) Problem {
	if len(puzzle.Families(p.puzzle)) == 0 {
		return p
	}
	p.tests = slices.Clone(p.tests)
	for i, size := range []sides{{3, 6}, anySize, largest} {
		seed[0]++
		r, seed := recipe{families: allFamilies(p.puzzle), sizes: []sides{size}}, seed
		p.tests = append(p.tests, secretTest(fmt.Sprint("private-", i+1), sync.OnceValue(func() tester.Data {
			return dataOf(r.make(p.puzzle, rand.New(rand.NewChaCha8(seed))))
		})))
	}
	return p
}

// Prepare gives a public problem other boards than those of the secret tests.
func (p Problem) Prepare(_ context.Context, scope tester.Scope) (tester.Problem, error) {
	if scope.Public {
		p.tests = suite(p.puzzle, 1)
		for i := range p.tests {
			p.tests[i].Secret = false
		}
	}
	return p, nil
}

// Generate yields the input that catches the known mistakes, and then goes round the
// suite's recipes with new boards each time. A problem without a generator has neither.
func (p Problem) Generate(seed uint64) iter.Seq[tester.Draft] {
	return func(yield func(tester.Draft) bool) {
		recipes, random := recipes(p.puzzle), rand.New(rand.NewPCG(seed, 0))
		if killer := answer.Killer(p.puzzle); len(killer) > 0 && !yield(tester.DraftOf(testOf(killer))) {
			return
		}
		for i := 0; len(recipes) > 0; i++ {
			if !yield(tester.DraftOf(testOf(recipes[i%len(recipes)].make(p.puzzle, random)))) {
				return
			}
		}
	}
}
