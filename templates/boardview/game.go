package boardview

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/picture"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/boarddb"
	"github.com/contestarchive/contest-archive/templates/ui"
)

// A Game is what the page of a [puzzle.Player] shows.
type Game struct {
	Line             // the game that the list and the table speak of
	Beside *Line     // the one that it is compared with, if any
	Step   int       // at most [Game.Last]
	Slips  []int     // the moves that are proved to lose ground
	Check  MoveCheck // the form that checks a list of moves

	// LastGains is what each colour would gain after the last move, if that leaves
	// the game unfinished.
	LastGains []int

	Saved     []boarddb.Game   // the shortest first, with the one on show
	MoreSaved bool             // the board has saved games that are not listed
	Best      *puzzle.BestGame // what the board's search found, if it has ended
}

// A Line is one way to play a board.
type Line struct {
	Title string
	Moves []byte
	puzzle.Replay
}

// A MoveCheck is a list of moves as it was typed, and how it fared.
type MoveCheck struct {
	Typed  string
	Report *answer.MoveReport
	Error  string // why it could not be read
}

// Last returns the last step of the longer game.
func (g *Game) Last() int {
	if g.Beside == nil {
		return len(g.Moves)
	}
	return max(len(g.Moves), len(g.Beside.Moves))
}

// ownStep is the step of the page's own game, which may end before the other.
func (g *Game) ownStep() int { return min(g.Step, len(g.Moves)) }

func (l *Line) scene(p puzzle.Picture, step int) picture.Scene {
	return picture.Scene{Picture: p, Flood: picture.FloodAt(p, l.Replay, step)}
}

func (l *Line) flooded(step int) int {
	if step == 0 {
		return l.Start
	}
	return l.Steps[step-1].Flooded
}

// status puts the step into words, as describe in moves.js does.
func (g *Game) status() string {
	step := g.ownStep()
	held := fmt.Sprintf("%s of %s flooded.", ui.Number(g.flooded(step)), ui.Counted(len(g.Joined), "tile"))
	if step == 0 {
		return "Start: " + held
	}
	if slices.Contains(g.Slips, step) {
		held += " It loses ground: the finish is no nearer."
	}
	move := g.Steps[step-1]
	return fmt.Sprintf("Move %s of %s: colour %s gains %s; %s",
		ui.Number(step), ui.Number(len(g.Moves)), colourName(move.Colour), ui.Counted(move.Gained, "tile"), held)
}

// slipsNext reports whether the move that the table shows loses ground.
func (g *Game) slipsNext() bool { return slices.Contains(g.Slips, g.ownStep()+1) }

// better returns the colour that the best game plays in place of that move. It is
// 0 if the games already differ, as the best game is then in another position.
func (g *Game) better() int {
	step := g.ownStep()
	if !g.slipsNext() || step >= len(g.Beside.Moves) {
		return 0
	}
	if best := g.Beside.Moves; slices.Equal(best[:step], g.Moves[:step]) && best[step] != g.Moves[step] {
		return int(best[step])
	}
	return 0
}

// warning puts that move into words, as showSlip in moves.js does.
func (g *Game) warning() string {
	if !g.slipsNext() {
		return ""
	}
	step := g.ownStep()
	words := fmt.Sprintf("Next, move %s loses ground: after colour %s the finish is no nearer.", ui.Number(step+1), colourName(int(g.Moves[step])))
	if better := g.better(); better > 0 {
		words += fmt.Sprintf(" The %s plays colour %s.", strings.ToLower(g.Beside.Title), colourName(better))
	}
	return words
}

// A colourChoice is one colour at the step on show.
type colourChoice struct {
	colour, gain, count int
	chosen              bool
	note                string
}

// choice returns what each colour would gain next, and the most that any would.
func (g *Game) choice() (options []colourChoice, most int) {
	step := g.ownStep()
	gains := make([]int, g.Colours)
	if copy(gains, g.LastGains); step < len(g.Steps) {
		gains = g.Steps[step].Gains
	}
	most = slices.Max(gains)
	best := "most"
	if slices.Contains(gains[slices.Index(gains, most)+1:], most) {
		best = "tie"
	}
	for i, gain := range gains {
		o := colourChoice{colour: i + 1, gain: gain, chosen: step < len(g.Moves) && int(g.Moves[step]) == i+1}
		var notes []string
		if most > 0 && gain == most {
			notes = append(notes, best)
		}
		if o.chosen {
			notes = append(notes, "chosen")
		}
		o.note = strings.Join(notes, ", ")
		options = append(options, o)
	}
	for _, colour := range g.Moves[:step] {
		options[colour-1].count++
	}
	return options, most
}

// curve is the path of the game on a graph that has a unit for each move and cell.
func (l *Line) curve() string {
	if l == nil {
		return ""
	}
	path := []byte("M")
	for step := range len(l.Steps) + 1 {
		path = fmt.Appendf(path, "%d %d ", step, len(l.Joined)-l.flooded(step))
	}
	return string(path[:len(path)-1])
}

func (g *Game) slipDots() string {
	var path []byte
	for _, step := range g.Slips {
		path = fmt.Appendf(path, "M%d %dh0", step, len(g.Joined)-g.flooded(step))
	}
	return string(path)
}

func colourName(colour int) string { return string(puzzle.ColourName(byte(colour))) }

func (g *Game) besideTitle() string {
	if g.Beside == nil {
		return ""
	}
	return g.Beside.Title
}

func (g *Game) slipsTitle() string {
	if len(g.Slips) == 0 {
		return ""
	}
	return "Loses ground"
}

func spaced(numbers []int) string { return strings.Trim(fmt.Sprint(numbers), "[]") }
