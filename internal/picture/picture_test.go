package picture

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/contestarchive/contest-archive/internal/testing/property"
	"github.com/contestarchive/contest-archive/solvers/floodit"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func randomGame(t testing.TB, width, height, colours int) (puzzle.Picture, puzzle.Replay) {
	random, tiles := rand.New(rand.NewPCG(1, 2)), make([]byte, width*height)
	for i := range tiles {
		tiles[i] = byte(1 + random.IntN(colours))
	}
	board, err := floodit.NewBoard(width, height, tiles)
	if err != nil {
		t.Fatal(err)
	}
	game, err := board.Replay(board.Greedy())
	if err != nil {
		t.Fatal(err)
	}
	return board.Draw(), game
}

// elements checks that an SVG is well formed, and counts its elements.
func elements(t *testing.T, svg []byte) (n int) {
	t.Helper()
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return n
		} else if err != nil {
			t.Fatal(err)
		}
		if _, ok := token.(xml.StartElement); ok {
			n++
		}
	}
}

func TestEveryColourIsItsOwnAndReadable(t *testing.T) {
	seen := map[string]bool{}
	for colour := 1; colour <= puzzle.MaxColours; colour++ {
		fill, ink := tile(colour)
		if ratio := contrast(fill, ink); ratio < 4.5 || seen[hex(fill)] {
			t.Errorf("colour %d: %s has contrast %.1f, seen before: %t", colour, hex(fill), ratio, seen[hex(fill)])
		}
		seen[hex(fill)] = true
	}
}

func TestAreaCoversTheChosenCells(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		c := &canvas{width: rapid.IntRange(1, 6).Draw(t, "width"), height: rapid.IntRange(1, 6).Draw(t, "height")}
		chosen := rapid.SliceOfN(rapid.Bool(), c.width*c.height, c.width*c.height).Draw(t, "chosen")
		covered := make([]bool, len(chosen))
		for run := range strings.SplitSeq(string(c.area(func(cell int) bool { return chosen[cell] })), "z") {
			var x, y, length int
			_, _ = fmt.Sscanf(run, "M%d %dh%d", &x, &y, &length) // the text after the last run is empty
			for i := range length / unit {
				covered[y/unit*c.width+x/unit+i] = true
			}
		}
		if !slices.Equal(covered, chosen) {
			t.Fatalf("covered %v", covered)
		}
	})
}

func TestOutlineGoesRoundTheFlood(t *testing.T) {
	c := &canvas{width: 2, height: 2}
	got := string(c.outline(func(cell int) bool { return cell != 3 }))
	if want := "M0 0h40M20 20h20M0 40h20M0 0v40M20 20v20M40 0v20"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheLargestBoardStaysLight(t *testing.T) {
	p, game := randomGame(t, puzzle.MaxSide, puzzle.MaxSide, puzzle.MaxColours)
	if n := elements(t, Scene{Picture: p, Flood: FloodAt(p, game, 100)}.SVG()); n > 50 {
		t.Errorf("the board has %d elements", n)
	}
	if thumbnail := Thumbnail(p); elements(t, thumbnail) == 0 || len(thumbnail) > 16<<10 {
		t.Errorf("the thumbnail has %d bytes", len(thumbnail))
	}
}

func TestTextStaysText(t *testing.T) {
	p := puzzle.Picture{Width: 2, Height: 1, Labels: []byte("<&")}
	svg := Scene{Picture: p, Title: `"><script>`}.File()
	if elements(t, svg); !bytes.Contains(svg, []byte(">&lt;&amp;<")) || bytes.Contains(svg, []byte("<script")) {
		t.Errorf("got %s", svg)
	}
}

func TestSeparateLinesDifferFromTheLargest(t *testing.T) {
	p := puzzle.Picture{Width: 20, Height: 1}
	for column := range 10 {
		p.Lines = append(p.Lines, []puzzle.Place{{Part: puzzle.Vertical, Row: 1, Column: column + 1}})
	}
	svg := string(Scene{Picture: p}.SVG())
	if !strings.Contains(svg, lineColours[0]+`" d="M0 0v20"`) || strings.Count(svg, `class="line-`) != len(lineColours) {
		t.Errorf("got %s", svg)
	}
}

func TestOnlyAPageNumbersTheDots(t *testing.T) {
	scene := Scene{Picture: puzzle.Picture{Width: 2, Height: 1}}
	svg := string(scene.SVG())
	if strings.Count(svg, "<text") != 3+2 || !strings.Contains(svg, `x="40" y="-6">3<`) || !strings.Contains(svg, `x="-6" y="21.4">2<`) {
		t.Errorf("the page has %s", svg)
	}
	if file := scene.File(); bytes.Contains(file, []byte("<text")) {
		t.Errorf("the file has %s", file)
	}
}

func TestGIFShowsTheGame(t *testing.T) {
	for _, size := range [][3]int{{1, 1, 1}, {6, 6, 6}, {9, 2, 3}, {puzzle.MaxSide, puzzle.MaxSide, puzzle.MaxColours}} {
		p, game := randomGame(t, size[0], size[1], size[2])
		var file bytes.Buffer
		if err := GIF(&file, p, game); err != nil {
			t.Fatal(err)
		}
		animation, err := gif.DecodeAll(&file)
		if err != nil {
			t.Fatal(err)
		}
		frames := len(animation.Image)
		if want := min(len(game.Steps)+1, gifFrames); frames != want || animation.Config.Width > gifSide {
			t.Fatalf("%v: %d frames of width %d, want %d frames", size, frames, animation.Config.Width, want)
		}
		screen, side := image.NewRGBA(animation.Image[0].Rect), animation.Config.Width/p.Width
		for i, frame := range animation.Image {
			draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Src)
			step := i * len(game.Steps) / max(1, frames-1)
			for cell := 0; cell < len(p.Colours); cell += 1 + len(p.Colours)/200 {
				colour := int(p.Colours[cell])
				if step > 0 && game.Joined[cell] <= step {
					colour = game.Steps[step-1].Colour
				}
				want, _ := tile(colour)
				if got := screen.RGBAAt(cell%p.Width*side+side/4, cell/p.Width*side+side/4); got != want {
					t.Fatalf("%v: cell %d after %d moves is %v, want %v", size, cell, step, got, want)
				}
			}
		}
	}
}

func TestPlaces(t *testing.T) {
	const text = "c1.2 d3.4 h128.5 v6.129"
	if places, err := ParsePlaces(text); err != nil || FormatPlaces(places) != text {
		t.Errorf("got %v, %v", places, err)
	}
	for _, bad := range []string{"h", "h1", "h1.", "x1.1", "é", "h1.1.1", strings.Repeat("h1.1 ", 70_000)} {
		if _, err := ParsePlaces(bad); err == nil {
			t.Errorf("%.20q was accepted", bad)
		}
	}
}

func BenchmarkLargestGIF(b *testing.B) {
	p, game := randomGame(b, puzzle.MaxSide, puzzle.MaxSide, puzzle.MaxColours)
	b.ReportAllocs()
	for b.Loop() {
		if err := GIF(io.Discard, p, game); err != nil {
			b.Fatal(err)
		}
	}
}
