// Student is a model-written solution of both problems, as a student would write
// it, that shares nothing with the solvers or their variants. Its arguments are
// the problem and the name of the one bug that it is to have.
package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
)

func main() {
	program := studentFloodIt
	if os.Args[1] == "slitherlink" {
		program = studentSlitherlink
	}
	program(bufio.NewReader(os.Stdin), os.Stdout, os.Args[2])
}

type point struct{ y, x int }

func scan(in io.Reader, values ...any) {
	if _, err := fmt.Fscan(in, values...); err != nil {
		panic(err)
	}
}

func studentFloodIt(in *bufio.Reader, out io.Writer, bug string) {
	steps := []point{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}
	if bug == "through-corners" {
		steps = append(steps, point{1, 1}, point{1, -1}, point{-1, 1}, point{-1, -1})
	}
	var cases, n int
	var counts [7]int
	scan(in, &cases)
	for range cases {
		scan(in, &n)
		board := map[point]int{}
		for y := range n {
			var row string
			scan(in, &row)
			for x := range n {
				board[point{y, x}] = int(row[x] - '0')
			}
		}
		fill := func(from point, seen map[point]bool) []point {
			seen[from] = true
			found := []point{from}
			for i := 0; i < len(found); i++ {
				for _, d := range steps {
					if p := (point{found[i].y + d.y, found[i].x + d.x}); board[p] == board[from] && !seen[p] {
						seen[p], found = true, append(found, p)
					}
				}
			}
			return found
		}

		if bug != "counts-carried" {
			counts = [7]int{}
		}
		moves := 0
		for ; ; moves++ {
			seen := map[point]bool{}
			flood := fill(point{}, seen)
			if len(flood) == n*n && (bug != "move-when-finished" || moves > 0) {
				break
			}
			var gain [7]int
			for _, tile := range flood {
				for _, d := range steps {
					p := point{tile.y + d.y, tile.x + d.x}
					switch colour := board[p]; {
					case colour == 0 || seen[p]:
					case bug == "rim-only":
						seen[p] = true
						gain[colour]++
					case bug == "regions-not-tiles":
						fill(p, seen)
						gain[colour]++
					case bug == "counted-twice":
						gain[colour] += len(fill(p, map[point]bool{}))
					default:
						gain[colour] += len(fill(p, seen))
					}
				}
			}
			best := 1
			for colour := 2; colour <= 6; colour++ {
				tie := bug == "highest-tie" || bug == "rarest-tie" && counts[colour] < counts[best]
				if gain[colour] > gain[best] || gain[colour] == gain[best] && tie {
					best = colour
				}
			}
			counts[best]++
			for _, tile := range flood {
				board[tile] = best
			}
		}
		if bug == "six-uncounted" {
			counts[6] = 0
		}
		if bug == "small-array" && n > 6 {
			moves++
		}
		fmt.Fprintln(out, moves)
		fmt.Fprintln(out, counts[1], counts[2], counts[3], counts[4], counts[5], counts[6])
	}
}

func studentSlitherlink(in *bufio.Reader, out io.Writer, bug string) {
	var cases, h, w int
	scan(in, &cases)
	for range cases {
		scan(in, &h, &w)
		rows := make([]string, 2*h+1)
		for y := range rows {
			scan(in, &rows[y])
		}
		if strings.HasPrefix(bug, "sides-swapped") {
			h, w = w, h
		}
		at := func(y, x int) byte {
			if y < 0 || x < 0 || y > 2*h || x > 2*w || bug != "sides-swapped/crash" && (y >= len(rows) || x >= len(rows[0])) {
				return '?'
			}
			return rows[y][x]
		}
		lines := func(p point) (steps []point) {
			for _, d := range []point{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
				if c := at(p.y+d.y, p.x+d.x); c == '-' || c == '|' {
					steps = append(steps, d)
				}
			}
			return steps
		}
		seen := map[point]bool{}
		var walk func(p point)
		walk = func(p point) {
			if !seen[p] {
				seen[p] = true
				for _, d := range lines(p) {
					walk(point{p.y + 2*d.y, p.x + 2*d.x})
				}
			}
		}

		ok, loops := true, 0
		for y := 0; y <= 2*h; y++ {
			for x := y % 2; x <= 2*w; x += 2 {
				c, n := at(y, x), len(lines(point{y, x}))
				if c == '?' && bug == "blank-as-zero" {
					c = '0'
				}
				switch {
				case y%2 == 0 && n > 0:
					ok = ok && (n == 2 || n == 4 && bug == "touching" || n == 1 && bug == "dead-ends")
					if !seen[point{y, x}] {
						loops++
						walk(point{y, x})
					}
				case y%2 == 0, c == '?', bug == "clues-unchecked", c == '0' && bug == "zeros-unchecked":
				case bug == "last-row-unchecked" && y == 2*h-1 && h > 1:
				default:
					ok = ok && n == int(c-'0')
				}
			}
		}
		if bug == "short-walk" && len(seen) > 12 {
			ok = false
		}
		if ok && (loops == 1 || loops > 1 && bug == "separate-loops" || loops == 0 && bug == "empty-board" || bug == "separate-loops/degrees-only") {
			fmt.Fprintln(out, "VALID")
		} else {
			fmt.Fprintln(out, "INVALID")
		}
	}
}
