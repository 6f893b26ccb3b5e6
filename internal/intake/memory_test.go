package intake_test

import (
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/width"

	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/testing/heap"
	"github.com/contestarchive/contest-archive/internal/testing/pack"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func TestMemoryEstimateIsAnUpperBound(t *testing.T) {
	urls := strings.Repeat("https://puzz.link/p?slither/128/128/2\n", 50)
	for _, test := range []struct {
		p    puzzle.Problem
		text string
		most int64 // an estimate far above the truth would hold up other work
	}{
		{slither, urls, 5 * mib},
		{slither, string(pack.Gzip([]byte(urls))), 5 * mib},
		{slither, strings.ReplaceAll(urls, "/", "%2F"), 16 * mib},
		{slither, width.Widen.String(urls), 5 * mib},
		{slither, encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM))(urls), 5 * mib},
		{slither, strings.Repeat("104x104:"+strings.Repeat("z", 416)+"\n", 50), 6 * mib},
		{slither, strings.Repeat("https://puzz.link/p?slither/4/4/bah6262d\n", 850), 7 * mib},
		{flood, "20000\n" + strings.Repeat("1\n1\n", 20000), 7 * mib},
	} {
		data := []byte(test.text)
		estimate, before := intake.Measure(data).Memory(), heap.InUse()
		doc := intake.Open(known, data)
		must(doc.Read(test.p, intake.Options{}))
		if held := heap.InUse() - before; held > estimate || estimate > test.most {
			t.Errorf("%.40q holds %d bytes, and the estimate is %d", data, held, estimate)
		}
		runtime.KeepAlive(doc)
	}
	if estimate := intake.Measure([]byte(flood.Describe().SampleInput)).Memory(); estimate > mib/8 {
		t.Errorf("the sample is estimated at %d bytes", estimate)
	}
}
