// Package solvers lists the problems that the archive knows. Package puzzle
// has the contract that each of them meets.
package solvers

import (
	"github.com/contestarchive/contest-archive/solvers/floodit"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/solvers/slitherlink"
)

// All returns the problems, in the order that pages show them.
func All() puzzle.Problems {
	return puzzle.Problems{
		floodit.Problem{},
		slitherlink.Problem{},
	}
}
