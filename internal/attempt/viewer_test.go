package attempt

import (
	"testing"

	"github.com/contestarchive/contest-archive/internal/tester"
)

func TestASecretThatIsStillLargeIsHidden(t *testing.T) {
	for _, c := range []struct {
		bytes          int
		builtIn, shown bool
	}{{smallShrunk, false, true}, {smallShrunk + 1, false, false}, {smallShrunk + 1, true, true}} {
		r := withoutLargeSecrets(tester.Report{
			Smallest: &tester.Failure{Secret: true, InputBytes: c.bytes, ShrunkFromBytes: c.bytes + 1},
			Causes:   []tester.Cause{{Kind: "sanitizer"}},
		}, c.builtIn)
		if (r.Smallest != nil) != c.shown || (r.Causes != nil) != c.shown || (r.Notes == nil) != c.shown {
			t.Errorf("%+v: %+v", c, r)
		}
	}
}
