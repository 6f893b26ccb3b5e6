//go:build !amd64 || purego

package search

func transpose(m *[64]lanes) { transposeGo(m) }

func gate(to, from sheet, colour []uint8, playing []lanes) { gateGo(to, from, colour, playing) }

func spread(to, own, from sheet, first, edges []uint32) { spreadGo(to, own, from, first, edges) }

func clearColour(s sheet, cleared *lanes, members, borders []uint32, low int) bool {
	return clearColourGo(s, cleared, members, borders, low)
}

func tally(counts *[64]lanes, s sheet) { tallyGo(counts, s) }

func strike(alive *lanes, outside sheet, cells []uint64, stride int, rows []int32, first int) {
	strikeGo(alive, outside, cells, stride, rows, first)
}

func strikeOwn(alive *lanes, outside sheet, cells []uint64, stride, first int) {
	strikeOwnGo(alive, outside, cells, stride, first)
}

func sortColours(members [][4]uint64, set, parent []uint64) (unreached, cleared, unchanged uint64) {
	return sortColoursGo(members, set, parent)
}
