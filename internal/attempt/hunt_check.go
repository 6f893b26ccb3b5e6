package attempt

import (
	"bytes"
	"cmp"
	"math"
	"strings"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester/rules"
	"github.com/contestarchive/contest-archive/internal/text/wording"
	"github.com/contestarchive/contest-archive/store/attemptdb"
	"github.com/contestarchive/contest-archive/store/huntdb"
)

// The limits of a hunt's request, which must fit in one message of a queue.
const (
	MaxHuntSize = 512 << 10
	MaxSamples  = 10
)

// checkHunt returns a request as it is stored: without its empty parts, and with
// file names that say their languages.
func checkHunt(languages []program.Language, r huntdb.Request) (_ huntdb.Request, err error) {
	size := len(r.Program.Data) + len(r.Reference.Data) + len(r.Checker.Data) + len(r.Rules)
	for _, sample := range r.Samples {
		size += len(sample.Input) + len(sample.Output)
	}
	if size > MaxHuntSize {
		return r, errs.Errorf(errs.TooLarge, "the programs and samples have %s, and a hunt may have %s in all", wording.Size(int64(size)), wording.Size(MaxHuntSize))
	}
	if r.Program, err = checkProgram(languages, "your program", "main", r.Program); err != nil {
		return r, err
	}
	if r.Reference, err = checkProgram(languages, "the reference", "reference", r.Reference); err != nil {
		return r, err
	}
	if r.Samples, err = checkSamples(r.Samples); err != nil {
		return r, err
	}

	if !isBlank(r.Rules) {
		if _, err := rules.Parse(Text(r.Rules)); err != nil {
			return r, errs.Errorf(errs.Invalid, "the rules have a mistake at %w", err)
		}
	} else if r.Rules = nil; len(r.Samples) == 0 {
		return r, errs.Errorf(errs.Invalid, "give a sample from the statement, so that what an input looks like can be learnt")
	}
	switch {
	case r.Tolerance < 0 || math.IsNaN(r.Tolerance) || math.IsInf(r.Tolerance, 0):
		err = errs.Errorf(errs.Invalid, "the tolerance must be a number that is not negative, such as 1e-6")
	case isBlank(r.Checker.Data):
		r.Checker = huntdb.Source{}
	case r.Tolerance != 0:
		err = errs.Errorf(errs.Invalid, "give a tolerance or a checker, not both: a checker compares the outputs itself")
	default:
		r.Checker, err = checkProgram(languages, "the checker", "checker", r.Checker)
	}
	return r, err
}

func checkProgram(languages []program.Language, title, usualName string, s huntdb.Source) (_ huntdb.Source, err error) {
	if err = checkSource(s.Data, "this server", MaxSource); err == nil {
		s.Name, _, err = chooseLanguage(languages, attemptdb.Upload{Name: cmp.Or(s.Name, usualName), Language: s.Language, Source: s.Data})
	}
	if err != nil {
		return s, errs.Errorf(errs.KindOf(err), "%s: %w", title, err)
	}
	return s, nil
}

func checkSamples(all []huntdb.Sample) (kept []huntdb.Sample, _ error) {
	for i, s := range all {
		switch {
		case isBlank(s.Input) && isBlank(s.Output):
		case isBlank(s.Input) || isBlank(s.Output):
			return nil, errs.Errorf(errs.Invalid, "sample %d needs both its input and its output", i+1)
		case strings.ContainsRune(Text(s.Input)+Text(s.Output), 0):
			return nil, errs.Errorf(errs.Invalid, "sample %d is not text", i+1)
		case len(kept) == MaxSamples:
			return nil, errs.Errorf(errs.Invalid, "a hunt takes at most %d samples", MaxSamples)
		default:
			kept = append(kept, s)
		}
	}
	return kept, nil
}

func isBlank(text []byte) bool { return len(bytes.TrimSpace(text)) == 0 }
