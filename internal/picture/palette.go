package picture

import (
	"fmt"
	"image/color"
	"math"
)

var (
	white = color.RGBA{0xFF, 0xFF, 0xFF, 0xFF}
	black = color.RGBA{0x11, 0x11, 0x11, 0xFF}
)

// contestTiles stay apart under the common kinds of colour blindness.
var contestTiles = [...]color.RGBA{
	{0x8F, 0x24, 0x16, 0xFF}, {0xD9, 0x77, 0x1F, 0xFF}, {0xFB, 0xF0, 0x80, 0xFF},
	{0x27, 0x78, 0x6F, 0xFF}, {0x7C, 0xC4, 0xF5, 0xFF}, {0x43, 0x26, 0x8A, 0xFF},
}

// Tile returns the fill of a tile of a colour, from 1, and the ink of the
// character on it, both as #rrggbb.
func Tile(colour int) (fill, ink string) {
	f, i := tile(colour)
	return hex(f), hex(i)
}

// tile gives the colours past the contest's hues a golden angle apart, light and
// dark by turns. So many cannot all be told apart: their characters do that.
func tile(colour int) (fill, ink color.RGBA) {
	if colour <= len(contestTiles) {
		fill = contestTiles[colour-1]
	} else {
		fill = fromHue(float64(colour)*137.508+80, [...]float64{0.25, 0.78, 0.64}[colour%3])
	}
	if contrast(fill, white) > contrast(fill, black) {
		return fill, white
	}
	return fill, black
}

// fromHue is the usual conversion from HSL, at a fixed saturation.
func fromHue(degrees, lightness float64) color.RGBA {
	channel := func(n float64) uint8 {
		k := math.Mod(n+degrees/30, 12)
		return uint8(255 * (lightness - 0.65*min(lightness, 1-lightness)*max(-1, min(k-3, 9-k, 1))))
	}
	return color.RGBA{channel(0), channel(8), channel(4), 0xFF}
}

// contrast is the ratio that WCAG defines.
func contrast(a, b color.RGBA) float64 {
	x, y := luminance(a)+0.05, luminance(b)+0.05
	return max(x, y) / min(x, y)
}

func luminance(c color.RGBA) float64 {
	linear := func(channel uint8) float64 {
		v := float64(channel) / 255
		if v <= 0.04045 {
			return v / 12.92
		}
		return math.Pow((v+0.055)/1.055, 2.4)
	}
	return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B)
}

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
