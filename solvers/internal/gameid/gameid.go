// Package gameid reads the frame that the game IDs of Simon Tatham's puzzles
// share: WxH, the game's own parameters, a colon and a description.
package gameid

import (
	"bytes"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// An ID is a game ID, cut into its parts.
type ID struct {
	Offset        int
	Width, Height int          // within [puzzle.MaxSide]
	Parameters    puzzle.Token // what follows the size
	Description   puzzle.Token
}

// Detect reports whether the next token is a game ID or a game's seed.
func Detect(r *puzzle.Reader) bool {
	t, err := r.Token("")
	if err != nil {
		return false
	}
	width, rest := cutDigits(withoutPage(t))
	tail := bytes.TrimLeft(rest.Text[:min(len(rest.Text), 32)], "abcdefghijklmnopqrstuvwxyz0123456789")
	return len(width.Text) > 0 && (bytes.HasPrefix(tail, []byte(":")) || isSeed(tail))
}

// Read reads the next token as a game ID.
func Read(r *puzzle.Reader) (ID, error) {
	const expected, unit = "a game ID", "cells a side"
	t, err := r.Token(expected)
	if err != nil {
		return ID{}, err
	}
	t = withoutPage(t)
	end := bytes.IndexAny(t.Text, ":#%")
	switch {
	case end >= 0 && isSeed(t.Text[end:]):
		return ID{}, r.Errorf(t.Offset+end, expected,
			`this is a game's seed, not its ID: the game shows the ID, which has a colon, under Game > Specific ("by game ID" on its web page)`)
	case end < 0 || t.Text[end] != ':':
		return ID{}, r.Errorf(t.Offset, expected, "a game ID expected: a size, a colon and the cells")
	}

	id := ID{Offset: t.Offset, Description: t.Slice(end+1, len(t.Text))}
	across, rest := cutDigits(t.Slice(0, end))
	down := across
	if bytes.HasPrefix(rest.Text, []byte("x")) {
		down, rest = cutDigits(rest.Slice(1, len(rest.Text)))
	}
	id.Parameters = rest
	if id.Width, err = r.ParseNumber(across, "the board's width", 1, puzzle.MaxSide, unit); err != nil {
		return ID{}, err
	}
	id.Height, err = r.ParseNumber(down, "the board's height", 1, puzzle.MaxSide, unit)
	return id, err
}

// withoutPage takes the ID out of a link to the game's web page.
func withoutPage(t puzzle.Token) puzzle.Token {
	if _, id, ok := t.Cut(".html#"); ok {
		return id
	}
	return t
}

// isSeed reports whether text starts with the # of a seed, plain or as a link
// has it.
func isSeed(text []byte) bool {
	return len(text) > 1 && text[0] == '#' && '0' <= text[1] && text[1] <= '9' || bytes.HasPrefix(text, []byte("%23"))
}

func cutDigits(t puzzle.Token) (digits, rest puzzle.Token) {
	n := len(t.Text) - len(bytes.TrimLeft(t.Text, "0123456789"))
	return t.Slice(0, n), t.Slice(n, len(t.Text))
}
