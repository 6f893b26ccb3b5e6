package firstgc

import (
	"os"
	"runtime"
	"runtime/metrics"
	"testing"
)

func TestOnlyTheFirstCollectionIsPutOff(t *testing.T) {
	if os.Getenv("GOGC") != "" {
		t.Skip("GOGC is set, and is left as it is")
	}
	read := func(name string) uint64 {
		sample := []metrics.Sample{{Name: name}}
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	if goal := read("/gc/heap/goal:bytes"); read("/gc/cycles/total:gc-cycles") == 0 && goal != 16<<20 {
		t.Errorf("the first collection is due at %d bytes", goal)
	}
	for range 1000 {
		if runtime.GC(); read("/gc/gogc:percent") == 100 {
			return
		}
	}
	t.Error("the collector's pace was not restored")
}
