package answer

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A MoveReport compares a list of moves with the contest's greedy game.
type MoveReport struct {
	Right    bool `json:"right"`    // it is that game
	Finished bool `json:"finished"` // it floods the board
	// Message is a sentence, such as "The list floods the board, but move 4
	// breaks the tie rule: …".
	Message string `json:"message"`
	// Move is the first that departs from the greedy game, from 1, or 0. There
	// the list plays Played and greedy plays Greedy; either is 0 for no move.
	Move   int `json:"move"`
	Played int `json:"played"`
	Greedy int `json:"greedy"`
	// Playable is how many of the moves can be replayed.
	Playable int `json:"playable"`
}

// ParseMoves reads one list of moves. Beyond [puzzle.ParseMoves], it takes a list
// as programs print it, in brackets or quotes, and as input methods type it, in
// full-width characters.
func ParseMoves(text string) ([]byte, error) {
	return puzzle.ParseMoves(strings.Trim(norm.NFKC.String(text), " \t\r\n[](){}\"'"))
}

// CheckMoves checks a list of moves, as [ParseMoves] reads them. It
// refuses a case that is no [puzzle.Player], and a list longer than any game.
func CheckMoves(c puzzle.Case, moves []byte) (MoveReport, error) {
	player, ok := c.(puzzle.Player)
	switch {
	case !ok:
		return MoveReport{}, errors.New("this problem has no moves to check")
	case len(moves) > puzzle.MaxMoves:
		return MoveReport{}, fmt.Errorf("%d moves are past the limit of %d", len(moves), puzzle.MaxMoves)
	}
	replay := ReplayPlayable(player, moves)
	playable := len(replay.Steps)

	greedy, at := c.Judge().Trace, 0
	for at < len(moves) && at < len(greedy) && moves[at] == greedy[at] {
		at++
	}
	r := MoveReport{Finished: replay.Finished, Move: at + 1, Playable: playable}
	if at < len(moves) {
		r.Played = int(moves[at])
	}
	if at < len(greedy) {
		r.Greedy = int(greedy[at])
	}
	switch {
	case r.Played == 0 && r.Greedy == 0:
		r.Right, r.Move = true, 0
		r.Message = fmt.Sprintf("The list is the greedy game: it floods the board in %s.", puzzle.Count(at, "move"))
	case r.Finished:
		r.Message = fmt.Sprintf("The list floods the board, but move %d %s.", r.Move, r.departure(replay))
	default:
		r.Message = fmt.Sprintf("The list does not flood the board, and move %d %s.", r.Move, r.departure(replay))
	}
	return r, nil
}

// departure says what is wrong with the move.
func (r MoveReport) departure(replay puzzle.Replay) string {
	switch {
	case r.Greedy == 0:
		return "comes after the board is one colour"
	case r.Played == 0:
		return fmt.Sprintf("is missing: greedy goes on with colour %c", puzzle.ColourName(byte(r.Greedy)))
	case r.Move > r.Playable:
		return "plays a colour that the game does not have"
	}
	gains := replay.Steps[r.Move-1].Gains
	played, greedy := puzzle.ColourName(byte(r.Played)), puzzle.ColourName(byte(r.Greedy))
	gain, best := gains[r.Played-1], gains[r.Greedy-1]
	if gain == best {
		return fmt.Sprintf("breaks the tie rule: colours %c and %c both gain %s, and the lower wins", greedy, played, puzzle.Count(gain, "tile"))
	}
	return fmt.Sprintf("is not greedy: colour %c gains %s, and colour %c gains %d", played, puzzle.Count(gain, "tile"), greedy, best)
}
