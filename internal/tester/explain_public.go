package tester

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"iter"
	"slices"
	"sync"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/tester/rules"
)

// An Origin says where the input of a [Failure] came from, if secrets were to be kept.
type Origin string

// The origins. Students may see all but the last.
const (
	FromSample    Origin = "sample"
	FromGenerator Origin = "generated"
	// Redrawn is a secret test that was shrunk to a tenth, and then given new values throughout.
	Redrawn    Origin = "redrawn"
	FromSecret Origin = "secret"
)

// Public reports whether the input, and all that was found with it, may be shown to students.
func (f Failure) Public() bool { return !f.Secret && f.Origin != FromSecret }

// explainPublicly explains a failure with an input that holds nothing from a secret test.
//
// Shrinking a secret test is never enough, because the program decides what survives: one
// that fails only while some part is left would be shown that part. So it hunts for another
// failure, with a problem that does not have the secret tests. If that finds none, it shrinks
// the secret test only to learn how large a failing input has to be, and hunts at that size.
func (t Tester) explainPublicly(ctx context.Context, r Report, failure Trial) (Report, error) {
	const inputs, redraws = 400, 60
	secrets := &secrets{tests: slices.DeleteFunc(slices.Clone(t.tests()), func(test Test) bool { return !test.Secret })}
	public, scope := t, Scope{Public: true, Group: r.EasiestGroup}
	public.Tests, public.OnResult = nil, nil
	explain := func(failure Trial, origin Origin) (Report, error) {
		e := public.newExplanation(r, failure)
		e.secrets, e.origin = secrets, origin
		if failure.Verdict != r.Verdict {
			e.note("This input fails in another way (" + failure.Verdict.Words() + ") than the test that gave the verdict.")
		}
		return e.explain(ctx)
	}
	hunt := func(plan Hunt, large bool) (*Trial, error) {
		prepared, err := public.prepared(ctx, scope)
		if err != nil || t.ShrinkTime <= 0 {
			return nil, unlessInvalid(err)
		}
		if generator, ok := prepared.Problem.(LargeGenerator); large && !ok {
			return nil, nil
		} else if large {
			prepared.Problem = largeInputs{prepared.Problem, generator}
		}
		h := &hunter{Tester: prepared, exact: prepared, secrets: secrets}
		if h.Tester, err = prepared.withQuickestInterpreter(ctx); err != nil {
			return nil, err
		}
		found, err := h.hunt(ctx, plan, rules.Within)
		if found != nil {
			found.Test.Name, public = "", public.AsJudged(h.report)
		}
		return found, unlessInvalid(err)
	}

	if !failure.Test.Secret {
		return explain(failure, FromSample)
	}
	// Small inputs come first, unless it is a limit that the program passes.
	for _, large := range []bool{failure.Verdict.costly(), !failure.Verdict.costly()} {
		if found, err := hunt(Hunt{Seed: 1, Inputs: cmp.Or(t.HuntInputs, inputs), For: t.ShrinkTime / 2}, large); err != nil {
			return r, err
		} else if found != nil {
			return explain(*found, FromGenerator)
		}
	}

	e := t.newExplanation(r, failure)
	e.origin, e.ShrinkTime = FromSecret, t.ShrinkTime/2
	forAdmins, err := e.explain(ctx)
	tenth := len(failure.Input) / 10
	if err != nil || ctx.Err() != nil || e.smallest.Test.Name != failure.Test.Name || len(e.smallest.Input) > tenth {
		return forAdmins, err
	}
	scope.SizedLike = e.smallest.Input
	found, err := hunt(Hunt{Seed: 2, Inputs: redraws, For: t.ShrinkTime / 4}, false)
	if found == nil {
		return forAdmins, err
	}
	public.ShrinkTime /= 2
	if redrawn, err := explain(*found, Redrawn); err != nil || redrawn.Smallest.InputBytes <= tenth {
		return redrawn, err
	}
	return forAdmins, nil
}

// largeInputs is a problem that generates only large inputs.
type largeInputs struct {
	Problem
	LargeGenerator
}

func (l largeInputs) Generate(seed uint64) iter.Seq[Draft] { return l.GenerateLarge(seed) }

func unlessInvalid(err error) error {
	if errs.KindOf(err) == errs.Invalid {
		return nil
	}
	return err
}

// secrets knows the secret tests by their tokens. A new input can equal one by chance or by
// steering, and would then give its answer away.
type secrets struct {
	tests  []Test
	hashes sync.Map // by the test's name
}

// has is false of every input if s is nil.
func (s *secrets) has(ctx context.Context, input []byte) (bool, error) {
	if s == nil {
		return false, nil
	}
	wanted := hashTokens(input)
	for _, test := range s.tests {
		if size := int(test.Input.Size()); size > 3*len(input)+1000 || 3*size+1000 < len(input) {
			continue
		}
		hash, ok := s.hashes.Load(test.Name)
		if !ok {
			data, err := ReadAll(ctx, test.Input)
			if err != nil {
				return false, err
			}
			hash, _ = s.hashes.LoadOrStore(test.Name, hashTokens(data))
		}
		if hash == wanted {
			return true, nil
		}
	}
	return false, nil
}

func hashTokens(input []byte) [sha256.Size]byte {
	hash := sha256.New()
	for token := range bytes.FieldsSeq(input) {
		hash.Write(token)
		hash.Write([]byte{' '})
	}
	return [sha256.Size]byte(hash.Sum(nil))
}
