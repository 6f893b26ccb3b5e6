package picture

import (
	"image"
	"image/color"
	"io"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// These bound the work and the memory of a GIF, whatever the game.
const (
	gifSide   = 400 // pixels
	gifFrames = 100
)

// The palette has white, black, and then for each colour some shades from its
// fill to its ink, which smooth the characters.
const (
	whiteIndex = 0
	blackIndex = 1
	shades     = 4
)

func fillIndex(colour int) uint8 { return uint8(2 + (colour-1)*shades) }

// GIF writes a game on a board of colours as an animation. A long game has
// several moves to a frame.
func GIF(w io.Writer, p puzzle.Picture, game puzzle.Replay) error {
	f, err := newFrameDrawer(p, game.Colours)
	if err != nil {
		return err
	}
	frames := min(len(game.Steps)+1, gifFrames)
	out := animation{w: w, config: image.Config{ColorModel: f.palette, Width: p.Width * f.side, Height: p.Height * f.side}}
	for i := range frames {
		delay := min(60, 1500/frames) // in hundredths of a second
		switch i {
		case frames - 1:
			delay = 200
		case 0:
			delay = 100
		}
		step := i * len(game.Steps) / max(1, frames-1)
		if err := out.add(f.frame(FloodAt(p, game, step)), delay); err != nil {
			return err
		}
	}
	return out.finish()
}

// A frameDrawer draws the frames of one board.
type frameDrawer struct {
	puzzle.Picture
	side    int // of a tile, in pixels
	palette color.Palette
	tiles   [][]uint8 // the pixels of each colour's tile
	pixels  []uint8   // of the latest frame
}

func newFrameDrawer(p puzzle.Picture, colours int) (*frameDrawer, error) {
	f := &frameDrawer{Picture: p, side: min(48, gifSide/max(p.Width, p.Height)), palette: color.Palette{white, black}}
	bold, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(bold, &opentype.FaceOptions{Size: float64(f.side) / 2, DPI: 72})
	if err != nil {
		return nil, err
	}
	for colour := 1; colour <= colours; colour++ {
		fill, ink := tile(colour)
		for shade := range shades {
			mix := func(a, b uint8) uint8 { return uint8(int(a) + (int(b)-int(a))*shade/(shades-1)) }
			f.palette = append(f.palette, color.RGBA{mix(fill.R, ink.R), mix(fill.G, ink.G), mix(fill.B, ink.B), 0xFF})
		}
		f.tiles = append(f.tiles, f.tile(colour, face))
	}
	return f, face.Close()
}

func (f *frameDrawer) tile(colour int, face font.Face) []uint8 {
	const readable = 14
	mask := image.NewAlpha(image.Rect(0, 0, f.side, f.side))
	if f.side >= readable {
		name := string(puzzle.ColourName(byte(colour)))
		pen := font.Drawer{Dst: mask, Src: image.Opaque, Face: face}
		pen.Dot = fixed.Point26_6{X: (fixed.I(f.side) - pen.MeasureString(name)) / 2, Y: fixed.I(f.side * 7 / 10)}
		pen.DrawString(name)
	}
	for i, cover := range mask.Pix {
		mask.Pix[i] = fillIndex(colour) + cover/(256/shades)
	}
	return mask.Pix
}

// frame draws no further than the flood reaches, since the rest shows through
// from the first frame. Each frame is drawn over the one before.
func (f *frameDrawer) frame(flood *Flood) *image.Paletted {
	var reach image.Rectangle
	for cell := range f.Colours {
		if flood.step == 0 || flood.holds(cell) {
			reach = reach.Union(f.square(cell))
		}
	}
	size := reach.Dx() * reach.Dy()
	f.pixels = slices.Grow(f.pixels[:0], size)[:size]
	frame := &image.Paletted{Pix: f.pixels, Stride: reach.Dx(), Rect: reach, Palette: f.palette}
	for cell, colour := range f.Colours {
		square := f.square(cell)
		if !square.In(reach) {
			continue
		}
		if flood.holds(cell) {
			colour = byte(flood.colour)
		}
		for y := range f.side {
			copy(frame.Pix[frame.PixOffset(square.Min.X, square.Min.Y+y):], f.tiles[colour-1][y*f.side:][:f.side])
		}
	}
	f.outline(frame, flood, f.side/8, whiteIndex)
	f.outline(frame, flood, (f.side+12)/16, blackIndex)
	return frame
}

func (f *frameDrawer) square(cell int) image.Rectangle {
	return image.Rect(0, 0, f.side, f.side).Add(image.Pt(cell%f.Width, cell/f.Width).Mul(f.side))
}

// outline paints a band along the inside of the flood's edge.
func (f *frameDrawer) outline(frame *image.Paletted, flood *Flood, width int, index uint8) {
	board := image.Rect(0, 0, f.Width, f.Height)
	for cell := range f.Colours {
		if width == 0 || !flood.holds(cell) {
			continue
		}
		square := f.square(cell)
		for n := range 9 {
			toward := image.Pt(n%3-1, n/3-1)
			if next := image.Pt(cell%f.Width, cell/f.Width).Add(toward); next.In(board) && flood.holds(next.Y*f.Width+next.X) {
				continue
			}
			band := square.Intersect(square.Add(toward.Mul(f.side - width)))
			for y := band.Min.Y; y < band.Max.Y; y++ {
				for x := band.Min.X; x < band.Max.X; x++ {
					frame.SetColorIndex(x, y, index)
				}
			}
		}
	}
}
