//go:build !purego

package search

import "golang.org/x/sys/cpu"

// vector says whether the kernels in kernels_amd64.s can run. Without it, each
// jumps straight to its portable version.
var vector = cpu.X86.HasAVX2 && cpu.X86.HasBMI1

//go:noescape
func transpose(m *[64]lanes)

//go:noescape
func gate(to, from sheet, colour []uint8, playing []lanes)

//go:noescape
func spread(to, own, from sheet, first, edges []uint32)

//go:noescape
func clearColour(s sheet, cleared *lanes, members, borders []uint32, low int) bool

//go:noescape
func tally(counts *[64]lanes, s sheet)

//go:noescape
func strike(alive *lanes, outside sheet, cells []uint64, stride int, rows []int32, first int)

//go:noescape
func strikeOwn(alive *lanes, outside sheet, cells []uint64, stride, first int)

//go:noescape
func sortColours(members [][4]uint64, set, parent []uint64) (unreached, cleared, unchanged uint64)
