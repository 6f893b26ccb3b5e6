package search

// unfold turns a list of detours into a whole game, by adding each colour's
// last move as soon as it can be played. If the detours run out early, it goes
// on with the colour that takes the most regions.
func (g *graph) unfold(detours []uint8) []byte {
	var (
		moves   = make([]byte, 0, len(detours)+len(g.palette))
		reached = make([]bool, g.regions)
		// The regions of colour c that were reached, in order. The first
		// flooded[c] of them are in the flood, and the others wait.
		queue   = make([][]uint32, len(g.palette))
		flooded = make([]int, len(g.palette))
		room    = make([]uint32, g.regions)
	)
	for c, p := range g.palette {
		queue[c], room = room[:0], room[len(p.members):]
	}
	reach := func(r uint32) {
		if !reached[r] {
			reached[r] = true
			queue[g.colour[r]] = append(queue[g.colour[r]], r)
		}
	}
	waiting := func(c int) int { return len(queue[c]) - flooded[c] }
	choose := func() int {
		most := 0
		for c, p := range g.palette {
			if waiting(c) > 0 && len(queue[c]) == len(p.members) {
				return c
			}
			if waiting(c) > waiting(most) {
				most = c
			}
		}
		if len(detours) > 0 {
			most, detours = int(detours[0]), detours[1:]
		}
		return most
	}

	for r := range g.touched {
		reach(uint32(r))
	}
	for left := g.regions; left > 0; {
		c := choose()
		if waiting(c) == 0 {
			continue // a detour that takes nothing is better left out
		}
		moves = append(moves, g.palette[c].name)
		for _, r := range queue[c][flooded[c]:] {
			for _, n := range g.neighbours(int(r)) {
				reach(n)
			}
		}
		left -= waiting(c)
		flooded[c] = len(queue[c])
	}
	return moves
}
