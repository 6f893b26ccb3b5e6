package picture

import "strconv"

// numberGap keeps the numbers clear of a marked dot.
const numberGap = 6

// numberSize grows with the board, which a page draws smaller to make it fit.
func (c *canvas) numberSize() int { return min(4+max(c.width, c.height)/4, 9) }

// numberMargins returns the room that the numbers need beside the dots.
func (c *canvas) numberMargins() (left, top int) {
	size, digits := c.numberSize(), len(strconv.Itoa(c.height+1))
	return numberGap + digits*size*2/3 + 2, numberGap + size + 1
}

// numbers counts the columns of dots along the top, and their rows down the left.
func (c *canvas) numbers() {
	size := c.numberSize()
	c.printf(`<g class="numbers" fill="#57606a" font-size="%d">`, size)
	for column := range c.width + 1 {
		c.printf(`<text x="%d" y="%d">%d</text>`, column*unit, -numberGap, column+1)
	}
	c.WriteString(`<g text-anchor="end">`)
	for row := range c.height + 1 {
		c.printf(`<text x="%d" y="%.1f">%d</text>`, -numberGap, float64(row*unit)+0.35*float64(size), row+1)
	}
	c.WriteString("</g></g>")
}
