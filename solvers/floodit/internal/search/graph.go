package search

import "slices"

// edgeGroup is how many neighbours the vector code reads between branches.
const edgeGroup = 4

// A graph is a board's regions outside the flood, numbered outwards from it,
// so that the regions a search is working on have neighbouring numbers.
type graph struct {
	regions int
	words   int     // in a set of regions
	touched int     // the flood touches the regions below this one
	colour  []uint8 // of each region, as an index into palette
	palette []paint
	// Word w of the set of colour c's regions is members[c/4*words+w][c%4].
	members [][4]uint64

	// The neighbours of region r are edges[first[r]:first[r+1]]. Each list is
	// padded with r itself to a multiple of edgeGroup, and is never empty.
	first, edges []uint32
	// No region below r has a neighbour at or past horizon[r].
	horizon []int
}

// A paint is one of the colours that are left on the board.
type paint struct {
	name    byte     // the board's number for it
	members []uint32 // its regions, ascending
	borders []uint32 // their neighbours, ascending, and perhaps themselves
}

func newGraph(width int, tiles []byte, start int) *graph {
	g := &graph{first: make([]uint32, 1, len(tiles)+1), edges: make([]uint32, 0, 5*len(tiles))}
	m := newRegionMap(width, tiles, start)
	m.neighbours(0, nil)
	g.touched = m.count() - 1
	g.horizon = append(make([]int, 0, len(tiles)+1), g.touched)

	var index [256]uint8 // of each colour in the palette, from 1
	for r := 1; r < m.count(); r++ {
		name := m.colour(r)
		if index[name] == 0 {
			g.palette = append(g.palette, paint{name: name})
			index[name] = uint8(len(g.palette))
		}
		g.colour = append(g.colour, index[name]-1)
		g.edges = m.neighbours(r, g.edges)
		for len(g.edges)%edgeGroup != 0 || len(g.edges) == int(g.first[r-1]) {
			g.edges = append(g.edges, uint32(r-1))
		}
		g.first = append(g.first, uint32(len(g.edges)))
		g.horizon = append(g.horizon, m.count()-1)
	}
	g.regions = len(g.colour)
	g.words = (g.regions + 63) / 64

	for c := range g.palette {
		share := g.regions/len(g.palette) + 8
		p := &g.palette[c]
		p.members, p.borders = make([]uint32, 0, share), make([]uint32, 0, 5*share)
	}
	g.members = make([][4]uint64, (len(g.palette)+3)/4*g.words)
	for r, c := range g.colour {
		g.members[int(c)/4*g.words+r>>6][c%4] |= 1 << (r & 63)
		g.palette[c].members = append(g.palette[c].members, uint32(r))
		for _, n := range g.neighbours(r) {
			p := &g.palette[g.colour[n]]
			if len(p.borders) == 0 || p.borders[len(p.borders)-1] != uint32(r) {
				p.borders = append(p.borders, uint32(r))
			}
		}
	}
	return g
}

func (g *graph) neighbours(r int) []uint32 { return g.edges[g.first[r]:g.first[r+1]] }

// A regionMap numbers regions as it meets them. The flood is its region 0, so
// its numbers are one higher than the graph's.
type regionMap struct {
	width  int
	tiles  []byte
	region []int32 // of each tile, or -1 before it is met
	// The tiles of region r are order[start[r]:start[r+1]].
	order, start []int32
	listedBy     []int32 // the last region to list each as a neighbour
}

func newRegionMap(width int, tiles []byte, start int) *regionMap {
	m := &regionMap{
		width: width, tiles: tiles,
		region: slices.Repeat([]int32{-1}, len(tiles)), listedBy: slices.Repeat([]int32{-1}, len(tiles)),
		order: make([]int32, 0, len(tiles)), start: make([]int32, 1, len(tiles)+1),
	}
	m.meet(int32(start))
	return m
}

func (m *regionMap) count() int { return len(m.start) - 1 }

func (m *regionMap) colour(r int) byte { return m.tiles[m.order[m.start[r]]] }

// around returns the tiles beside one, with the tile itself in place of any
// that is off the board.
func (m *regionMap) around(tile int32) [4]int32 {
	width := int32(m.width)
	sides := [4]int32{tile, tile, tile, tile}
	column := tile % width
	if column > 0 {
		sides[0]--
	}
	if column < width-1 {
		sides[1]++
	}
	if tile >= width {
		sides[2] -= width
	}
	if int(tile+width) < len(m.tiles) {
		sides[3] += width
	}
	return sides
}

// meet gives the next number to the region of a tile.
func (m *regionMap) meet(tile int32) {
	r := int32(m.count())
	m.region[tile] = r
	m.order = append(m.order, tile)
	for i := len(m.order) - 1; i < len(m.order); i++ {
		for _, next := range m.around(m.order[i]) {
			if m.region[next] < 0 && m.tiles[next] == m.tiles[tile] {
				m.region[next] = r
				m.order = append(m.order, next)
			}
		}
	}
	m.start = append(m.start, int32(len(m.order)))
}

// neighbours meets the regions beside r, and appends their numbers in the
// graph to list.
func (m *regionMap) neighbours(r int, list []uint32) []uint32 {
	m.listedBy[0], m.listedBy[r] = int32(r), int32(r)
	for _, tile := range m.order[m.start[r]:m.start[r+1]] {
		for _, next := range m.around(tile) {
			if m.region[next] < 0 {
				m.meet(next)
			}
			if n := m.region[next]; m.listedBy[n] != int32(r) {
				m.listedBy[n] = int32(r)
				list = append(list, uint32(n-1))
			}
		}
	}
	return list
}
