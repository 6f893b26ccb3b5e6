package picture

import (
	"bytes"
	"image/gif"
	"testing"

	"github.com/contestarchive/contest-archive/internal/testing/heap"
)

// A heapMeter notes the heap once, when a file is well under way.
type heapMeter struct {
	file bytes.Buffer
	heap int64
}

func (m *heapMeter) Write(p []byte) (int, error) {
	if m.heap == 0 && m.file.Len() > 100<<10 {
		m.heap = heap.InUse()
	}
	return m.file.Write(p)
}

func TestAGIFHoldsOneFrameAtATime(t *testing.T) {
	p, game := randomGame(t, 128, 128, 6)
	var meter heapMeter
	before := heap.InUse()
	if err := GIF(&meter, p, game); err != nil {
		t.Fatal(err)
	}
	if held := meter.heap - before; meter.heap == 0 || held > 1<<20 {
		t.Errorf("it holds %d KiB", held>>10)
	}
	if got, err := gif.DecodeAll(&meter.file); err != nil || len(got.Image) != gifFrames || got.LoopCount != 0 {
		t.Errorf("it is not %d frames that loop for ever: %v", gifFrames, err)
	}
}
