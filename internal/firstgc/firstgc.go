// Package firstgc puts off a program's first garbage collection until the heap is
// 16 MB. Import it for that effect.
//
// The libraries allocate just over 4 MB as they initialise, which is when Go first
// collects. That collection would take a tenth of the time of a short command.
// This package imports little, so it is initialised before the largest of them.
package firstgc

import (
	"os"
	"runtime"
	"runtime/debug"
)

func init() {
	if os.Getenv("GOGC") != "" {
		return
	}
	// The cleanup runs once the first collection has found that nothing points to
	// this allocation.
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, debug.SetGCPercent(400))
}
