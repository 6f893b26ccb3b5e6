package answer

import (
	"sort"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// ReplayPlayable plays a list of moves up to the first that cannot be played.
func ReplayPlayable(player puzzle.Player, moves []byte) puzzle.Replay {
	replay, err := player.Replay(moves)
	if err != nil {
		playable := sort.Search(len(moves), func(i int) bool {
			_, err := player.Replay(moves[:i+1])
			return err != nil
		})
		replay, _ = player.Replay(moves[:playable]) // the search has just played them
	}
	return replay
}
