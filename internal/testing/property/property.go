// Package property runs property tests that give the same result every time.
package property

import (
	"flag"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

// Left alone, rapid draws a new seed for each run, so a test could pass on one
// day and fail on the next.
var fixSeed = sync.OnceValue(func() error {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		return seed.Set("1")
	}
	return nil
})

// Check is rapid.Check with a fixed seed. To try other cases, run the test with
// -rapid.seed or -rapid.checks.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if err := fixSeed(); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, property)
}
