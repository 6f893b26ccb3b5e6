package boarddb

import (
	"slices"

	"github.com/contestarchive/contest-archive/internal/text/typed"
)

// The names of the games that the archive plays itself. Tables list them among
// the players' names.
const (
	GreedyName    = "Greedy"
	BestName      = "Best game"
	BestFoundName = "Best game found"
)

// IsReserved reports whether a name would pass for one of the archive's games.
func IsReserved(name string) bool {
	folded := typed.Fold(typed.OneLine(name))
	return slices.ContainsFunc([]string{GreedyName, BestName, BestFoundName}, func(reserved string) bool {
		return typed.Fold(reserved) == folded
	})
}

// PlayerName returns the name to list a saved game under. No one can type the
// name of one of the archive's games, but an account or an imported game may have it.
func (g Game) PlayerName() string {
	if IsReserved(g.Name) {
		return g.Name + " (a player)"
	}
	return g.Name
}
