package floodit

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// loadThesisSet returns the 20 × 20, eight-colour boards of -thesis-boards. A
// file holds three numbers, then the tiles, then the best game's length.
func loadThesisSet(b *testing.B) (set publicSet) {
	paths, _ := filepath.Glob(filepath.Join(*thesisSet, "20_20_08_*"))
	if *thesisSet == "" || len(paths) == 0 {
		b.Skip("needs -thesis-boards")
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		fields := strings.Fields(string(data))
		last := len(fields) - 1
		best, err := strconv.Atoi(fields[last])
		if err != nil {
			b.Fatal(err)
		}
		set.lines, set.best = append(set.lines, []byte(strings.Join(fields[last-20*20:last], ""))), append(set.best, best)
	}
	return set
}

// BenchmarkProofsAgainstRelease proves hard boards on one core.
func BenchmarkProofsAgainstRelease(b *testing.B) {
	if *release == "" {
		b.Skip("needs -release")
	}
	archive := buildArchive(b)
	against := func(b *testing.B, set publicSet) {
		ours, theirs := set.solver(archive, 1), set.solver(*release, 1)
		race(b, ours, theirs)
		sameLength := func(a, b []byte) bool { return len(a) == len(b) }
		if !slices.EqualFunc(bytes.Fields(ours.stdout), bytes.Fields(theirs.stdout), sameLength) || set.best != nil && set.surplus(ours) != 0 {
			b.Error("the games are not the shortest")
		}
	}
	b.Run("20x20c8", func(b *testing.B) { against(b, loadThesisSet(b)) })
	b.Run("b24c6", func(b *testing.B) { against(b, publicSet{lines: publicLines(b, "b24c6.boards", 100)}) })
}

// BenchmarkOneBoardOnTwoCores proves a board that takes about a second.
func BenchmarkOneBoardOnTwoCores(b *testing.B) {
	set, archive := publicSet{lines: [][]byte{[]byte(mixedBoard(1, 22, 22, 8).String())}}, buildArchive(b)
	two, one := set.solver(archive, 2), set.solver(archive, 1)
	if race(b, two, one); !bytes.Equal(two.stdout, one.stdout) {
		b.Error("the games differ")
	}
}

// BenchmarkCentreAgainstPeer proves the code-golf boards. The peer must start
// boards of 19 × 19 from the centre by itself, as ColorFill does.
func BenchmarkCentreAgainstPeer(b *testing.B) {
	if *optimalPeer == "" || *centreSet == "" {
		b.Skip("needs -optimal-peer and -centre-boards")
	}
	data, err := os.ReadFile(*centreSet)
	if err != nil {
		b.Fatal(err)
	}
	var set publicSet
	for rows := range slices.Chunk(bytes.Fields(data), 19) {
		if len(set.lines) < *centreCount {
			set.lines = append(set.lines, bytes.Join(rows, nil))
		}
	}
	ours := set.solver(buildArchive(b), 1)
	ours.args = append(ours.args, "--start", "centre")
	race(b, ours, set.peer(b))
	moves := len(ours.stdout) - len(set.lines)
	if b.ReportMetric(float64(moves), "moves"); len(set.lines) == 1000 && moves != 19_845 {
		b.Errorf("the games take %d moves, and the published best 19,845", moves)
	}
}
