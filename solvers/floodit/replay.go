package floodit

import (
	"fmt"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Replay plays the moves, and tells for each what every colour would have
// gained. A move may gain nothing, but none may follow the end of the game.
func (b *Board) Replay(moves []byte) (puzzle.Replay, error) {
	g := newGame(b)
	replay := puzzle.Replay{Colours: b.colours, Joined: g.joined, Start: g.flooded, Steps: []puzzle.Step{}}
	for _, colour := range moves {
		if err := g.check(colour); err != nil {
			return puzzle.Replay{}, err
		}
		gains := append([]int(nil), g.gains...)
		g.play(colour)
		replay.Steps = append(replay.Steps, puzzle.Step{Colour: int(colour), Gained: gains[colour-1], Flooded: g.flooded, Gains: gains})
	}
	replay.Finished = g.finished()
	return replay, nil
}

// playAll returns the game after the moves, which are refused as by Replay.
func (b *Board) playAll(moves []byte) (*game, error) {
	g := newGame(b)
	for _, colour := range moves {
		if err := g.check(colour); err != nil {
			return nil, err
		}
		g.play(colour)
	}
	return g, nil
}

// checkColour returns an error if the board lacks the colour of the move that
// follows so many others.
func (b *Board) checkColour(played, colour int) error {
	if colour < 1 || colour > b.colours {
		return fmt.Errorf("move %d plays colour %d, but the colours are 1 to %d", played+1, colour, b.colours)
	}
	return nil
}

// A game keeps, for each colour, the tiles that playing it would take. A region
// is put on its colour's list when the flood first touches it, so a whole game
// looks at each tile a fixed number of times.
type game struct {
	*Board
	waiting [][]int // tiles, by colour from 0
	gains   []int   // the lengths of those lists
	seen    []bool  // tiles that are flooded or waiting
	joined  []int
	flooded int
	moves   int
}

func newGame(b *Board) *game {
	g := &game{
		Board: b, waiting: make([][]int, b.colours), gains: make([]int, b.colours),
		seen: make([]bool, len(b.tiles)), joined: make([]int, len(b.tiles)), moves: -1,
	}
	for i := range g.joined {
		g.joined[i] = -1
	}
	g.touch(b.start)
	g.play(b.tiles[b.start])
	return g
}

func (g *game) finished() bool { return g.flooded == len(g.tiles) }

// check returns an error if the colour cannot be the next move.
func (g *game) check(colour byte) error {
	err := g.checkColour(g.moves, int(colour))
	if err == nil && g.finished() {
		return fmt.Errorf("move %d comes after the board is one colour", g.moves+1)
	}
	return err
}

func (g *game) play(colour byte) {
	taken := g.waiting[colour-1]
	g.waiting[colour-1], g.gains[colour-1] = nil, 0
	g.moves++
	g.flooded += len(taken)
	for _, tile := range taken {
		g.joined[tile] = g.moves
		g.neighbours(tile, g.touch)
	}
}

// touch puts the region of a tile on its colour's list, unless it was seen.
func (g *game) touch(tile int) {
	if g.seen[tile] {
		return
	}
	colour := g.tiles[tile]
	g.seen[tile] = true
	g.waiting[colour-1] = append(g.waiting[colour-1], tile)
	g.gains[colour-1]++
	g.neighbours(tile, func(next int) {
		if g.tiles[next] == colour {
			g.touch(next)
		}
	})
}

// neighbours visits the tiles that share a side with one.
func (b *Board) neighbours(tile int, visit func(int)) {
	column := tile % b.width
	if column > 0 {
		visit(tile - 1)
	}
	if column < b.width-1 {
		visit(tile + 1)
	}
	if tile >= b.width {
		visit(tile - b.width)
	}
	if tile+b.width < len(b.tiles) {
		visit(tile + b.width)
	}
}
